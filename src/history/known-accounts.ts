import type { History } from '../model/history.ts';

/** Returns the logins that the history credits, in lower case and sorted. */
export function collectAccounts({ changes, releases }: Pick<History, 'changes' | 'releases'>): string[] {
  const people = changes.flatMap((change) => [change, ...change.coAuthors]);
  const credits = releases.flatMap(({ section }) => section?.notes.flatMap(({ authors }) => authors) ?? []);
  const logins = [
    ...people.flatMap(({ author, authorIsLogin }) => (authorIsLogin && author ? author : [])),
    ...credits.flatMap((credit) => (credit.startsWith('@') ? credit.slice(1) : [])),
  ];
  return [...new Set(logins.map((login) => login.toLowerCase()))].sort();
}
