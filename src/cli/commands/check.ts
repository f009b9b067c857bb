import type { Config } from '../../config/schema.ts';
import { createLayout } from '../../exporters/markdown/create-layout.ts';
import { HistoryIndex } from '../../history/history-index.ts';
import { getAnnouncement } from '../../history/notes/announcement.ts';
import { getNoteEntries } from '../../history/notes/entries/release-entries.ts';
import { createWarningReporter } from '../../model/reporter.ts';
import { checkSubmission, type CheckResult } from '../../pipeline/check/check-submission.ts';
import { readSubmission, type CheckOptions } from '../../pipeline/check/read-submission.ts';
import { stripControlCharacters, type SummaryReporter } from '../../pipeline/summary-reporter.ts';
import { escapeWorkflowCommands, formatAnnotation } from '../check/workflow-commands.ts';

function formatVerdict({ history, exemption }: CheckResult): string {
  const changes = history.changes.filter(({ note }) => note !== null);
  if (changes.length === 0) return `No release note is needed: ${String(exemption)}.`;
  const index = new HistoryIndex({ releases: [], changes });
  const entries = getNoteEntries(index, getAnnouncement(index, history, 'unplaced'));
  return `The release note is usable. It will look like this:\n\n${createLayout(history.project).formatSections(entries)}`;
}

/** Prints the entry to standard output, or the problems to standard error. Returns the exit status. */
export async function checkPullRequest(
  config: Config,
  options: CheckOptions,
  reporter: SummaryReporter,
): Promise<number> {
  const warningReporter = createWarningReporter(reporter);
  const result = await checkSubmission(await readSubmission(options, config, warningReporter), config, warningReporter);
  const isActions = process.env['GITHUB_ACTIONS'] === 'true';
  const sanitize = (text: string): string =>
    isActions ? escapeWorkflowCommands(stripControlCharacters(text)) : stripControlCharacters(text);

  for (const problem of result.problems) {
    const text = sanitize(`${problem.name}:${problem.line}: ${problem.message}\n  Fix: ${problem.fix}`);
    console.error(text);
    if (isActions) console.log(formatAnnotation(problem, text));
  }
  if (result.problems.length > 0) return 1;
  console.log(sanitize(formatVerdict(result)));
  return 0;
}
