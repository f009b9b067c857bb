import { closest } from 'fastest-levenshtein';
import type { Config } from '../../config/schema.ts';
import { quoteText } from '../../history/check/placeholder.ts';
import type { NameUse, Problem } from '../../history/check/problem.ts';
import { getDeclaredKinds } from '../../history/classification/assign-kinds.ts';
import { buildNameIndex, getDeclaredNames, toId } from '../../history/classification/name-index.ts';
import { getOwnershipSigNames } from '../../history/classification/sig-names.ts';
import type { Reporter } from '../../model/reporter.ts';
import { findFragments } from '../../parsers/fragments/parse-fragment.ts';
import { parseFileName } from '../../parsers/fragments/towncrier.ts';
import { parseCommands } from '../../parsers/message/body/commands.ts';
import { readOwnership } from '../../sources/git/ownership.ts';
import { readManifests } from '../../sources/git/read-manifests.ts';
import { listTreeFiles, readBlobs } from '../../sources/git/read-tree.ts';
import { runGit } from '../../sources/git/run-git.ts';
import type { Submission } from './read-submission.ts';

/** The number of recent commits that are searched for the names in use. */
const RECENT_COMMIT_COUNT = 5000;
const MAX_LISTED_NAME_COUNT = 20;
const TOWNCRIER_CONFIG = /(?:^|\/)(?:pyproject|towncrier)\.toml$/;

type NameSource = () => string[] | Promise<string[]>;

async function readStatedNames(directory: string, commit: string, facet: 'kind' | 'sig'): Promise<string[]> {
  const args = ['log', '--first-parent', `--max-count=${RECENT_COMMIT_COUNT}`, '--no-show-signature', '--format=%B'];
  const commands = (await runGit(directory, [...args, commit, '--'])).match(/^\/(?:kind|sig) .*/gim) ?? [];
  const names = commands.flatMap((command) => parseCommands([command.trim()])[`${facet}s`]);
  return buildNameIndex(
    names.map((name) => ({ name, isFreeText: true })),
    [],
  ).ids;
}

/** Returns the types that towncrier's configuration declares, or that other fragments of `commit` have. */
async function readFragmentTypes(directory: string, commit: string): Promise<string[]> {
  const files = await listTreeFiles(directory, commit);
  const hashes = [...files].flatMap(([path, hash]) => (hash && TOWNCRIER_CONFIG.test(path) ? hash : []));
  const settings = [...(await readBlobs(directory, hashes)).values()].join('\n');
  const declarations = settings.matchAll(/^\s*(?:directory *= *["']|\[tool\.towncrier\.fragment\.)([\w-]+)/gm);
  return [
    ...Array.from(declarations, ([, type = '']) => type),
    ...findFragments(files.keys()).flatMap(({ path }) => parseFileName(path)?.type ?? []),
  ];
}

/** The sources of known names for each facet, cheapest first. */
function listNameSources(
  { repository, baseCommit, headCommit }: Submission,
  config: Config,
  reporter: Reporter,
): Record<NameUse['facet'], NameSource[]> {
  const readAt =
    (commit: string | null, read: (directory: string, commit: string) => Promise<string[]>): NameSource =>
    () =>
      repository && commit ? read(repository.directory, commit) : [];
  return {
    kind: [
      () => getDeclaredKinds(config).map(([name]) => name),
      readAt(baseCommit, (directory, commit) => readStatedNames(directory, commit, 'kind')),
    ],
    sig: [
      () => getDeclaredNames(config.sigs).map(([name]) => name),
      readAt(baseCommit, (directory, commit) => readStatedNames(directory, commit, 'sig')),
      readAt(headCommit, async (directory, commit) =>
        getOwnershipSigNames(await readOwnership(directory, commit, reporter)),
      ),
    ],
    package: [
      readAt(headCommit, async (directory, commit) =>
        [...((await readManifests(directory, commit))?.manifests.values() ?? [])].flatMap(({ name }) => name ?? []),
      ),
    ],
    fragmentType: [() => ['bugfix', 'doc', 'feature', 'misc', 'removal'], readAt(baseCommit, readFragmentTypes)],
  };
}

function describeUnknownName(use: NameUse, knownNames: string[], config: Config): Problem {
  const { facet, value } = use;
  const [noun, alternative] = {
    kind: ['kind', ' To add a kind, list it under "kinds" in mergebook.yaml.'],
    sig: [config.facet.singular, ' To add one, list it under "sigs" in mergebook.yaml.'],
    package: ['package', ''],
    fragmentType: ['fragment type', " To add a type, declare it in towncrier's configuration."],
  }[facet];
  const list = knownNames.length <= MAX_LISTED_NAME_COUNT ? `, or another of ${knownNames.join(', ')}` : '';
  const fix = `Write ${quoteText(closest(value, knownNames))}${knownNames.length > 1 ? list : ''}.${alternative}`;
  return { ...use, message: `Unknown ${noun} ${quoteText(value)}.`, fix };
}

/** Reports the names that the project does not know. A facet without any known name accepts every name. */
export async function checkNames(
  uses: NameUse[],
  submission: Submission,
  config: Config,
  reporter: Reporter,
): Promise<Problem[]> {
  const sources = listNameSources(submission, config, reporter);
  const problems: Problem[] = [];
  for (const [facet, facetUses] of Map.groupBy(uses, (use) => use.facet)) {
    const getKey = (name: string): string => (facet === 'package' ? name : toId(name).replaceAll('-', ''));
    const knownNames = new Map<string, string>();
    const isUnknown = ({ value }: NameUse): boolean => !knownNames.has(getKey(value));
    for (const readNames of sources[facet]) {
      if (facetUses.some(isUnknown)) for (const name of await readNames()) knownNames.getOrInsert(getKey(name), name);
    }
    if (knownNames.size === 0) continue;
    const sortedNames = [...knownNames.values()].sort();
    problems.push(...facetUses.filter(isUnknown).map((use) => describeUnknownName(use, sortedNames, config)));
  }
  return problems;
}
