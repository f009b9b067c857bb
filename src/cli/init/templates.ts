import { join, relative, sep } from 'node:path';
import { parseDocument, type YAMLSeq } from 'yaml';
import { readText } from '../../sources/files/read-text.ts';
import { PACKAGE_DIRECTORY } from '../../integration/package-directory.ts';

const YAML_STYLE = { lineWidth: 0, flowCollectionPadding: false };

const readTemplate = (name: string): Promise<string> => readText(join(import.meta.dirname, name), 1);

/** Points editors at the schema only where its path is the same for everyone: in the repository's node_modules. */
export async function renderSettings(repository: string): Promise<string> {
  const schema = relative(repository, join(PACKAGE_DIRECTORY, 'mergebook.schema.json')).replaceAll(sep, '/');
  const pointer = schema.startsWith('node_modules/') ? `# yaml-language-server: $schema=${schema}\n` : '';
  return pointer + (await readTemplate('settings.yaml'));
}

export const renderSchedule = (): Promise<string> => readTemplate('schedule.yml');

export async function renderWorkflow(branch: string, packageSpec: string): Promise<string> {
  const workflow = parseDocument(await readTemplate('workflow.yml'));
  // A branch filter is a pattern, and git allows these two of its special characters in names.
  workflow.setIn(['on', 'push', 'branches', 0], branch.replace(/[+!]/g, '\\$&'));
  workflow.setIn(['env', 'MERGEBOOK_PACKAGE'], packageSpec);
  return workflow.toString(YAML_STYLE);
}

export async function renderCheckWorkflow(packageSpec: string): Promise<string> {
  const workflow = parseDocument(await readTemplate('check.yml'));
  const buildSteps = parseDocument(await readTemplate('workflow.yml')).getIn(['jobs', 'build', 'steps']) as YAMLSeq;
  const installSteps = buildSteps.items.filter((step) => /actions\/setup-node@|MERGEBOOK_PACKAGE/.test(String(step)));
  (workflow.getIn(['jobs', 'check', 'steps']) as YAMLSeq).items.splice(1, 0, ...installSteps);
  workflow.setIn(['env', 'MERGEBOOK_PACKAGE'], packageSpec);
  return workflow.toString(YAML_STYLE);
}
