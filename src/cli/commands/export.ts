import { createWriteStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Config } from '../../config/schema.ts';
import { historyToJson } from '../../exporters/json.ts';
import { historyToNotesJson } from '../../exporters/notes-json.ts';
import { getChangesInRange, resolveTagRange, type TagRange } from '../../history/releases/tag-range.ts';
import { findTag } from '../../history/releases/tag-lookup.ts';
import type { UsageIndex } from '../../history/upgrade/usage/extract-usages.ts';
import type { HistoryWithBodies } from '../../model/history.ts';
import { UsageError } from '../../model/errors.ts';
import { prependRelease, readChangelog } from '../export/prepend-release.ts';
import { readUsages } from '../export/read-usages.ts';
import { checkOutputFile } from '../output/check-output.ts';
import { stageOutput } from '../output/stage-output.ts';
import { replaceFile } from '../output/replace-file.ts';
import { writeMerges } from '../../exporters/mdx/write-merges.ts';
import { readHistoryWithDraft, type DraftOptions } from '../../pipeline/draft/read-draft.ts';
import { formatHistoryCounts, type SummaryReporter } from '../../pipeline/summary-reporter.ts';

type TextWriter = (history: HistoryWithBodies, range: TagRange, reporter: SummaryReporter) => Iterable<string>;

export interface ExportOptions extends DraftOptions {
  format: 'json' | 'markdown' | 'mdx' | 'notes-json';
  out?: string | undefined;
  template?: string | undefined;
  prepend?: string | undefined;
  uses?: string[] | undefined;
}

const CHUNK_LENGTH = 2 ** 16;

function* joinIntoChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of typeof pieces === 'string' ? [pieces] : pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

async function writeText(pieces: Iterable<string>, file: string | undefined): Promise<void> {
  const chunks = joinIntoChunks(pieces);
  if (file === undefined) {
    return pipeline(Readable.from(chunks), process.stdout, { end: false }).catch((error: unknown) => {
      // The reader has seen enough, as `head` does.
      if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
    });
  }
  // A device or a pipe cannot be replaced, only written to.
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) return pipeline(chunks, createWriteStream(file));
  await replaceFile(file, chunks);
}

function checkOptions(options: ExportOptions, { sources }: Config): void {
  const { format, out, from, to, tag, prepend, uses } = options;
  if (uses && from === undefined) throw new UsageError('--uses needs --from and --to: it checks an upgrade.');
  if (uses && format !== 'json' && format !== 'markdown')
    throw new UsageError('--uses needs --format json or --format markdown.');
  if (uses?.includes('-') && sources.includes('-'))
    throw new UsageError('--uses and SOURCE cannot both be standard input.');
  for (const flag of ['template', 'prepend'] as const)
    if (options[flag] !== undefined && format !== 'markdown')
      throw new UsageError(`--${flag} needs --format markdown.`);
  if (prepend !== undefined && (out ?? from) !== undefined)
    throw new UsageError('--prepend adds one release to a changelog, so it goes with neither --out nor --from.');
  if (from !== undefined && (to ?? tag) === undefined)
    throw new UsageError('--from needs --to: together they name an upgrade.');
  if (format === 'mdx' && out === undefined) {
    throw new UsageError('--format mdx writes one file for each change. Name their directory with --out.');
  }
}

async function createTextWriter(
  config: Config,
  options: ExportOptions,
  usages: UsageIndex | undefined,
): Promise<TextWriter | null> {
  if (options.format === 'json') return (history, range) => historyToJson(history, range, usages);
  if (options.format !== 'markdown') return { 'notes-json': historyToNotesJson, mdx: null }[options.format];
  const { prepareMarkdown } = await import('../export/prepare-markdown.ts');
  return prepareMarkdown(config, options, usages);
}

export async function exportHistory(config: Config, options: ExportOptions, reporter: SummaryReporter): Promise<void> {
  const out = options.out === '-' || options.out === '/dev/stdout' ? undefined : options.out;
  const { format, prepend, template, tag, uses = [] } = options;
  checkOptions({ ...options, out }, config);
  const otherInputs = [join(config.content, 'releases'), ...uses, ...(template === undefined ? [] : [template])];
  if (format !== 'mdx' && out !== undefined) checkOutputFile(out, config, { otherInputs });
  if (prepend !== undefined) {
    checkOutputFile(prepend, config, { flag: '--prepend', otherInputs });
    readChangelog(prepend);
  }
  const writer = await createTextWriter(
    config,
    options,
    uses.length > 0 ? await readUsages(uses, reporter) : undefined,
  );
  const staging = format === 'mdx' && out !== undefined ? stageOutput(out, 'mdx', config) : null;
  const defaults = prepend !== undefined && tag === undefined ? { to: 'HEAD' } : {};
  const draft = await readHistoryWithDraft(config, { ...defaults, ...options }, reporter);
  const { history } = draft;
  const range = resolveTagRange(history, draft.range);
  for (const bound of ['from', 'to'] as const) {
    const [input, resolved] = [draft.range[bound], range[bound]];
    if (input && resolved && !findTag(input, history.releases))
      reporter.hint(`--${bound}: ${input} is read as ${resolved}.`);
  }
  if (staging) {
    writeMerges({ ...history, changes: getChangesInRange(history, range) }, staging.directory, reporter);
    staging.publish();
  }
  const text = writer?.(history, range, reporter);
  if (prepend !== undefined && typeof text === 'string') {
    reporter.summarize([await prependRelease(prepend, { ...draft, range }, text, reporter)]);
    return;
  }
  reporter.summarize([formatHistoryCounts(history)]);
  if (text !== undefined) await writeText(text, out);
}
