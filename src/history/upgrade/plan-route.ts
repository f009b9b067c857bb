import type { Change } from '../../model/change.ts';
import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';
import { classifyUpgradeChange, planUpgrade, type Upgrade } from './plan-upgrade.ts';
import { getUpgradeDirection } from './upgrade-path.ts';

type Index = HistoryIndex<LinkedChange, OrderedRelease>;

export interface UpgradeHop<C> extends Upgrade<C> {
  /** The subset of `gained` that is a security fix or requires action. */
  urgent: C[];
}

interface Route {
  tags: string[];
  lossCount: number;
}

/** Returns the tags of the final releases on each line between those of `from` and `to`, ascending. */
export function getRouteCandidates(index: Index, from: string, to: string): string[][] {
  const [start, end] = [index.release(from), index.release(to)];
  if (!start || start.series !== end?.series || getUpgradeDirection(index, from, to) !== 'upgrade') return [];
  const isBetween = ({ tag, line, prerelease }: OrderedRelease): boolean =>
    !prerelease &&
    line !== start.line &&
    line !== end.line &&
    index.getReleaseIndex(from) < index.getReleaseIndex(tag) &&
    index.getReleaseIndex(tag) < index.getReleaseIndex(to);
  return index
    .getSeriesLines(start.series)
    .map(({ primaryReleases }) => primaryReleases.filter(isBetween).map(({ tag }) => tag))
    .filter((tags) => tags.length > 0);
}

/** Returns the cheapest extension of `routes` to each of `targets`. Among equals, the one through the later patch. */
function extendRoutes(index: Index, routes: Route[], targets: string[]): Route[] {
  const getLastTag = ({ tags }: Route): string => tags.at(-1) ?? '';
  const sources = routes.flatMap((route) => index.release(getLastTag(route)) ?? []);
  const atRisk = index.changes.filter(
    (change) =>
      index.findPresenceRange(sources, change).first !== undefined && targets.some((tag) => !index.has(tag, change)),
  );
  return targets.map((to) => {
    const missing = atRisk.filter((change) => !index.has(to, change));
    const countLosses = (from: string): number =>
      missing.filter((change) => classifyUpgradeChange(index, change, from, to) === 'lost').length;
    return routes
      .map((route) => ({ tags: [...route.tags, to], lossCount: route.lossCount + countLosses(getLastTag(route)) }))
      .reduce((best, route) => (route.lossCount <= best.lossCount ? route : best));
  });
}

/**
 * Splits an upgrade into hops through one final release of each intermediate line, chosen so that the hops lose the
 * fewest fixes in total. Empty if there is no such line. `index` must contain the changes that `planUpgrade` needs for
 * `from` with `to` and with each of `getRouteCandidates`.
 */
export function planRoute<C extends LinkedChange & Pick<Change, 'security' | 'actionRequired'>>(
  index: HistoryIndex<C, OrderedRelease>,
  from: string,
  to: string,
): UpgradeHop<C>[] {
  const candidates = getRouteCandidates(index, from, to);
  if (candidates.length === 0) return [];
  let routes: Route[] = [{ tags: [from], lossCount: 0 }];
  for (const targets of [...candidates, [to]]) routes = extendRoutes(index, routes, targets);
  const tags = routes[0]?.tags ?? [];
  return tags.slice(1).map((tag, position) => {
    const upgrade = planUpgrade(index, tags[position] ?? from, tag);
    return { ...upgrade, urgent: upgrade.gained.filter(({ security, actionRequired }) => security || actionRequired) };
  });
}
