import { MergebookError } from '../../model/errors.ts';
import { compareTokens, type Version } from '../releases/versions.ts';
import { BUMP_LEVELS, type Bump } from './bump.ts';

/** Where a commit stands among the releases of one series. */
export interface ReleasePosition {
  series: string;
  /** The series' versions that do not contain the commit, lowest first. */
  versions: Version[];
  /** The final release that the next one follows. */
  base: Version | undefined;
  /** The highest prerelease above `base` that the commit contains. */
  prerelease: Version | undefined;
  /** The leading numbers that the next version must have, and the branch or tag that they come from. */
  line: { name: string; numbers: number[] } | undefined;
  /** The highest release branch that has diverged from the commit and is not below `base`. */
  reservedLine: { name: string; numbers: number[] } | undefined;
}

export interface NextTag {
  tag: string;
  reason: string;
}

const FIRST_NUMBERS = [0, 1, 0];
const MIN_YEAR = 1970;

const incrementAt = (numbers: number[], index: number): number[] =>
  [0, 1, 2].map((position) => (position > index ? 0 : (numbers[position] ?? 0) + Number(position === index)));

/** Spells `numbers` as the latest comparable tag does, since a project may tag `v1.2` and then `v1.2.1`. */
function formatTag(numbers: number[], { series, versions }: ReleasePosition): string {
  const isComparable = (version: Version): boolean =>
    version.prerelease.length === 0 && (version.numbers[2] === 0) === (numbers[2] === 0);
  const [latest, comparable] = [versions.at(-1), versions.findLast(isComparable)];
  if (!latest) return `${series || 'v'}${numbers.join('.')}`;
  const [, prefix = '', separator = '.'] = /^(v?)\d+([._])?/i.exec(latest.tag.slice(series.length)) ?? [];
  const count = Math.max((comparable ?? latest).componentCount, numbers.findLastIndex(Boolean) + 1);
  return series + prefix + [...numbers, 0].slice(0, count).join(separator);
}

function selectNumbers(position: ReleasePosition, bump: Bump): { numbers: number[]; reason: string } {
  const { base, line } = position;
  if (!base) {
    if (line) return { numbers: [...line.numbers, 0, 0].slice(0, 3), reason: `${line.name} has no final release yet` };
    return { numbers: position.prerelease ? [0, 0, 0] : FIRST_NUMBERS, reason: 'there is no final release yet' };
  }
  const index = BUMP_LEVELS.indexOf(bump.level);
  const reason = `since ${(position.prerelease ?? base).tag}, ${bump.reason}`;
  if (line && index < line.numbers.length) {
    return {
      numbers: incrementAt(base.numbers, line.numbers.length),
      reason: `${reason}, but ${line.name} stays on its line`,
    };
  }
  if (!line && base.componentCount === 1)
    return { numbers: incrementAt(base.numbers, 0), reason: `it follows ${base.tag}` };
  return { numbers: incrementAt(base.numbers, index), reason };
}

/** Applies `bump` within the limits that prereleases and release branches set. */
export function getNextTag(position: ReleasePosition, bump: Bump): NextTag {
  const { base, prerelease, reservedLine } = position;
  if (base && (base.numbers[0] ?? 0) >= MIN_YEAR) {
    throw new MergebookError(
      `${base.tag} is a calendar version, so the changes do not decide the next one. Name a draft with export --tag.`,
    );
  }
  let { numbers, reason } = selectNumbers(position, bump);
  if (prerelease && compareTokens(prerelease.numbers.slice(0, 3), numbers) >= 0)
    [numbers, reason] = [prerelease.numbers.slice(0, 3), `it completes ${prerelease.tag}`];
  if (reservedLine && compareTokens(numbers.slice(0, reservedLine.numbers.length), reservedLine.numbers) <= 0) {
    numbers = incrementAt(reservedLine.numbers, reservedLine.numbers.length - 1);
    reason = `${reason}, but ${reservedLine.name} releases that line`;
  }
  return { tag: formatTag(numbers, position), reason };
}
