import type { SeededRandom } from './seeded-random.ts';
import { generateWord } from './text-generator.ts';

const BRANCHING_FACTOR = 12;
const FILES_PER_DIRECTORY = 8;
const MERGES_PER_DIRECTORY = 12;
const SIG_COUNT = 24;

const getParentId = (directoryId: number): number => Math.floor(directoryId / BRANCHING_FACTOR) - 1;
const getDirectoryPath = (directoryId: number): string =>
  directoryId < 0 ? '' : `${getDirectoryPath(getParentId(directoryId))}${generateWord(directoryId)}/`;
/** True for 2/3 of the top-level directories and 1/7 of the others. */
const hasOwners = (directoryId: number): boolean =>
  directoryId < BRANCHING_FACTOR ? directoryId % 3 < 2 : directoryId % 7 === 0;

/** A synthetic directory tree with integer IDs. It grows in depth, not width, with `mergeCount`. */
export class SourceTree {
  private readonly random: SeededRandom;
  private readonly directoryCount: number;

  constructor(random: SeededRandom, mergeCount: number) {
    this.random = random;
    this.directoryCount = Math.ceil(mergeCount / MERGES_PER_DIRECTORY);
  }

  createOwnersFiles(): Record<string, string> {
    const ownedIds = Array.from({ length: this.directoryCount }, (_, directoryId) => directoryId).filter(hasOwners);
    return Object.fromEntries(
      ownedIds.map((directoryId) => [
        `${getDirectoryPath(directoryId)}OWNERS`,
        `labels:\n  - sig/${this.getSig(directoryId)}\n`,
      ]),
    );
  }

  getSig(directoryId: number): string {
    const definesSig = hasOwners(directoryId) || getParentId(directoryId) < 0;
    return definesSig ? generateWord(5000 + (directoryId % SIG_COUNT)) : this.getSig(getParentId(directoryId));
  }

  pickDirectory(): number {
    return this.random.nextSkewedInt(this.directoryCount);
  }

  /** Returns random file paths, 85% of them in `directoryId`. */
  pickPaths(directoryId: number): string[] {
    return Array.from({ length: this.random.nextSize(2) }, () => {
      const path = getDirectoryPath(this.random.nextBoolean(0.85) ? directoryId : this.pickDirectory());
      return `${path}${generateWord(100 + this.random.nextInt(FILES_PER_DIRECTORY))}.go`;
    });
  }
}
