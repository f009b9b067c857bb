import { getLoginFromEmail, getMailmapOptions, resolveContacts, type Person } from './mailmap.ts';
import { streamGitFields } from './run-git.ts';

export interface Commit {
  hash: string;
  /** The index in the commit list, in which parents precede their children. */
  position: number;
  parents: Commit[];
  /** After `.mailmap`, like `coAuthors`. */
  authorName: string;
  /** Set if the author's e-mail address is a GitHub `noreply` address. */
  login: string | undefined;
  coAuthors: readonly Person[];
  /** True if GitHub wrote the commit, as its merge button does. */
  committedByForge: boolean;
  /** Unix time. A cherry-pick preserves `authoredAt` and resets `committedAt`. */
  authoredAt: number;
  committedAt: number;
  message: string;
  /** Set on an excluded parent of a listed commit. It has only its hash. */
  isBoundary?: true;
}

const FIELDS = ['%H', '%P', '%aN', '%aE', '%ae', '%ce', '%at', '%ct', '%B'];
const LOG = ['log', '--stdin', '-z', '--date-order', '--encoding=UTF-8', '--no-show-signature', '--no-notes'];
const CO_AUTHOR_TRAILER = /\nCo-authored-by:[ \t]*([^<>\n\r\s][^<>\n\r]{0,200}<[^<>\s]{1,254}>)/gi;
const NO_CO_AUTHORS: readonly Person[] = [];

async function addCoAuthors(commits: Commit[], directory: string, mailmapOptions: string[]): Promise<void> {
  const contactsByCommit = new Map<Commit, string[]>();
  for (const commit of commits)
    for (const [, contact = ''] of commit.message.matchAll(CO_AUTHOR_TRAILER))
      contactsByCommit.getOrInsert(commit, []).push(contact);
  const people = await resolveContacts(directory, mailmapOptions, [...new Set([...contactsByCommit.values()].flat())]);
  for (const [commit, contacts] of contactsByCommit)
    commit.coAuthors = contacts.flatMap((contact) => people.get(contact) ?? []);
}

/**
 * Returns every commit that is reachable from `tips` and not from `excluded`, oldest first, after the boundary.
 * The first tip supplies the `.mailmap`.
 */
export async function readCommits(directory: string, tips: string[], excluded: string[] = []): Promise<Commit[]> {
  const mailmapOptions = await getMailmapOptions(directory, tips[0] ?? 'HEAD');
  const args = [...mailmapOptions, ...LOG, `--format=${FIELDS.join('%x00')}`];
  const commits: Commit[] = [];
  const pendingChildren = new Map<string, [Commit, number][]>();

  function addCommit(row: string[]): Commit {
    const [
      hash = '',
      parents,
      authorName = '',
      mappedEmail = '',
      authorEmail = '',
      committerEmail,
      authored,
      committed,
      message = '',
    ] = row;
    const commit: Commit = {
      hash,
      position: 0,
      parents: [],
      authorName,
      login: getLoginFromEmail(mappedEmail) ?? getLoginFromEmail(authorEmail),
      coAuthors: NO_CO_AUTHORS,
      committedByForge: committerEmail === 'noreply@github.com',
      authoredAt: Number(authored),
      committedAt: Number(committed),
      message,
    };
    for (const [child, parentIndex] of pendingChildren.get(hash) ?? []) child.parents[parentIndex] = commit;
    pendingChildren.delete(hash);
    (parents ? parents.split(' ') : []).forEach((parent, parentIndex) => {
      pendingChildren.getOrInsert(parent, []).push([commit, parentIndex]);
    });
    commits.push(commit);
    return commit;
  }

  const revisions = [...new Set(tips), ...excluded.map((hash) => `^${hash}`)];
  let row: string[] = [];
  for await (const fields of streamGitFields(directory, args, { input: `${revisions.join('\n')}\n` })) {
    for (const field of fields) {
      if (row.push(field) < FIELDS.length) continue;
      addCommit(row);
      row = [];
    }
  }
  for (const hash of [...pendingChildren.keys()]) addCommit([hash, '', '', '', '', '', '0', '0']).isBoundary = true;
  commits.reverse().forEach((commit, position) => (commit.position = position));
  await addCoAuthors(commits, directory, mailmapOptions);
  return commits;
}
