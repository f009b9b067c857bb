import { readBlobs } from './read-tree.ts';
import { runGit } from './run-git.ts';

/** A person as a commit names them, without the e-mail address. */
export interface Person {
  name: string;
  /** Set if the e-mail address is a GitHub `noreply` address. */
  login: string | undefined;
}

const NOREPLY_EMAIL = /^(?:\d+\+)?([\w-]+(?:\[bot\])?)@users\.noreply\.github\.com$/;

export const getLoginFromEmail = (email: string): string | undefined => NOREPLY_EMAIL.exec(email)?.[1];

/** Returns the git options that select the `.mailmap` of `commit`. A blobless clone fetches it in one request. */
export async function getMailmapOptions(directory: string, commit: string): Promise<string[]> {
  const entry = await runGit(directory, ['ls-tree', '--full-tree', commit, '--', '.mailmap']);
  const [blob = ''] = (await readBlobs(directory, /(?<=^100\d+ blob )\w+/.exec(entry) ?? [])).keys();
  return ['-c', 'mailmap.file=', '-c', `mailmap.blob=${blob}`];
}

/** Resolves contacts of the form `Name <e-mail>` through the mailmap. */
export async function resolveContacts(
  directory: string,
  mailmapOptions: string[],
  contacts: string[],
): Promise<Map<string, Person>> {
  if (contacts.length === 0) return new Map();
  const input = `${contacts.join('\n')}\n`;
  const lines = (await runGit(directory, [...mailmapOptions, 'check-mailmap', '--stdin'], { input })).split('\n');
  const splitContact = (contact = ''): string[] => contact.split(/ ?[<>]/);
  return new Map(
    contacts.map((contact, index) => {
      const [name = '', email = ''] = splitContact(lines[index]);
      return [contact, { name, login: getLoginFromEmail(email) ?? getLoginFromEmail(splitContact(contact)[1] ?? '') }];
    }),
  );
}
