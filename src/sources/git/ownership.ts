import { posix } from 'node:path';
import type { Reporter } from '../../model/reporter.ts';
import { isVendored } from '../../model/vendored-path.ts';
import { decodeText } from '../files/read-text.ts';
import { type CodeOwnersRule, type OwnersFile, parseCodeOwners, parseOwners } from '../../parsers/ownership-formats.ts';
import { readPartialClone } from './partial-clone.ts';
import { listTreeFiles, readBlobs } from './read-tree.ts';

/** Who owns what, as of one commit. */
export interface Ownership {
  /** Every file of that commit. */
  files: string[];
  /** By directory. The root is `''`. */
  owners: Map<string, OwnersFile>;
  /** In the file's order: the last rule that takes a path decides. */
  codeOwners: CodeOwnersRule[];
}

/** In the order in which forges look. The first that exists is the only one that counts. */
const CODEOWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];
/** GitHub's limit for CODEOWNERS. */
const MAX_BYTES = 3 * 2 ** 20;

/** `vendor/OWNERS` is the project's own file, and `vendor/library/OWNERS` is that of the library. */
const isOwnOwnersFile = (path: string): boolean => /(?:^|\/)OWNERS$/.test(path) && !isVendored(posix.dirname(path));

/** Reads the OWNERS and CODEOWNERS files of `commit`. */
export async function readOwnership(directory: string, commit: string, reporter: Reporter): Promise<Ownership> {
  const ownership: Ownership = { files: [], owners: new Map(), codeOwners: [] };
  const clone = await readPartialClone(directory);
  if (clone?.treeless) return ownership;

  const files = await listTreeFiles(directory, commit);
  ownership.files = [...files.keys()];
  const codeOwnersPath = CODEOWNERS_PATHS.find((path) => files.get(path));
  const ownershipFiles = [...files].flatMap(([path, hash]) =>
    hash && (isOwnOwnersFile(path) || path === codeOwnersPath) ? { path, hash } : [],
  );
  if (ownershipFiles.length === 0) return ownership;

  const hashes = ownershipFiles.map(({ hash }) => hash);
  const blobs = await readBlobs(directory, hashes);
  const missingCount = hashes.filter((hash) => !blobs.has(hash)).length;
  if (missingCount > 0) {
    reporter.warn(
      `This clone lacks ${missingCount} of its OWNERS and CODEOWNERS files, and they could not be fetched. ` +
        'Going on without them. To use them, build where the remote can be reached, or from a whole clone.',
    );
  }

  for (const { path, hash } of ownershipFiles) {
    const blob = blobs.get(hash);
    if (!blob) continue;
    if (blob.length > MAX_BYTES) {
      reporter.skip('ownership files over 3 MB', path);
      continue;
    }
    const text = decodeText(blob);
    try {
      if (path === codeOwnersPath)
        ownership.codeOwners = parseCodeOwners(text, (line) =>
          reporter.skip('CODEOWNERS patterns that are too complex', `${path}:${line}`),
        );
      else ownership.owners.set(posix.parse(path).dir, parseOwners(text));
    } catch {
      reporter.skip('broken OWNERS files', path);
    }
  }
  return ownership;
}
