import { existsSync, fstatSync, readdirSync, realpathSync, statSync, type BigIntStats } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { MergebookError } from '../../model/errors.ts';
import { classifySources } from '../../pipeline/classify-sources.ts';
import { detectLegacyOutput } from './legacy-output.ts';
import { MANIFEST_NAMES, readManifest, type OutputKind } from './output-manifest.ts';
import { resolveRealPath } from './real-path.ts';

/** What hosts, file managers and file systems put in a directory that is otherwise unused. */
const IGNORED_NAMES = new Set([
  ...['.git', '.gitignore', '.gitkeep', '.nojekyll', '.well-known', 'CNAME', 'robots.txt'],
  ...['.DS_Store', 'Thumbs.db', 'desktop.ini', 'lost+found'],
]);
const WORK_DIRECTORY_NAME = /^\..*\.mergebook-\d+$/;

const containsPath = (directory: string, path: string): boolean => (path + sep).startsWith(join(directory, sep));

/** In a linked worktree or a submodule, `.git` is a file. */
function isInGitDirectory(path: string): boolean {
  if (basename(path) === '.git') return true;
  if (['HEAD', 'objects', 'refs'].every((name) => existsSync(join(path, name)))) return true;
  return dirname(path) !== path && isInGitDirectory(dirname(path));
}

const listConfiguredInputs = ({
  configFile,
  otherConfigFiles = [],
  maps,
  advisories,
  css,
  logo,
  components,
}: Config): string[] =>
  [configFile, ...otherConfigFiles, ...maps, ...advisories, ...css, logo, ...Object.values(components)].filter(
    (path) => typeof path === 'string',
  );

/** Throws unless `outputPath` is missing, unused or written by mergebook, and holds no input. Returns its real path. */
export function checkOutputDirectory(outputPath: string, config: Config): string {
  const directory = resolveRealPath(outputPath);
  const createError = (cause: string): MergebookError =>
    new MergebookError(`${outputPath} ${cause}. Name an empty or new directory with --out.`);
  if (isInGitDirectory(directory)) throw createError("is in git's own directory");
  if (!existsSync(directory)) return directory;
  if (!statSync(directory).isDirectory()) throw createError('is a file');

  const kinds = Object.keys(MANIFEST_NAMES) as OutputKind[];
  const manifests = kinds.map((kind) => readManifest(directory, kind));
  const names = readdirSync(directory).filter((name) => !IGNORED_NAMES.has(name) && !WORK_DIRECTORY_NAME.test(name));
  if (names.length > 0 && !manifests.some(Boolean) && !detectLegacyOutput(directory)) {
    throw createError(`holds files that mergebook did not make, such as ${names.slice(0, 2).join(' and ')}`);
  }
  const sources = config.sources.length > 0 ? config.sources : ['.'];
  const input = [...sources, config.content, ...listConfiguredInputs(config)].find(
    (path) => existsSync(path) && containsPath(directory, realpathSync(path)),
  );
  if (input !== undefined) throw createError(`holds an input: mergebook reads from ${resolve(input)}`);
  return directory;
}

const getFileId = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** The path under `roots` that has `fileId`, following symlinks. */
function findFileById(roots: string[], fileId: string): string | undefined {
  const visitedIds = new Set<string>();
  const paths = [...roots];
  for (const path of paths) {
    if (!existsSync(path)) continue;
    const stats = statSync(path, { bigint: true });
    const id = getFileId(stats);
    if (id === fileId) return path;
    if (!stats.isDirectory() || visitedIds.has(id)) continue;
    visitedIds.add(id);
    for (const name of readdirSync(path)) paths.push(join(path, name));
  }
  return undefined;
}

/** Throws if writing `outputPath` would overwrite an input, under any of its names, or change git's own directory. */
export function checkOutputFile(
  outputPath: string,
  config: Config,
  { flag = '--out', otherInputs = [] as string[] } = {},
): void {
  const createError = (cause: string): MergebookError =>
    new MergebookError(`${outputPath} ${cause}. Name another file with ${flag}.`);
  const stats = statSync(outputPath, { bigint: true, throwIfNoEntry: false });
  if (stats?.isDirectory()) throw createError('is a directory');
  // A device or a pipe has no content to lose.
  if (stats && !stats.isFile()) return;
  if (isInGitDirectory(resolveRealPath(outputPath))) throw createError("is in git's own directory");
  if (!stats) return;

  const fileId = getFileId(stats);
  // A repository is read from its git directory, so a file in its working tree, such as CHANGELOG.md, is no input.
  const { dumps, notesJson } = classifySources(config.sources);
  const input =
    dumps.includes('-') && getFileId(fstatSync(0, { bigint: true })) === fileId
      ? 'standard input'
      : findFileById([...dumps, ...notesJson, ...otherInputs, ...listConfiguredInputs(config)], fileId);
  if (input !== undefined) throw createError(`would overwrite an input: mergebook reads from ${input}`);
}
