import { appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runGit, streamGitFields } from '../../../src/sources/git/run-git.ts';

/** A backport that named its originals before `hideReferences` rewrote it. */
export interface HiddenBackport {
  /** The hash after the rewrite. */
  commit: string;
  prs: number[];
  commits: string[];
}

const AUTOMATED_PICK = /^(Merge pull request #\d+ from [^\s/]+)\/automated-cherry-pick-of-((?:#\d+-)+)/;
const BACKPORT_STATEMENT = /\bBackport of\s[^]*?(?:\n\n|$)/gi;
const PICKED_FROM_LINE = /^.*cherry.picked from commit.*$/gim;
const FIELDS = ['%H', '%T', '%P', '%an <%ae> %at', '%cn <%ce> %ct', '%B'];

/** Returns `message` without its references, and the references. An automated pick also loses its title and body. */
export function hideMessageReferences(message: string): Omit<HiddenBackport, 'commit'> & { message: string } {
  const [, header, numbers] = AUTOMATED_PICK.exec(message) ?? [];
  if (header) return { message: `${header}/topic\n`, prs: numbers?.match(/\d+/g)?.map(Number) ?? [], commits: [] };
  return {
    message: message.replace(BACKPORT_STATEMENT, '').replace(PICKED_FROM_LINE, ''),
    prs: [],
    commits: (message.match(BACKPORT_STATEMENT) ?? []).flatMap((text) => text.match(/\b[\da-f]{7,40}\b/g) ?? []),
  };
}

/**
 * Creates a bare repository in `outputDirectory` that borrows the objects of `source`. Commits that HEAD does not reach
 * are rewritten without their references, with the same trees, authors and dates.
 */
export async function hideReferences(source: string, outputDirectory: string): Promise<HiddenBackport[]> {
  await runGit(outputDirectory, ['init', '--quiet', '--bare']);
  const objectDirectory = resolve(source, (await runGit(source, ['rev-parse', '--git-path', 'objects'])).trim());
  appendFileSync(join(outputDirectory, 'objects/info/alternates'), `${objectDirectory}\n`);

  const log = ['log', '-z', '--topo-order', '--reverse', `--format=${FIELDS.join('%x00')}`];
  const fields = (
    await Array.fromAsync(streamGitFields(source, [...log, '--branches', '--tags', '^HEAD', '--']))
  ).flat();
  const marks = new Map<string, string>();
  const getRevision = (hash: string): string => marks.get(hash) ?? hash;
  const backports: Omit<HiddenBackport, 'commit'>[] = [];
  const commands: string[] = [];
  for (let index = 0; index < fields.length; index += FIELDS.length) {
    const [hash = '', tree, parents = '', author, committer, text = ''] = fields.slice(index, index + FIELDS.length);
    const { message, ...references } = hideMessageReferences(text);
    const mark = `:${marks.size + 1}`;
    marks.set(hash, mark);
    commands.push(
      `reset refs/rewritten\ncommit refs/rewritten\nmark ${mark}\nauthor ${author} +0000\ncommitter ${committer} +0000`,
      `data ${Buffer.byteLength(message)}\n${message}`,
      ...(parents.match(/\w+/g) ?? []).map((parent, order) => `${order ? 'merge' : 'from'} ${getRevision(parent)}`),
      `M 040000 ${tree} ""\n`,
    );
    if (references.prs.length + references.commits.length === 0) continue;
    backports.push(references);
    commands.push(`get-mark ${mark}`);
  }

  const format = '--format=%(refname) %(objecttype) %(objectname) %(*objecttype) %(*objectname)';
  const refs = await runGit(source, ['for-each-ref', format, 'refs/heads', 'refs/tags']);
  for (const [, name, hash = ''] of refs.matchAll(/^(\S+) (?:tag \w+ )?commit (\w+)/gm))
    commands.push(`reset ${name}\nfrom ${getRevision(hash)}\n`);
  const hashes = await runGit(outputDirectory, ['fast-import', '--quiet'], { input: `${commands.join('\n')}\n` });
  const defaultBranch = (await runGit(source, ['symbolic-ref', 'HEAD'])).trim();
  await runGit(outputDirectory, ['symbolic-ref', 'HEAD', defaultBranch]);
  const rewrittenHashes = hashes.split('\n');
  return backports.map((references, index) => ({ ...references, commit: rewrittenHashes[index] ?? '' }));
}
