import { isVendored } from '../../../model/vendored-path.ts';
import type { OwnersRule } from '../../../parsers/ownership-formats.ts';
import type { Ownership } from '../../../sources/git/ownership.ts';
import { createCodeOwnersMatcher } from './code-owners.ts';
import { memoize } from '../memoize.ts';
import { getBaseName, getDirectory } from '../paths.ts';
import { getSigFromTeam, getSigsFromOwners, getSigsFromGroups, getSigsFromLabels } from '../sig-names.ts';
import type { NameIndex } from '../name-index.ts';

/** The SIGs that own a file, and the rule that assigns them. */
export interface OwnerMatch {
  sigs: string[];
  file: 'OWNERS' | 'CODEOWNERS';
  /** The directory of the OWNERS file, or the CODEOWNERS pattern. */
  location: string;
}

type OwnerResolver = (path: string) => OwnerMatch | null;

/** Minimum fraction of a directory's owners that must be SIG groups for those SIGs to own it. */
const MIN_GROUP_SHARE = 1 / 7;
/** A name shared by more directories than this is treated as generic, such as `config`. */
const MAX_SAME_NAME_DIRECTORIES = 4;
/** A SIG that owns this fraction of the files is ignored, in a repository with at least `MIN_FILES_FOR_COVERAGE`. */
const MAX_COVERAGE = 0.9;
const MIN_FILES_FOR_COVERAGE = 50;
/** Larger repositories are sampled. */
const MAX_FILES_FOR_COVERAGE = 1000;

function getOwningGroupSigs(rules: OwnersRule[], ignoredOwners: Set<string>): string[] {
  const owners = rules.flatMap((rule) => rule.owners);
  const sigs = getSigsFromGroups(owners.filter((owner) => !ignoredOwners.has(owner)));
  return sigs.length >= MIN_GROUP_SHARE * owners.length ? sigs : [];
}

/** Returns the SIGs that no OWNERS file names, but that match the name of a directory with an OWNERS file. */
function findDirectoryNameSigs(owners: Ownership['owners'], { resolveIds }: NameIndex): Set<string> {
  const sigsInOwnersFiles = new Set(resolveIds(getSigsFromOwners(owners)));
  const directoriesBySig = Map.groupBy(
    [...owners.keys()].flatMap((directory) => resolveIds([getBaseName(directory)])),
    (sig) => sig,
  );
  return new Set(
    [...directoriesBySig]
      .filter(([sig, { length }]) => !sigsInOwnersFiles.has(sig) && length <= MAX_SAME_NAME_DIRECTORIES)
      .map(([sig]) => sig),
  );
}

/** Uses the nearest OWNERS file that yields a SIG: by labels, then by groups, then by directory name. */
function createOwnersFileResolver({ owners }: Ownership, nameIndex: NameIndex): OwnerResolver {
  const { resolveIds } = nameIndex;
  const directoryNameSigs = findDirectoryNameSigs(owners, nameIndex);
  const rootOwners = new Set(owners.get('')?.rules.flatMap((rule) => (rule.filter ? [] : rule.owners)));
  const inheritsRoot = (directory: string): boolean =>
    directory === '' || (!owners.get(directory)?.noParentOwners && inheritsRoot(getDirectory(directory)));
  const getDirectoryResolver = memoize((directory: string): OwnerResolver => {
    const file = owners.get(directory);
    const resolveInParent =
      directory === '' || file?.noParentOwners ? () => null : getDirectoryResolver(getDirectory(directory));
    if (!file) return resolveInParent;

    const sigsFromName = resolveIds([getBaseName(directory)]).filter((sig) => directoryNameSigs.has(sig));
    // The root's unfiltered rule applies to every change, so neither it nor a repetition of its groups identifies a SIG.
    const ignoredOwners = inheritsRoot(directory) ? rootOwners : new Set<string>();
    const matchRules = (rules: OwnersRule[]): OwnerMatch | null => {
      const candidates = [
        getSigsFromLabels(rules.flatMap((rule) => rule.labels)),
        getOwningGroupSigs(rules, ignoredOwners),
        sigsFromName,
      ];
      const sigs = candidates.map(resolveIds).find((ids) => ids.length > 0);
      return sigs ? { sigs, file: 'OWNERS', location: directory } : null;
    };
    const unfilteredMatch = directory === '' ? null : matchRules(file.rules.filter(({ filter }) => !filter));
    const filtered = file.rules.filter(
      (rule) => rule.filter && getSigsFromLabels(rule.labels).length + getSigsFromGroups(rule.owners).length > 0,
    );
    return (path) => {
      const matchingRules = filtered.filter(({ filter }) =>
        filter?.(directory === '' ? path : path.slice(directory.length + 1)),
      );
      return (matchingRules.length > 0 ? matchRules(matchingRules) : null) ?? unfilteredMatch ?? resolveInParent(path);
    };
  });
  return (path) => getDirectoryResolver(getDirectory(path))(path);
}

