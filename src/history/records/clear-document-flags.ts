import { isDocument } from '../backports/version-bump.ts';
import { hasEditedNote } from './apply-entries.ts';
import type { Draft } from './draft.ts';

const TEST_PATH = /(?:^|\/)(?:tests?|testing|specs?|__tests__)\/|[._-](?:test|spec)\.\w+$/i;
/** These text files pin dependencies or build the code. */
const BUILD_FILE = /(?:requirements|constraints|CMakeLists)[^/]*\.txt$|(?:^|\/)requirements\//;

/** Removes `security` from changes that touch only documents and tests: they name a vulnerability without fixing it. */
export function clearDocumentFlags(drafts: Iterable<Draft>, paths: Map<string, string[]>): void {
  const isCode = (path: string): boolean => !TEST_PATH.test(path) && (!isDocument(path) || BUILD_FILE.test(path));
  for (const draft of drafts) {
    const { change } = draft;
    const changedPaths = change.security && change.noteStatus !== 'note' ? (paths.get(change.id) ?? []) : [];
    const isFromMap = hasEditedNote(draft) || change.cves.some((cve) => Object.keys(cve).length > 1);
    if (changedPaths.length === 0 || isFromMap || changedPaths.some(isCode)) continue;
    change.security = false;
    change.cves = [];
  }
}
