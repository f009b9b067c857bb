import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { MergebookError, UsageError } from '../model/errors.ts';
import { isGitUrl, stripCredentials } from '../sources/git/remote.ts';

export interface ClassifiedSources {
  repository: string | undefined;
  dumps: string[];
  notesJson: string[];
}

const isJson = (file: string): boolean => extname(file).toLowerCase() === '.json';

function classifySource(source: string): keyof ClassifiedSources {
  if (source === '-') return 'dumps';
  if (isGitUrl(source)) return 'repository';
  if (!existsSync(source)) {
    throw new MergebookError(
      `${source} does not exist. Name a git directory or URL, a message dump, or release-notes JSON.`,
    );
  }
  if (!statSync(source).isDirectory()) return isJson(source) ? 'notesJson' : 'dumps';
  if (existsSync(join(source, '.git')) || existsSync(join(source, 'HEAD'))) return 'repository';
  const holdsVersionedJson = readdirSync(source).some((file) => isJson(file) && /\d\.\d|notes/.test(file));
  if (holdsVersionedJson) return 'notesJson';
  // Most projects have a package.json or the like, which does not make the current directory one of notes.
  const holdsJson =
    resolve(source) !== resolve('.') && readdirSync(source, { recursive: true, encoding: 'utf8' }).some(isJson);
  return holdsJson ? 'notesJson' : 'repository';
}

/** Without any source, the repository in the current directory is meant. */
export function classifySources(sources: string[]): ClassifiedSources {
  if (sources.length === 0) return { repository: resolve('.'), dumps: [], notesJson: [] };
  const { repository = [], dumps = [], notesJson = [] } = Object.groupBy(new Set(sources), classifySource);
  if (repository.length > 1) {
    throw new UsageError(
      `A site shows one repository, but these are several: ${stripCredentials(repository.join(', '))}.`,
    );
  }
  return { repository: repository[0], dumps, notesJson };
}
