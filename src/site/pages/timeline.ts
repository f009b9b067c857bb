import { formatIsoMonth } from '../../history/activity.ts';
import type { ReleaseLine } from '../../history/history-index.ts';
import { formatMonth } from '../../model/format.ts';
import type { Release } from '../../model/release.ts';

/** Every `position` is a fraction of the time axis, from 0 to 1. */
export interface Timeline {
  ticks: { position: number; label: string }[];
  /** By line name, in chronological order. */
  points: Map<string, { position: number; tag: string; date: string; prerelease: boolean }[]>;
}

const MAX_TICKS = 6;
/** More points on one line would overlap. */
const MAX_POINTS = 200;
const TICK_STEPS_IN_MONTHS = [1, 2, 3, 6, 12, 24, 60, 120];
const MILLISECONDS_PER_MONTH = 30.44 * 24 * 60 * 60 * 1000;

/** Evenly spaced starts of months or years between the timestamps `start` and `end`. */
function getTicks(start: number, end: number): { timestamp: number; label: string }[] {
  const monthCount = (end - start) / MILLISECONDS_PER_MONTH;
  const step = TICK_STEPS_IN_MONTHS.find((months) => monthCount / months <= MAX_TICKS) ?? 1200;
  const first = Math.ceil((new Date(start).getUTCFullYear() * 12 + new Date(start).getUTCMonth() + 1) / step) * step;
  return Array.from({ length: MAX_TICKS }, (_, index) => formatIsoMonth(first + index * step))
    .map((month) => ({ timestamp: Date.parse(month), month }))
    .filter(({ timestamp }) => timestamp <= end)
    .map(({ timestamp, month }) => ({ timestamp, label: step < 12 ? formatMonth(month) : month.slice(0, 4) }));
}

/** Positions the releases of `lines` on one time axis. Null unless they have at least two distinct dates. */
export function createTimeline(lines: ReleaseLine<Release>[]): Timeline | null {
  const dated = lines
    .flatMap(({ releases }) => releases)
    .flatMap(({ date, ...release }) => (date === null ? [] : { ...release, date, timestamp: Date.parse(date) }))
    .sort((a, b) => a.timestamp - b.timestamp);
  const [start = 0, end = 0] = [dated[0]?.timestamp, dated.at(-1)?.timestamp];
  if (start === end) return null;
  const toPosition = (timestamp: number): number => (timestamp - start) / (end - start);

  const points = [...Map.groupBy(dated, ({ line }) => line)].map(([line, releases]) => {
    const all = releases.map((release) => ({ ...release, position: toPosition(release.timestamp) }));
    const onePerBucket = new Map(all.map((point) => [Math.round(point.position * MAX_POINTS), point]));
    return [line, all.length > MAX_POINTS ? [...onePerBucket.values()] : all] as const;
  });
  return {
    ticks: getTicks(start, end).map(({ timestamp, label }) => ({ position: toPosition(timestamp), label })),
    points: new Map(points),
  };
}
