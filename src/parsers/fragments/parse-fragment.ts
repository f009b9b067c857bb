import { isForeignPath } from '../changelog/find-changelogs.ts';
import { changesetsFormat } from './changesets.ts';
import { changieFormat } from './changie.ts';
import { goChangelogFormat } from './go-changelog.ts';
import { renoFormat } from './reno.ts';
import { towncrierFormat } from './towncrier.ts';
import type { FragmentFile, FragmentFormat, FragmentFormatName, ParsedFragment } from './types.ts';

/** The YAML parser is quadratic in the number of keys. */
export const MAX_FRAGMENT_LENGTH = 65_536;

const FORMATS: Record<FragmentFormatName, FragmentFormat> = {
  changesets: changesetsFormat,
  reno: renoFormat,
  changie: changieFormat,
  'go-changelog': goChangelogFormat,
  towncrier: towncrierFormat,
};
const FORMAT_NAMES = Object.keys(FORMATS) as FragmentFormatName[];

/** The note fragments among `paths`, each with its format. */
export function findFragments(paths: Iterable<string>): FragmentFile[] {
  return [...paths].flatMap((path) => {
    const format = FORMAT_NAMES.find((name) => FORMATS[name].matchesPath(path));
    return format && !isForeignPath(path) ? [{ path, format }] : [];
  });
}

export function parseFragment({ path, format }: FragmentFile, text: string): ParsedFragment {
  if (text.length > MAX_FRAGMENT_LENGTH) {
    return {
      problem: { line: 1, message: `Length ${text.length} exceeds the limit of ${MAX_FRAGMENT_LENGTH} characters` },
    };
  }
  return FORMATS[format].parse(path, text);
}
