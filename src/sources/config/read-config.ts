import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import { isMapping } from '../files/validate-input.ts';
import { isGitUrl } from '../git/remote.ts';
import { readYamlDocuments } from '../files/read-yaml.ts';
import { configSchema, type Config } from '../../config/schema.ts';

export const DEFAULT_CONTENT = configSchema.parse({}).content;
/** The depth of the deepest setting, such as `sigs.node.name`. */
const MAX_KEY_DEPTH = 3;

export const resolveSource = (directory: string, source: string): string =>
  source === '-' || isGitUrl(source) ? source : resolve(directory, source);

function removeNullValues(data: unknown, depth: number): unknown {
  if (!isMapping(data) || depth === 0) return data;
  const entries = Object.entries(data).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, removeNullValues(value, depth - 1)]));
}

/** Reads a configuration file, with its paths as written. A key without a value counts as absent. */
export async function readConfig(file: string): Promise<Config> {
  const [first, second] = await readYamlDocuments(file, configSchema, (data) => removeNullValues(data, MAX_KEY_DEPTH));
  if (second)
    throw new MergebookError(`${file}:${second.line}: a second document begins here. Remove the "---" above it.`);
  return first?.value ?? configSchema.parse({});
}

/** Makes the paths in `config` absolute, and checks that its files exist. `origin` names it in an error message. */
export function resolveConfigPaths(config: Config, directory: string, origin: string): Config {
  const resolveExisting = (key: string, path: string, kind: 'file' | 'directory'): string => {
    const absolute = resolve(directory, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (kind === 'file' ? stats?.isFile() : stats?.isDirectory()) return absolute;
    throw new MergebookError(
      `${origin}: "${key}" names ${path}, but there is no ${kind} ${absolute}. Correct or remove it.`,
    );
  };
  const { logo, css, content, sources, maps, advisories, components } = config;
  return {
    ...config,
    ...(logo && { logo: resolveExisting('logo', logo, 'file') }),
    css: css.map((path) => resolveExisting('css', path, 'file')),
    components: Object.fromEntries(
      Object.entries(components).flatMap(([name, path]) =>
        path ? [[name, resolveExisting(`components.${name}`, path, 'file')]] : [],
      ),
    ),
    content:
      content === DEFAULT_CONTENT ? resolve(directory, content) : resolveExisting('content', content, 'directory'),
    sources: sources.map((source) => resolveSource(directory, source)),
    advisories: advisories.map((path) => resolve(directory, path)),
    maps: maps.map((path) => resolve(directory, path)),
  };
}

/** `config` as read from `file`, with absolute paths. */
export const resolveFileConfig = (config: Config, file: string): Config => ({
  ...resolveConfigPaths(config, dirname(file), file),
  configFile: resolve(file),
});
