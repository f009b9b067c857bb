import { accessSync, constants, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { MergebookError } from '../../model/errors.ts';
import { removePath } from '../../process/remove-path.js';
import { isRunning, removeOnExit } from '../../process/lifetime.ts';
import { checkOutputDirectory } from './check-output.ts';
import { readManifest, type OutputKind } from './output-manifest.ts';
import { publishOutput } from './publish-output.ts';

export interface Staging {
  /** The directory to write the new output to. */
  directory: string;
  /** A temporary directory for anything else that the command needs. It contains `directory`. */
  workDirectory: string;
  /** The previous output, if there is one. Files passed to `keepFiles` stay in it, and need not be staged. */
  published: { directory: string; keepFiles: (paths: string[]) => void } | undefined;
  /** Replaces the previous output with the staged files, and removes `workDirectory`. Returns the output's files. */
  publish: () => string[];
}

/**
 * Publishing renames, which needs one file system. So the work directory goes in the nearest existing ancestor of
 * `output`, or in `output` itself if that is a mount point or its parent is read-only.
 */
function chooseWorkParent(output: string): string {
  let parent = dirname(output);
  while (!existsSync(parent)) parent = dirname(parent);
  if (!existsSync(output)) return parent;
  try {
    accessSync(parent, constants.W_OK);
  } catch {
    return output;
  }
  return statSync(parent).dev === statSync(output).dev ? parent : output;
}

/** Removes the work directories of killed processes, and throws if one belongs to a running process. */
function checkConcurrentWriters(workParent: string, prefix: string, outputPath: string): void {
  for (const name of readdirSync(workParent)) {
    const pid = name.startsWith(prefix) ? Number(name.slice(prefix.length)) : NaN;
    if (!pid || pid === process.pid) continue;
    if (isRunning(pid)) {
      throw new MergebookError(
        `Another mergebook (process ${pid}) is writing to ${outputPath}. Wait for it, or name another directory with ` +
          `--out. If it has exited, remove ${join(workParent, name)}.`,
      );
    }
    removePath(join(workParent, name));
  }
}

/** Creates a staging directory for new output. Until `publish`, `outputPath` stays unchanged, or missing. */
export function stageOutput(outputPath: string, kind: OutputKind, config: Config): Staging {
  const output = checkOutputDirectory(outputPath, config);
  const workParent = chooseWorkParent(output);
  // The path below `workParent`, so that builds into a/site and b/site do not block each other.
  const prefix = `.${relative(workParent, output).replaceAll(sep, '-') || basename(output)}.mergebook-`;
  const workDirectory = join(workParent, prefix + String(process.pid));
  const [staging, backup] = [join(workDirectory, 'new'), join(workDirectory, 'old')];

  const removeWorkDirectory = removeOnExit(workDirectory);
  removePath(workDirectory);
  for (const directory of [staging, backup]) mkdirSync(directory, { recursive: true });
  writeFileSync(join(workDirectory, '.gitignore'), '*\n');
  checkConcurrentWriters(workParent, prefix, outputPath);

  let keptFiles = new Set<string>();
  const keepFiles = (paths: string[]): void => void (keptFiles = new Set(paths));
  const published = readManifest(output, kind) ? { directory: output, keepFiles } : undefined;

  function publish(): string[] {
    checkOutputDirectory(outputPath, config);
    const files = publishOutput({ staging, output, backup }, kind, keptFiles);
    removeWorkDirectory();
    return files;
  }
  return { directory: staging, workDirectory, published, publish };
}
