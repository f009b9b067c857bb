import type { Reporter } from '../../model/reporter.ts';
import { parseFragment } from '../../parsers/fragments/parse-fragment.ts';
import type { Fragment } from './note-files.ts';
import type { FragmentBlob } from './fragment-blobs.ts';
import type { TextReader } from './text-reader.ts';

/** Parses `blobs`, preserving their order. Invalid fragments are reported and omitted. */
export async function readFragments(
  blobs: FragmentBlob[],
  readTexts: TextReader,
  reporter: Reporter,
): Promise<Fragment[]> {
  const fragments = new Map<FragmentBlob, Fragment>();
  for await (const [blob, text] of readTexts(blobs)) {
    const parsed = parseFragment(blob, text);
    if (parsed.problem) reporter.skip('note fragments that are invalid', `${blob.path}:${parsed.problem.line}`);
    else fragments.set(blob, { changeId: blob.changeId, entries: parsed.entries, packages: parsed.packages });
  }
  return blobs.flatMap((blob) => fragments.get(blob) ?? []);
}
