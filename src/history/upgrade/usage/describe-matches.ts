import { formatCount } from '../../../model/format.ts';
import type { Usage } from './extract-usages.ts';
import type { UsageMatch } from './match-usages.ts';

export const NO_GUARANTEE_NOTICE =
  'No match is no guarantee: a change can affect you without naming anything that you use.';

export const formatMatchCount = ({ length }: unknown[]): string =>
  length === 0
    ? 'No entry names anything that you use.'
    : `${formatCount(length, 'entry names', 'entries name')} something that you use.`;

const formatUsageLocation = ({ file, lineNumber }: Usage): string =>
  file === null ? `line ${lineNumber}` : `${file}:${lineNumber}`;

/** Groups the usages of a match by their line. */
export const groupUsagesByLine = (usages: Usage[]): { location: string; line: string; names: string[] }[] =>
  [...Map.groupBy(usages, (usage) => `${formatUsageLocation(usage)}\n${usage.line}`)].map(([key, group]) => ({
    location: key.slice(0, key.lastIndexOf('\n')),
    line: group[0]?.line ?? '',
    names: group.map(({ name }) => name),
  }));

export function groupMatches<C>(matches: UsageMatch<C>[]): { heading: string; matches: UsageMatch<C>[] }[] {
  return [
    { heading: 'Removed or deprecated', matches: matches.filter(({ isRemoval }) => isRemoval) },
    { heading: 'Changed', matches: matches.filter(({ isRemoval, isLost }) => !isRemoval && !isLost) },
    { heading: 'No longer included', matches: matches.filter(({ isLost }) => isLost) },
  ].filter((group) => group.matches.length > 0);
}