function createCodeOwnersResolver({ codeOwners }: Ownership, { resolveIds }: NameIndex): OwnerResolver {
  // A default team that every other rule repeats cannot distinguish changes.
  const defaultTeams = codeOwners.findLast((rule) => /^\/?\**$/.test(rule.pattern))?.teams ?? [];
  const ignoredTeams = new Set(
    defaultTeams.filter((team) => codeOwners.every(({ teams }) => teams.length === 0 || teams.includes(team))),
  );
  const findRule = createCodeOwnersMatcher(codeOwners);
  const matchesByRule = new Map(
    codeOwners.map((rule): [typeof rule | undefined, OwnerMatch] => [
      rule,
      {
        sigs: resolveIds(rule.teams.filter((team) => !ignoredTeams.has(team)).map(getSigFromTeam)),
        file: 'CODEOWNERS',
        location: rule.pattern,
      },
    ]),
  );
  return (path) => {
    const match = matchesByRule.get(findRule(path));
    return match?.sigs.length ? match : null;
  };
}

/** Returns the SIGs that own at least `MAX_COVERAGE` of `files`. */
function findUniversalSigs(files: string[], resolveOwner: OwnerResolver): Set<string> {
  if (files.length < MIN_FILES_FOR_COVERAGE) return new Set();
  const stride = Math.ceil(files.length / MAX_FILES_FOR_COVERAGE);
  const sample = files.filter((path, index) => index % stride === 0 && !isVendored(path));
  const occurrences = Map.groupBy(
    sample.flatMap((path) => resolveOwner(path)?.sigs ?? []),
    (sig) => sig,
  );
  return new Set([...occurrences].flatMap(([sig, { length }]) => (length >= MAX_COVERAGE * sample.length ? sig : [])));
}

function createCombinedResolver(ownership: Ownership, sigs: NameIndex): OwnerResolver {
  const resolveByOwners = createOwnersFileResolver(ownership, sigs);
  if (ownership.codeOwners.length === 0) return resolveByOwners;
  const resolveByCodeOwners = createCodeOwnersResolver(ownership, sigs);
  return (path) => resolveByOwners(path) ?? resolveByCodeOwners(path);
}

/** Creates a function that returns the owner of a current path: from OWNERS, otherwise from CODEOWNERS. */
export function createOwnerResolver(ownership: Ownership, sigs: NameIndex): OwnerResolver {
  const resolveOwner = createCombinedResolver(ownership, sigs);
  const universalSigs = findUniversalSigs(ownership.files, resolveOwner);
  if (universalSigs.size === 0) return resolveOwner;
  const resolveIds = (names: string[]): string[] => sigs.resolveIds(names).filter((id) => !universalSigs.has(id));
  return createCombinedResolver(ownership, { ...sigs, resolveIds });
}
