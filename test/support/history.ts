import { readHistory } from '../../src/pipeline/read-history.ts';
import { configSchema } from '../../src/config/schema.ts';
import { foldRelease, type FoldedRelease } from '../../src/history/releases/fold-release.ts';
import { HistoryIndex } from '../../src/history/history-index.ts';
import { findFirstReleases } from '../../src/history/releases/first-releases.ts';
import { planUpgrade } from '../../src/history/upgrade/plan-upgrade.ts';
import type { Repo } from './repo.ts';
import { createRecordingReporter } from './reporter.ts';

/** A PR number, or the title of a change that has none. */
type ChangeName = number | string;

interface HistoryQueries {
  changeNames: ChangeName[];
  getNames: (changes: { pr: number | null; title: string }[]) => ChangeName[];
  getReleaseChanges: (tag: string) => ChangeName[];
  getFoldedRelease: (tag: string) => FoldedRelease;
  getAnnouncedChanges: (tag: string) => ChangeName[];
  getTagsContaining: (name: ChangeName) => string[];
  getFirstReleases: (name: ChangeName) => string[];
  getUpgrade: (from: string, to: string) => Record<string, ChangeName[]>;
}

function requireDefined<T>(value: T | undefined, description: string) {
  if (value === undefined) throw new Error(`Not found in the history: ${description}`);
  return value;
}

/** Reads a repository's history. The result includes `HistoryQueries`. */
export async function readTestHistory(repo: Pick<Repo, 'path'>, settings: object = {}, options = {}) {
  const reporter = createRecordingReporter();
  const history = await readHistory(
    configSchema.parse({ sources: [repo.path], infer: false, ...settings }),
    reporter,
    options,
  );
  const index = new HistoryIndex(history);
  const getNames = (changes: { pr: number | null; title: string }[]) => changes.map(({ pr, title }) => pr ?? title);
  const change = (name: ChangeName) =>
    requireDefined(
      history.changes.find(({ pr, title }) => (pr ?? title) === name),
      `change ${name}`,
    );
  const release = (tag: string) => requireDefined(index.release(tag), `release ${tag}`);
  const queries: HistoryQueries = {
    getNames,
    changeNames: getNames(history.changes),
    getReleaseChanges: (tag: string) => getNames(index.getChanges(release(tag).changes)),
    getFoldedRelease: (tag: string) => foldRelease(index, release(tag)),
    getAnnouncedChanges: (tag: string) =>
      getNames(foldRelease(index, release(tag)).entries.map((entry) => entry.change)),
    getTagsContaining: (name: ChangeName) =>
      history.releases.map(({ tag }) => tag).filter((tag) => index.has(tag, change(name))),
    getFirstReleases: (name: ChangeName) =>
      findFirstReleases(index, change(name)).map(({ release: { tag }, via, revertedIn }) =>
        [tag, via && `by ${getNames([via]).join()}`, revertedIn && `until ${revertedIn.tag}`].filter(Boolean).join(' '),
      ),
    getUpgrade(from: string, to: string) {
      const { gained, alreadyRunning, lost, withdrawn, onlyOnYourLine } = planUpgrade(index, from, to);
      const lists = Object.entries({ gained, alreadyRunning, lost, withdrawn, onlyOnYourLine });
      return Object.fromEntries(
        lists.filter(([, list]) => list.length > 0).map(([name, list]) => [name, getNames(list)]),
      );
    },
  };
  return { ...history, ...queries, index, reported: reporter.reported, change, release };
}

/** Merges a backport in the format of Kubernetes' cherry-pick script. */
export function mergeBackport(repo: Repo, pr: number, originals: number[], body = '') {
  const numbers = originals.map((original) => `#${original}`);
  const branch = `automated-cherry-pick-of-${numbers.join('-')}-upstream-release`;
  return repo.pr(pr, `Automated cherry pick of ${numbers.join(' ')}`, { branch, body });
}

/** Merges a revert in the format of GitHub's Revert button. */
export const mergeRevert = (repo: Repo, pr: number, target: number) =>
  repo.pr(pr, `Revert "Change ${target}"`, {
    branch: `revert-${target}-topic`,
    body: `Reverts example/widget#${target}`,
  });
