import { isVendored } from '../../model/vendored-path.ts';

/** Returns `''` for a file in the root directory. */
export const getDirectory = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

export const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

const GENERATED =
  /generated|swagger|\.(?:pb\.\w+|min\.\w+|lock|snap)$|(?:^|\/)(?:BUILD(?:\.bazel)?|go\.sum|package-lock\.json|pnpm-lock\.yaml)$/;
const TEST_OR_DOCS =
  /(?:^|\/)(?:tests?|__tests__|testdata|testing|fixtures|e2e|docs?|examples?)\/|[._](?:test|spec)\.|\.(?:md|html|json|txt)$/;

/**
 * Returns the weight of a file in SIG classification: low for tests and docs, lowest for generated files and for
 * vendored files that no CODEOWNERS rule assigns.
 */
export function getFileWeight(path: string, hasCodeOwner: boolean): number {
  if (GENERATED.test(path)) return 0.02;
  if (isVendored(path)) return hasCodeOwner ? 0.2 : 0.02;
  return TEST_OR_DOCS.test(path) ? 0.2 : 1;
}
