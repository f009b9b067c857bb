// Hides the explicit references of a repository's backports, and prints how many links are recovered from content.
// Usage: node scripts/bench/backports/measure-backports.ts GIT_DIRECTORY [--verbose]
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SummaryReporter } from '../../../src/pipeline/summary-reporter.ts';
import { configSchema } from '../../../src/config/schema.ts';
import { UsageError } from '../../../src/model/errors.ts';
import { readHistory } from '../../../src/pipeline/read-history.ts';
import { runGit } from '../../../src/sources/git/run-git.ts';
import { runScript } from '../run-script.ts';
import { hideReferences } from './hide-references.ts';
import { scoreLinks, type Outcome, type ScoredLink } from './score-links.ts';

function formatScores(links: ScoredLink[]): string {
  const count = (...outcomes: Outcome[]): number => links.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const formatShare = (part: number, total: number): string => `${((100 * part) / total).toFixed(2)}% of ${total}`;
  const namedCount = count('found', 'possible', 'missed');
  return [
    `recall                          ${formatShare(count('found'), namedCount)}`,
    `recall, with "possibly"         ${formatShare(count('found', 'possible'), namedCount)}`,
    `precision                       ${formatShare(count('found'), count('found', 'wrong'))}`,
    `precision, extra links as wrong ${formatShare(count('found'), count('found', 'wrong', 'extra'))}`,
  ].join('\n');
}

await runScript(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { verbose: { type: 'boolean' } } });
  const [source] = positionals;
  if (source === undefined) throw new UsageError('Usage: measure-backports.ts GIT_DIRECTORY [--verbose]');
  using directory = mkdtempDisposableSync(join(tmpdir(), 'mergebook-backports-'));
  const backports = await hideReferences(source, directory.path);
  const config = configSchema.parse({ sources: [directory.path], infer: false });
  const history = await readHistory(config, new SummaryReporter({ warn: console.warn }));
  const links = scoreLinks(history, backports, (await runGit(source, ['rev-list', 'HEAD', '--'])).trim().split('\n'));
  if (links.length === 0) throw new UsageError(`${source} has no automated cherry-picks or "Backport of" lines.`);

  for (const { outcome, backport, original } of values.verbose ? links : []) {
    if (outcome !== 'found')
      console.log([outcome, backport.id, backport.title, original.id, original.title].join('\t'));
  }
  console.log(formatScores(links));
});
