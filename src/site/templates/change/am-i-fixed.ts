import type { HistoryIndex } from '../../../history/history-index.ts';
import { getPendingBackports, getSeriesNames, isWithdrawn } from '../../../history/releases/presence-events.ts';
import { getLatestRelease } from '../../../history/releases/release-queries.ts';
import type { Change, ReleaseSpan } from '../../../model/change.ts';
import { markup, type Content } from '../markup.ts';
import { WIDGET_PLACEHOLDER } from '../widget-placeholder.ts';

type Fix = Pick<Change, 'presentIn'>;

/** What the widget knows about a change, from its `data-` attributes. */
export interface FixData {
  fixes: Fix[];
  /** The latest tag of each series from which a fix was withdrawn. */
  withdrawnFrom: string[];
  /** The branches on which every fix awaits a release. */
  pendingBranches: string[];
  possibleEquivalents: Pick<Change, 'id' | 'pr' | 'presentIn'>[];
}

// Git allows none of these separators in a tag, and unlike JSON's quotes they need no escaping.
const serializeFixedIn = (fixes: Fix[]): string =>
  fixes.map(({ presentIn }) => presentIn.map((span) => span.join(':')).join(' ')).join('~');

const parseFixedIn = (serialized: string): Fix[] =>
  serialized.split('~').map((fix) => ({
    presentIn: [...fix.matchAll(/(\S+):(\S+)?/g)].map(([, first = '', end = null]): ReleaseSpan => [first, end]),
  }));

export const parseFixData = ({
  fixedIn = '',
  withdrawnFrom,
  pending,
  possible = '[]',
}: Record<string, string | undefined>): FixData => ({
  fixes: parseFixedIn(fixedIn),
  withdrawnFrom: withdrawnFrom?.split(' ') ?? [],
  pendingBranches: pending?.split(' ') ?? [],
  possibleEquivalents: JSON.parse(possible) as FixData['possibleEquivalents'],
});

const getWithdrawnFrom = (index: HistoryIndex, fix: Change): string[] =>
  [...getSeriesNames(index, fix)].flatMap((series) =>
    fix.reverted || isWithdrawn(index, series, fix) ? (getLatestRelease(index, series)?.tag ?? []) : [],
  );

const getPendingBranches = (index: HistoryIndex, fix: Change): Set<string> =>
  new Set(getPendingBackports(index, fix).flatMap(({ unreleasedOn }) => unreleasedOn));

/**
 * The container of the "Am I fixed?" widget, which loads when it is opened. For a backport it checks the originals,
 * because other lines have other backports. Null if no release has the change.
 */
export function renderAmIFixed(index: HistoryIndex, change: Change): Content {
  const fixes = change.originals.length > 0 ? index.getChanges(change.originals) : [change];
  const possible = index
    .getChanges([...new Set(fixes.flatMap(({ possibleEquivalents }) => possibleEquivalents))])
    .map(({ id, pr, presentIn }) => ({ id, pr, presentIn }));
  if ([...fixes, ...possible].every(({ presentIn }) => presentIn.length === 0)) return null;
  const withdrawnFrom = [...new Set(fixes.flatMap((fix) => getWithdrawnFrom(index, fix)))].join(' ');
  const [firstBranches = [], ...otherBranches] = fixes.map((fix) => getPendingBranches(index, fix));
  const pending = [...firstBranches].filter((branch) => otherBranches.every((other) => other.has(branch))).join(' ');
  const optionalAttributes = [
    withdrawnFrom && markup` data-withdrawn-from="${withdrawnFrom}"`,
    pending && markup` data-pending="${pending}"`,
    possible.length > 0 && markup` data-possible="${JSON.stringify(possible)}"`,
  ];
  return markup`<details class="needs-script" data-widget="am-i-fixed" data-fixed-in="${serializeFixedIn(fixes)}"${optionalAttributes}><summary>Am I fixed?</summary>${WIDGET_PLACEHOLDER}</details>`;
}
