import { hash } from 'node:crypto';
import type { PullRequest } from './pull-request.ts';
import { AUTHORS, DESCRIPTION_TEMPLATES, CHANGE_TEMPLATES, TEAMS } from './templates.ts';

/** Returns a deterministic pseudorandom integer in [0, `limit`) for `key`. */
export const hashToInt = (key: string, limit: number): number => hash('sha1', key, 'buffer').readUInt32BE() % limit;

const pickByHash = (key: string, choices: string[]): string => choices[hashToInt(key, choices.length)] ?? '';

export const getAuthor = (pullRequest: PullRequest): string =>
  pullRequest.author ?? pickByHash(`author ${pullRequest.pr}`, AUTHORS);

const COMBINATIONS = TEAMS.flatMap((team) =>
  Object.entries(team.components).flatMap(([component, prefix]) =>
    CHANGE_TEMPLATES.map((template) => ({
      team,
      part: component,
      prefix,
      phrase: template,
      order: hashToInt(`${component} ${template[1]}`, 2 ** 32),
    })),
  ),
).sort((a, b) => a.order - b.order);

/** Generates the filler pull request for `index`. Titles are unique. */
export function generatePullRequest(index: number, pr: number): PullRequest & { kind: string } {
  const combination = COMBINATIONS[index];
  if (!combination) throw new Error(`No template for index ${index}: extend CHANGE_TEMPLATES or TEAMS.`);
  const { team, part: component, prefix } = combination;
  const [kind, title, note] = combination.phrase;
  const fillTemplate = (text: string): string =>
    text
      .replaceAll('PART', component)
      .replaceAll('PREFIX', prefix)
      .replaceAll('OCCASION', pickByHash(`occasion ${pr}`, team.conditions));
  const isSampled = (denominator: number, key: string): boolean => hashToInt(`${key} ${pr}`, denominator) === 0;
  const isTest = kind === 'flake';
  const sig = isTest ? 'testing' : team.sig;

  return {
    pr,
    kind,
    title: fillTemplate(title),
    ...(note && { note: fillTemplate(note) }),
    description: fillTemplate(pickByHash(`description ${pr}`, DESCRIPTION_TEMPLATES)),
    commands: [
      ...(isSampled(3, 'no SIG') ? [] : [`/sig ${sig}`]),
      ...(isSampled(8, 'no kind') ? [] : [`/kind ${kind}`]),
    ],
    ...(kind === 'bug' && isSampled(2, 'issue') && { fixes: pr - 900 }),
    squashed: isSampled(6, 'squash'),
    path: `${isTest ? 'test' : team.directory}/${prefix}.go`,
  };
}
