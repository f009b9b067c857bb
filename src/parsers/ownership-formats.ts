import { RE2JS } from 're2js';
import { parse } from 'yaml';
import { z } from 'zod';

/** What an OWNERS file says of the files below it, or of those that one of its filters takes. */
export interface OwnersRule {
  /** Tests a path relative to the OWNERS file's directory. Null matches every file. */
  filter: ((path: string) => boolean) | null;
  labels: string[];
  /** Approvers and reviewers: accounts and groups, in lower case. */
  owners: string[];
}

export interface OwnersFile {
  rules: OwnersRule[];
  noParentOwners: boolean;
}

export interface CodeOwnersRule {
  /** In the syntax of .gitignore. */
  pattern: string;
  /** `@org/team` gives `team`. People are left out. */
  teams: string[];
}

const names = z
  .union([z.array(z.string().nullable()), z.string().transform((name) => [name])])
  .nullish()
  .transform((list) => (list ?? []).flatMap((name) => name?.trim().toLowerCase() || []));
const ruleSchema = z.object({ labels: names, approvers: names, reviewers: names });
const ownersSchema = ruleSchema.extend({
  filters: z.record(z.string(), ruleSchema.nullable()).nullish(),
  options: z.object({ no_parent_owners: z.stringbool().nullish() }).nullish(),
});

/** Every value is read as text, since an account may be called `123` or `no`. */
const parseYaml = (text: string): unknown =>
  parse(text, { schema: 'failsafe', customTags: ['null'], merge: true, uniqueKeys: false, logLevel: 'error' }) ?? {};

function toRule(expression: string, { labels, approvers, reviewers }: z.infer<typeof ruleSchema>): OwnersRule {
  // RE2 is the syntax that Prow reads, and no expression can make it slow.
  const filter = expression === '.*' ? null : RE2JS.compile(expression);
  return {
    filter: filter && ((path) => filter.test(path)),
    labels,
    owners: [...new Set([...approvers, ...reviewers])],
  };
}

/** Throws if the file is broken. */
export function parseOwners(text: string): OwnersFile {
  const { filters, options, ...forAll } = ownersSchema.parse(parseYaml(text));
  const filtered = Object.entries(filters ?? {}).flatMap(([expression, rule]) =>
    rule ? toRule(expression, rule) : [],
  );
  return { rules: [toRule('.*', forAll), ...filtered], noParentOwners: options?.no_parent_owners ?? false };
}

/** GitLab heads a section with `[Name]`, `^[Name]` or `[Name][2]`, and may go on with its default owners. */
const SECTION = /^\^?\[[^\]]+\](?:\[\d+\])?(?=\s+@|\s*$)/;

const teamsIn = (words: string[]): string[] =>
  words.flatMap((word) => /^@[^/]+\/(?:.*\/)?([^/]+)$/.exec(word)?.[1] ?? []);

/** Each wildcard multiplies the time that a match can take. */
const isTooComplex = (pattern: string): boolean => pattern.length > 1000 || (pattern.match(/\*+/g) ?? []).length > 6;

export function parseCodeOwners(text: string, skipLine: (line: number) => void): CodeOwnersRule[] {
  const rules: CodeOwnersRule[] = [];
  let sectionTeams: string[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.replace(/(?:^|\s)#.*/, '').trim();
    const [pattern, ...owners] = content.match(/(?:\\.|\S)+/g) ?? [];
    if (pattern === undefined) continue;
    if (SECTION.test(content)) sectionTeams = teamsIn(owners);
    else if (isTooComplex(pattern)) skipLine(index + 1);
    else rules.push({ pattern, teams: owners.length > 0 ? teamsIn(owners) : sectionTeams });
  }
  return rules;
}
