// Prints the accuracy of SIG classification on each held-out release line, then the weights fitted to all lines.
// Usage: node scripts/bench/classification/cross-validate.ts REPOSITORY KEY_FILE
// KEY_FILE is JSON that maps a pull request number to its SIG ids: {"12": ["storage"]}.
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { assembleHistory } from '../../../src/history/assemble-history.ts';
import { createSigResolver } from '../../../src/history/classification/assign-sigs.ts';
import { MergebookError, UsageError } from '../../../src/model/errors.ts';
import { readSources } from '../../../src/pipeline/read-history.ts';
import { SummaryReporter } from '../../../src/pipeline/summary-reporter.ts';
import { loadConfig } from '../../../src/sources/config/load-config.ts';
import { crossValidate, fitWeights, sum, type Totals } from './fit-weights.ts';

const keySchema = z.record(z.string(), z.array(z.string()));

const formatRow = (name: string, { changeCount, correctCount, sigCount }: Totals): string =>
  `${name}: ${((100 * correctCount) / changeCount).toFixed(1)}% of ${changeCount}, ` +
  `${(sigCount / changeCount).toFixed(2)} SIGs per change`;

async function runCrossValidation(repository: string | undefined, keyFile: string | undefined): Promise<string[]> {
  if (!repository || !keyFile) throw new UsageError('Usage: cross-validate.ts REPOSITORY KEY_FILE');
  const key = keySchema.parse(JSON.parse(await readFile(keyFile, 'utf8')));
  const reporter = new SummaryReporter({ warn: console.warn });
  const config = await loadConfig({ sources: [repository], maps: [] });
  const sourceData = await readSources(config, reporter);
  // `assembleHistory` overwrites the stated SIGs with its results.
  const statedSigs = new Map(sourceData.drafts.map(({ change }) => [change.id, change.sigs]));
  const history = assembleHistory(sourceData, config, reporter);
  const changes = history.changes.map((change) => ({ ...change, sigs: statedSigs.get(change.id) ?? [] }));
  const mentionedSigs = new Map(sourceData.drafts.map((draft) => [draft.change.id, draft.mentionedSigs]));
  const resolver = createSigResolver(changes, { ...sourceData.files, mentionedSigs }, config);

  const firstLines = new Map<string, string>();
  for (const { line, changes: ids } of history.releases.filter(({ prerelease }) => !prerelease))
    for (const id of ids) firstLines.getOrInsert(id, line);
  const labelled = changes.flatMap((change) => {
    const expected = key[String(change.pr)];
    return expected ? { change, expected, line: firstLines.get(change.id) ?? 'unreleased' } : [];
  });
  const folds = crossValidate(resolver, labelled, changes);
  if (folds.size < 2) throw new MergebookError(`${keyFile} must name pull requests of at least two release lines.`);

  const getTotal = (field: keyof Totals): number => sum([...folds.values()].map((totals) => totals[field]));
  return [
    ...[...folds].map(([line, totals]) => formatRow(line, totals)),
    formatRow('held out', {
      changeCount: getTotal('changeCount'),
      correctCount: getTotal('correctCount'),
      sigCount: getTotal('sigCount'),
    }),
    JSON.stringify(fitWeights(resolver, labelled, changes)),
  ];
}

try {
  console.log((await runCrossValidation(process.argv[2], process.argv[3])).join('\n'));
} catch (error) {
  if (!(error instanceof MergebookError)) throw error;
  console.error(error.message);
  process.exitCode = error.exitStatus;
}
