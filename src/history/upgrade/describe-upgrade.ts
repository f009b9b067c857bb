// The statements that the upgrade view and the Markdown of an upgrade share.
import type { Change } from '../../model/change.ts';
import { formatChangeLabel, formatCount, formatNumber } from '../../model/format.ts';
import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';
import { findSmallestUpgrade } from '../releases/first-releases.ts';
import { isWithdrawn } from '../releases/presence-events.ts';
import { getLatestRelease } from '../releases/release-queries.ts';
import { planRoute } from './plan-route.ts';
import type { Upgrade } from './plan-upgrade.ts';
import { findSaferTargets, getUpgradeDirection, type SaferTarget } from './upgrade-path.ts';

export type DescribedChange = LinkedChange & Pick<Change, 'pr' | 'security' | 'actionRequired'>;

export interface UpgradeContext<C extends DescribedChange = DescribedChange> {
  index: HistoryIndex<C, OrderedRelease>;
  upgrade: Upgrade<C>;
}

export type LinkTarget =
  | { type: 'upgrade'; from: string; to: string }
  | { type: 'release'; tag: string }
  | { type: 'change'; change: Pick<Change, 'id' | 'pr'> }
  | { type: 'section'; id: string };

/** Plain text with links. Markdown keeps only their labels. */
export type Phrase = (string | { label: string; target: LinkTarget })[];

export interface Notice {
  id: string;
  isWarning: boolean;
  lead: Phrase;
  details: Phrase;
}

export interface HopDescription<C> {
  from: string;
  to: string;
  summary: string;
  /** Excludes empty lists. */
  lists: { label: string; changes: C[] }[];
}

const linkUpgrade = (label: string, from: string, to: string): Phrase[number] => ({
  label,
  target: { type: 'upgrade', from, to },
});

const TITLE_PREFIXES = { upgrade: 'Upgrade from', downgrade: 'Downgrade from', same: 'From', 'across-series': 'From' };

export const getUpgradeTitle = ({ index, upgrade: { from, to } }: UpgradeContext): string =>
  `${TITLE_PREFIXES[getUpgradeDirection(index, from, to)]} ${from} to ${to}`;

/** Returns null for an ordinary upgrade. */
export function getDirectionNotice({ index, upgrade: { from, to } }: UpgradeContext): Notice | null {
  const direction = getUpgradeDirection(index, from, to);
  if (direction === 'upgrade') return null;
  const createNotice = (lead: string, ...details: Phrase): Notice => ({
    id: 'direction',
    isWarning: direction !== 'same',
    lead: [lead],
    details,
  });
  if (direction === 'downgrade') {
    const link = linkUpgrade(`See the upgrade from ${to} to ${from}`, to, from);
    return createNotice(
      'This is a downgrade.',
      `${to} is lower than ${from}, so it lacks what came since. `,
      link,
      '.',
    );
  }
  if (direction === 'across-series') {
    return createNotice(
      'These tags belong to different series,',
      'so neither is an upgrade of the other. The lists say what each has that the other lacks.',
    );
  }
  const latest = getLatestRelease(index, index.release(to)?.series ?? '')?.tag ?? to;
  const hasUpgrade = index.getReleaseIndex(latest) > index.getReleaseIndex(to);
  const advice = hasUpgrade ? [' ', linkUpgrade(`See the upgrade to ${latest}`, to, latest), '.'] : [];
  return createNotice('Both are the same release,', 'so nothing changes.', ...advice);
}

/** `tagsFromNotes` are known only from release-notes JSON, which covers only the releases that have a file. */
export function getCoverageNotice({ upgrade: { from, to } }: UpgradeContext, tagsFromNotes: string[]): Notice | null {
  if (from === to || !(tagsFromNotes.includes(from) || tagsFromNotes.includes(to))) return null;
  return {
    id: 'coverage',
    isWarning: false,
    lead: ['This comparison is made from release notes.'],
    details: [`If a release between ${from} and ${to} has no notes file, its changes may be missing here.`],
  };
}

