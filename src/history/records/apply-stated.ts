import { cleanText } from '../../markdown/clean-text.ts';
import { parseNote } from '../../parsers/message/notes/note.ts';
import type { Cve, Documentation } from '../../model/change.ts';
import { getNoteSource, type Origin, type ExplicitFields } from '../../sources/source-record.ts';
import { applyNote } from './apply-message.ts';
import type { Draft } from './draft.ts';

/** Matches a leading HTTP(S) URL. Kubernetes' tooling can leave trailing Markdown in the `url` field. */
const HTTP_URL = /^https?:\/\/\S+?(?=\)[.,]?\s|\s|$)/i;

const cleanNames = (names: string[]): string[] => [
  ...new Set(names.map((name) => cleanText(name).trim()).filter(Boolean)),
];

function cleanLinks(links: Documentation[]): Documentation[] {
  return links.flatMap(({ url, description, type }) => {
    const httpUrl = HTTP_URL.exec(cleanText(url).trim())?.[0];
    return httpUrl ? { url: httpUrl, description: cleanText(description).trim(), type } : [];
  });
}

/** Returns a copy of `cve` with `rewrite` applied to each text field. */
export function mapCveText(cve: Cve, rewrite: (text: string) => string): Cve {
  const copy = { ...cve };
  for (const field of ['title', 'description', 'vector', 'rating', 'issue'] as const) {
    if (copy[field] !== undefined) copy[field] = rewrite(copy[field]);
  }
  return copy;
}

function applyStatedNote(draft: Draft, { note, actionRequired }: ExplicitFields, origin: Origin): void {
  const { change } = draft;
  if (note !== undefined) {
    const parsedNote = parseNote(note);
    const wasActionRequired = change.actionRequired;
    const isClearedByMap = origin === 'map' && parsedNote.note === null;
    applyNote(draft, isClearedByMap ? { ...parsedNote, noteStatus: 'none' } : parsedNote, getNoteSource(origin));
    if (origin !== 'github') {
      // These sources have an explicit flag, so require the phrase "action required", not just "breaking change".
      const hasActionRequiredText = parsedNote.actionRequired && /action[-_ ]required/i.test(note);
      // A map overrides only the fields that it sets, whereas JSON omits a flag that is false.
      change.actionRequired = hasActionRequiredText || (origin === 'map' && wasActionRequired && !isClearedByMap);
      draft.noteSuppressed = change.noteStatus === 'none';
    }
  }
  if (actionRequired !== undefined) [change.actionRequired, draft.urgencyOrigin] = [actionRequired, origin];
}

function applyFacets(draft: Draft, { sigs, kinds, areas, feature }: ExplicitFields, origin: Origin): void {
  const { change } = draft;
  // An empty list clears the field only if `origin` is `map`.
  const shouldApply = (names: string[] | undefined): names is string[] =>
    !!names && (origin === 'map' || names.length > 0);
  if (shouldApply(sigs)) [change.sigs, draft.sigOrigin] = [cleanNames(sigs), origin];
  if (shouldApply(kinds)) [change.kinds, draft.kindOrigin] = [cleanNames(kinds), origin];
  if (shouldApply(areas)) change.areas = cleanNames(areas);
  if (feature !== undefined && feature !== change.kinds.includes('feature')) {
    change.kinds = feature ? [...change.kinds, 'feature'] : change.kinds.filter((kind) => kind !== 'feature');
    draft.kindOrigin = origin;
  }
}

/** Merges explicit fields from labels, release-notes JSON or a map into `draft`, overriding existing values. */
export function applyStatedFields(draft: Draft, stated: ExplicitFields, origin: Origin): void {
  const { change } = draft;
  applyStatedNote(draft, stated, origin);
  applyFacets(draft, stated, origin);
  if (stated.documentation) change.documentation = cleanLinks(stated.documentation);
  for (const cve of stated.cves ?? []) {
    const id = cleanText(cve.id);
    change.cves = [...change.cves.filter((existing) => existing.id !== id), { ...mapCveText(cve, cleanText), id }];
    change.security = true;
  }
  if (stated.doNotPublish) draft.withheldBy = origin;
  // A map overrides release-notes JSON, but never another map's `do_not_publish: true`.
  else if (stated.doNotPublish === false && origin === 'map' && draft.withheldBy !== 'map')
    draft.withheldBy = undefined;
}
