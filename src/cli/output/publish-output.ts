import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import { runCriticalSection } from '../../process/lifetime.ts';
import { listLegacyFiles } from './legacy-output.ts';
import { listFilePaths } from './list-file-paths.ts';
import { MANIFEST_NAMES, readManifest, serializeManifest, type OutputKind } from './output-manifest.ts';

/** All three are on one file system. `backup` is empty, and receives the previous output. */
export interface PublishDirectories {
  staging: string;
  output: string;
  backup: string;
}

/**
 * The fewest paths under `output` that cover `generatedFiles` and nothing else: a directory that holds only generated
 * files is one path. The paths come from the directory listing, so no manifest entry can lead through a symlink.
 */
function findGeneratedSubtrees(output: string, generatedFiles: string[]): string[] {
  const files = new Set(generatedFiles);
  const directories = new Set<string>();
  for (const file of files) {
    for (let path = dirname(file); path !== '.' && !directories.has(path); path = dirname(path)) directories.add(path);
  }
  const subtrees: string[] = [];
  /** Returns whether every entry under `prefix` is generated. */
  function visitDirectory(prefix: string): boolean {
    let isAllGenerated = true;
    for (const entry of readdirSync(`${output}/${prefix}`, { withFileTypes: true })) {
      const path = prefix + entry.name;
      const previousLength = subtrees.length;
      const isGenerated = entry.isDirectory()
        ? directories.has(path) && visitDirectory(`${path}/`)
        : entry.isFile() && files.has(path);
      if (isGenerated) subtrees.splice(previousLength, Infinity, path);
      else isAllGenerated = false;
    }
    return isAllGenerated;
  }
  if (existsSync(output)) visitDirectory('');
  return subtrees;
}

/** The paths to move from `staging` into `output`, which by now holds only the user's files. Throws on a collision. */
function findPathsToInstall(staging: string, output: string, prefix = ''): string[] {
  return readdirSync(join(staging, prefix), { withFileTypes: true }).flatMap((entry) => {
    const path = prefix + entry.name;
    const target = join(output, path);
    const existing = lstatSync(target, { throwIfNoEntry: false });
    if (!existing) return path;
    if (existing.isDirectory() && entry.isDirectory()) return findPathsToInstall(staging, output, `${path}/`);
    if (existing.isFile() && entry.isFile() && readFileSync(target).equals(readFileSync(join(staging, path))))
      return [];
    throw new MergebookError(
      `${target} was not written by mergebook, and the new output needs that path. Nothing was changed. ` +
        'Move or delete it, or name another directory with --out.',
    );
  });
}

/** Calls `action` with a rename function. If `action` throws, its renames are undone. */
function runRenameTransaction(action: (rename: (from: string, to: string) => void) => void): void {
  const completed: [from: string, to: string][] = [];
  try {
    action((from, to) => {
      renameSync(from, to);
      completed.push([from, to]);
    });
  } catch (error) {
    for (const [from, to] of completed.reverse()) renameSync(to, from);
    throw error;
  }
}

/**
 * Replaces the files that the previous run wrote with the staged ones, except `keptFiles`, which are up to date.
 * Leaves every other file in place. Returns the relative paths of the new output.
 */
export function publishOutput(
  { staging, output, backup }: PublishDirectories,
  kind: OutputKind,
  keptFiles: Set<string>,
): string[] {
  const newFiles = [...listFilePaths(staging), ...keptFiles];
  const newManifest = join(backup, 'next-manifest');
  writeFileSync(newManifest, serializeManifest(newFiles));
  const oldFiles = readManifest(output, kind) ?? listLegacyFiles(output, kind, newFiles);
  const oldSubtrees = findGeneratedSubtrees(
    output,
    oldFiles.filter((path) => !keptFiles.has(path)),
  );

  // The output directory itself is never renamed, because it may be a mount point or a server's working directory.
  runCriticalSection(() => {
    mkdirSync(output, { recursive: true });
    runRenameTransaction((rename) => {
      for (const [index, path] of oldSubtrees.entries()) rename(join(output, path), join(backup, String(index)));
      const newPaths = findPathsToInstall(staging, output);
      // Swapped between the two phases, the manifest lists every generated file even after a SIGKILL.
      const manifest = join(output, MANIFEST_NAMES[kind]);
      if (existsSync(manifest)) rename(manifest, join(backup, 'previous-manifest'));
      rename(newManifest, manifest);
      for (const path of newPaths) rename(join(staging, path), join(output, path));
    });
  });
  return newFiles;
}
