// Prints the holdout accuracy of SIG and kind classification for each type of evidence.
// Usage: node scripts/bench/classification/accuracy.ts [SOURCE...]
import { loadConfig } from '../../../src/sources/config/load-config.ts';
import { assembleHistory } from '../../../src/history/assemble-history.ts';
import { MergebookError } from '../../../src/model/errors.ts';
import { readSources } from '../../../src/pipeline/read-history.ts';
import { SummaryReporter } from '../../../src/pipeline/summary-reporter.ts';
import { holdOutKinds, holdOutSigs, type Prediction } from './hold-out.ts';

const formatPercent = (count: number, total: number): string =>
  total === 0 ? '-' : `${((100 * count) / total).toFixed(1)}%`;

function buildRow(
  name: string,
  trials: Prediction[],
  isIncluded: (trial: Prediction) => boolean = () => true,
): string[] {
  const predictions = trials.filter((trial) => trial.predicted.length > 0 && isIncluded(trial));
  const correctCount = predictions.filter(({ expected, predicted }) =>
    predicted.some((id) => expected.includes(id)),
  ).length;
  const labelCount = predictions.reduce((sum, { predicted }) => sum + predicted.length, 0);
  const mean = predictions.length === 0 ? '-' : (labelCount / predictions.length).toFixed(2);
  return [
    name,
    formatPercent(predictions.length, trials.length),
    formatPercent(correctCount, predictions.length),
    formatPercent(correctCount, trials.length),
    mean,
  ];
}

function formatAccuracyTable(facet: string, trials: Prediction[], getRows: () => string[][]): string {
  if (trials.length === 0) return `No change has explicit ${facet} to evaluate against.`;
  const heading = [`${facet}, ${trials.length} changes`, 'answers', 'right', 'right of all', 'per change'];
  return [heading, ...getRows()]
    .map((cells) => cells.map((cell, index) => (index === 0 ? cell.padEnd(34) : cell.padStart(14))).join(''))
    .join('\n');
}

async function measureAccuracy(sources: string[], reporter: SummaryReporter): Promise<string[]> {
  const loaded = await loadConfig({ sources, maps: [] });
  const config = { ...loaded, infer: true };
  const sourceData = await readSources(config, reporter);
  const { changes } = assembleHistory(sourceData, config, reporter);
  const { files } = sourceData;

  const sigs = holdOutSigs(changes, files, config);
  const kinds = holdOutKinds(changes, files, config);
  return [
    formatAccuracyTable('SIGs', sigs, () => [
      buildRow('all evidence', sigs),
      buildRow('  marked as from owners', sigs, ({ source }) => source === 'owners'),
      buildRow('  marked as inferred', sigs, ({ source }) => source === 'inferred'),
      buildRow('owners alone', holdOutSigs(changes, files, { ...config, infer: false })),
      buildRow('model without owners', holdOutSigs(changes, { paths: files.paths }, config)),
      buildRow('model without owners or paths', holdOutSigs(changes, { paths: new Map() }, config)),
    ]),
    formatAccuracyTable('kinds', kinds, () => [
      buildRow('wording and paths', kinds),
      ...[...new Set(kinds.flatMap(({ predicted }) => predicted))]
        .sort()
        .map((kind) => buildRow(`  ${kind}`, kinds, ({ predicted }) => predicted.includes(kind))),
    ]),
  ];
}

const reporter = new SummaryReporter({ warn: console.warn });
try {
  console.log((await measureAccuracy(process.argv.slice(2), reporter)).join('\n\n'));
} catch (error) {
  if (!(error instanceof MergebookError)) throw error;
  console.error(error.message);
  process.exitCode = error.exitStatus;
}
