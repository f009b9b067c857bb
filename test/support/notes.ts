import { getAnnouncement } from '../../src/history/notes/announcement.ts';
import { readTestHistory } from './history.ts';
import type { Repo } from './repo.ts';

/** Reads a repository's history, with queries for what a tag, or `unreleased`, announces. */
export async function readTestNotes(repo: Pick<Repo, 'path'>, settings: object = {}, options = {}) {
  const history = await readTestHistory(repo, settings, options);
  const announce = (tag: string) =>
    getAnnouncement(history.index, history, tag === 'unreleased' ? tag : history.release(tag));
  /** Each note as its text, followed by the names of its changes. */
  const getNoteRows = (tag: string) =>
    announce(tag).notes.map(({ text, changes }) => [text, ...history.getNames(history.index.getChanges(changes))]);
  return { ...history, announce, getNoteRows };
}

/** Commits `text` as the changelog at `path`, and tags that commit. */
export function releaseWithChangelog(repo: Repo, tag: string, text: string, path = 'CHANGELOG.md') {
  repo.commit('Update the changelog', { files: { [path]: text } });
  repo.tag(tag);
}