/** Warns about the fixes that an upgrade loses, and names the releases that lose fewer. */
export function getLossNotice({ index, upgrade }: UpgradeContext): Notice | null {
  const { from, to, lost, withdrawn } = upgrade;
  const lostCount = lost.length - withdrawn.length;
  if (lostCount === 0 || getUpgradeDirection(index, from, to) !== 'upgrade') return null;
  const targets = findSaferTargets(index, upgrade);
  const describeTarget = ({ release: { tag, prerelease } }: SaferTarget<OrderedRelease>): Phrase => [
    linkUpgrade(tag, from, tag),
    prerelease ? ', a prerelease' : '',
  ];
  const losslessTarget = targets.find(({ losses }) => losses === 0);
  const lostLink = { label: formatCount(lostCount, 'fix', 'fixes'), target: { type: 'section', id: 'lost' } } as const;
  return {
    id: 'safer',
    isWarning: true,
    lead: [`${to} lacks `, lostLink, ` that ${from} has.`],
    details: [
      withdrawn.length > 0 ? `It also reverts ${formatCount(withdrawn.length, 'change')} on purpose. ` : '',
      ...(losslessTarget
        ? ['The smallest release that loses none is ', ...describeTarget(losslessTarget), '.']
        : ['No release loses none yet.']),
      ...targets
        .filter((target) => target !== losslessTarget)
        .flatMap((target) => [
          ' ',
          ...describeTarget(target),
          `${target.release.prerelease ? ',' : ''} loses ${formatNumber(target.losses)}.`,
        ]),
    ],
  };
}

/** Returns a function that says what became of the lost `changes` of an entry. */
export function createLossDescriber<C extends DescribedChange>({
  index,
  upgrade,
}: UpgradeContext<C>): (changes: C[]) => Phrase {
  const { from, to } = upgrade;
  const withdrawn = new Set(upgrade.withdrawn);
  const { line = '', series = '' } = index.release(to) ?? {};
  return (changes) => {
    if (changes.length === 0) return [];
    if (changes.every((change) => withdrawn.has(change))) return ['reverted on purpose'];
    const [lookAlike] = changes.flatMap((change) => index.findPossibleEquivalents(to, change));
    if (lookAlike)
      return [
        'possibly kept, see ',
        { label: formatChangeLabel(lookAlike), target: { type: 'change', change: lookAlike } },
      ];
    if (getUpgradeDirection(index, from, to) !== 'upgrade') return [];
    if (changes.every((change) => isWithdrawn(index, series, change))) return ['later reverted on purpose'];
    const release = findSmallestUpgrade(index, to, changes);
    if (!release) return ['in no later release yet'];
    const { tag } = release;
    return [
      release.line === line ? '' : `not on ${line}; `,
      'back in ',
      { label: tag, target: { type: 'release', tag } },
    ];
  };
}

export const ROUTE_LEAD = 'One minor version at a time, through the patch releases that lose the fewest fixes.';

/** Describes each hop of an upgrade across several lines, with its urgent changes and the fixes that it loses. */
export function describeRoute<C extends DescribedChange>({ index, upgrade }: UpgradeContext<C>): HopDescription<C>[] {
  return planRoute(index, upgrade.from, upgrade.to).map(({ from, to, gained, urgent, lost, withdrawn }) => {
    const lostFixes = lost.filter((change) => !withdrawn.includes(change));
    const target = index.release(to);
    const latestPatch = target && index.getLine(target)?.primaryReleases.at(-1)?.tag;
    const summary = [
      formatCount(gained.length, 'change'),
      urgent.length === 0 ? ', none urgent' : '',
      to !== upgrade.to && to !== latestPatch ? `; a route through ${latestPatch} would lose more fixes` : '',
    ];
    const lists = [
      { label: formatCount(urgent.length, 'urgent or security change'), changes: urgent },
      { label: `Loses ${formatCount(lostFixes.length, 'fix', 'fixes')} that ${from} has`, changes: lostFixes },
      { label: `Reverts ${formatCount(withdrawn.length, 'change')} on purpose`, changes: withdrawn },
    ];
    return { from, to, summary: summary.join(''), lists: lists.filter(({ changes }) => changes.length > 0) };
  });
}
