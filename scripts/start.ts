// `npm start [-- SOURCE]` is `mergebook dev`, on the sample unless it is given something else.
import { parseArgs } from 'node:util';
import { ensureSupervised } from '../src/cli/launcher/supervisor.js';
import { createTemporaryDirectory } from '../src/process/lifetime.ts';
import { createSampleRepository } from './sample/make-sample.ts';

await ensureSupervised();

const withValue = { type: 'string' } as const;
const options = { config: withValue, maps: withValue, port: withValue, site: withValue };
const { positionals, values } = parseArgs({ options, strict: false });

if (positionals.length > 0 || values.config) {
  // npm runs scripts in the checkout, but paths were typed where it was called.
  process.chdir(process.env['INIT_CWD'] ?? '.');
} else {
  const sample = createTemporaryDirectory('sample');
  await createSampleRepository(sample);
  process.chdir(sample);
  console.error(`The sample, an invented project, is in ${sample} until you stop this. Edits there show at once.`);
}

process.argv.splice(2, 0, 'dev');
await import('../src/cli/main.ts');
