import { memoize } from '../memoize.ts';
import { getBaseName, getDirectory } from '../paths.ts';

/** Maximum number of trailing path segments compared to distinguish files of the same name. */
const MAX_SUFFIX_SEGMENTS = 4;

interface FileRecord {
  path: string;
  /** Index of the last change to the file, or Infinity if the file still exists. */
  lastChangeIndex: number;
  /** The record of the path that the file moved to. */
  movedTo?: FileRecord;
}

function getPathSuffix(path: string, segmentCount: number): string {
  let start = path.length;
  for (let segment = 0; segment < segmentCount && start > 0; segment++) start = path.lastIndexOf('/', start - 1);
  return path.slice(start + 1);
}

/** Sets `movedTo` on each `removed` file whose path suffix matches exactly one `added` file. */
function matchMovedFiles(removed: FileRecord[], added: FileRecord[]): void {
  let unmatched = removed;
  for (let segmentCount = 1; segmentCount <= MAX_SUFFIX_SEGMENTS && unmatched.length > 0; segmentCount++) {
    const bySuffix = Map.groupBy(added, ({ path }) => getPathSuffix(path, segmentCount));
    unmatched = unmatched.filter((file) => {
      const [match, secondMatch] = bySuffix.get(getPathSuffix(file.path, segmentCount)) ?? [];
      if (match && !secondMatch) file.movedTo = match;
      return secondMatch !== undefined;
    });
  }
}

/** Detects a move where the last change to a file is also the first change to a file of the same name. */
function buildFileRecords(history: string[][], currentFiles: string[]): Map<string, FileRecord> {
  const files = new Map<string, FileRecord>();
  const addedByChange = new Map<number, FileRecord[]>();
  history.forEach((paths, index) => {
    const added: FileRecord[] = [];
    for (const path of paths) {
      let file = files.get(path);
      if (!file) {
        files.set(path, (file = { path, lastChangeIndex: index }));
        added.push(file);
      }
      file.lastChangeIndex = index;
    }
    if (added.length > 0) addedByChange.set(index, added);
  });
  for (const path of currentFiles) {
    const file = files.get(path);
    if (file) file.lastChangeIndex = Infinity;
  }
  for (const [index, removed] of Map.groupBy(files.values(), ({ lastChangeIndex }) => lastChangeIndex)) {
    // The added file must exist after this change, which prevents cycles in `movedTo`.
    matchMovedFiles(removed, addedByChange.get(index)?.filter(({ lastChangeIndex }) => lastChangeIndex > index) ?? []);
  }
  return files;
}

function getFinalRecord(file: FileRecord): FileRecord {
  let current = file;
  while (current.movedTo) current = current.movedTo;
  return current;
}

/**
 * Creates a function that maps a historical path to its current path, without reading file contents. `history` has the
 * paths of each default-branch change, oldest first. A deleted file moves with the other files of its directory.
 */
export function createMovedPathResolver(history: string[][], currentFiles: string[]): (path: string) => string {
  const files = buildFileRecords(history, currentFiles);
  const currentDirectories = new Set(currentFiles.map(getDirectory));
  const movedFrom = Map.groupBy(
    files.values().filter(({ movedTo }) => movedTo),
    ({ path }) => getDirectory(path),
  );
  const getCurrentDirectory = memoize((directory: string): string => {
    if (currentDirectories.has(directory)) return directory;
    const targets = Map.groupBy(movedFrom.get(directory) ?? [], (file) => getDirectory(getFinalRecord(file).path));
    return [...targets].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? directory;
  });
  return (originalPath) => {
    const { path, lastChangeIndex } = getFinalRecord(
      files.get(originalPath) ?? { path: originalPath, lastChangeIndex: 0 },
    );
    if (lastChangeIndex === Infinity) return path;
    const [from, to] = [getDirectory(path), getCurrentDirectory(getDirectory(path))];
    return to === from ? path : [to, getBaseName(path)].filter(Boolean).join('/');
  };
}
