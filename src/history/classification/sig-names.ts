import { normalizeSigName } from '../../parsers/message/body/commands.ts';
import type { Change } from '../../model/change.ts';
import type { Ownership } from '../../sources/git/ownership.ts';
import { type FacetInput, type FacetConfig, isFreeTextOrigin } from './classification.ts';
import { getDeclaredNames, type NameIndex, buildNameIndex, type NameOccurrence } from './name-index.ts';

const PREFIX = /^(?:.*\/)?sig[-/](?=.)/i;

const stripSigPrefix = (name: string): string => name.replace(PREFIX, '');

/** Maps `sig/node` to `node`, and ignores other labels. */
export const getSigsFromLabels = (labels: string[]): string[] =>
  labels.filter((label) => label.startsWith('sig/')).map(stripSigPrefix);

/** Maps `sig-node-approvers` to `node`, and `storage-maintainers` to `storage`. */
export const getSigFromTeam = (team: string): string => normalizeSigName(team.toLowerCase());

/** OWNERS files mix users and groups, so only names with a SIG prefix are used. */
export const getSigsFromGroups = (owners: string[]): string[] =>
  owners.filter((name) => PREFIX.test(name)).map(getSigFromTeam);

/** Returns the stated SIGs, otherwise the mentioned SIGs. An empty list from a map disables that fallback. */
export function getStatedSigs(change: Change, input: FacetInput): { names: string[]; mentioned: boolean } {
  const mentioned = change.sigs.length === 0 && input.sigOrigins?.get(change.id) !== 'map';
  return {
    names: (mentioned ? (input.mentionedSigs.get(change.id) ?? []) : change.sigs).map(stripSigPrefix),
    mentioned,
  };
}

export const getSigsFromOwners = (owners: Ownership['owners']): string[] =>
  [...owners.values()]
    .flatMap((file) => file.rules)
    .flatMap((rule) => [...getSigsFromLabels(rule.labels), ...getSigsFromGroups(rule.owners)]);

export const getOwnershipSigNames = ({ owners, codeOwners }: Ownership): string[] => [
  ...getSigsFromOwners(owners),
  ...codeOwners.flatMap((rule) => rule.teams.map(getSigFromTeam)),
];

/** A word that occurs in at least this fraction of the titles is in the project's vocabulary. Typos are rarer. */
const MIN_WORD_FREQUENCY = 0.001;

/** Creates a function that tests whether the titles of `changes` use `word`, which consists of letters and digits. */
function createWordLookup(changes: Change[]): (word: string) => boolean {
  let titles: string | undefined;
  return (word) => {
    titles ??= changes.map(({ title }) => title).join('\n');
    const count = titles.match(new RegExp(`(?<!sig[ /-])\\b${word}\\b`, 'gi'))?.length ?? 0;
    return count > MIN_WORD_FREQUENCY * changes.length;
  };
}

/** Indexes the SIG names from the configuration, the ownership files and `changes`. */
export function buildSigNameIndex(changes: Change[], input: FacetInput, config: FacetConfig): NameIndex {
  const owners = input.ownership ? getOwnershipSigNames(input.ownership) : [];
  const stated = changes.flatMap((change): NameOccurrence[] => {
    const { names, mentioned } = getStatedSigs(change, input);
    return names.map((name) => ({ name, isFreeText: mentioned || isFreeTextOrigin(input.sigOrigins?.get(change.id)) }));
  });
  const declared = getDeclaredNames(config.sigs).map(([name, id]): [string, string] => [stripSigPrefix(name), id]);
  return buildNameIndex(
    [...owners.map((name) => ({ name, isFreeText: false })), ...stated],
    declared,
    createWordLookup(changes),
  );
}
