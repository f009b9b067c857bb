import { noteRequiresAction } from '../../parsers/message/notes/action-required.ts';
import { detectSecurityFix } from '../../parsers/message/notes/security.ts';
import type { Change } from '../../model/change.ts';
import type { Note } from '../../model/note.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import { mapCveText } from '../records/apply-stated.ts';
import type { Draft } from '../records/draft.ts';
import type { GitChange } from '../graph/find-changes.ts';
import { createCopyFinder } from './redact-index.ts';
import { removeRedactedLines, REDACTED, createRedactor } from './redact.ts';

export interface WithholdingContext {
  gitChanges: Map<string, GitChange> | undefined;
  /** Maps for pull requests that no source has. */
  maps: SourceRecord[];
}

/** The wordings that were withheld, for redacting other text. */
export interface WithheldTexts {
  /** Those that maps withhold. */
  mapVariants: Set<string>;
  /** `mapVariants` by the id of each change that was linked to them. */
  variantsByChange: Map<string, string[]>;
}

/** Maps each change id to the drafts that may quote it: its backports and reverts. */
function indexQuotingDrafts(drafts: Draft[]): Map<string, Draft[]> {
  const quotingDrafts = new Map<string, Draft[]>();
  for (const draft of drafts) {
    const { originals, backportOf, undoes } = draft.change;
    for (const id of new Set([...originals, ...backportOf.map(String), ...undoes])) {
      quotingDrafts.getOrInsert(id, []).push(draft);
    }
  }
  return quotingDrafts;
}

/** Flags the changes that `do_not_publish` names by a number that is not their `pr`. Returns each withheld `#number`. */
export function flagWithheldPrs(drafts: Draft[], { gitChanges, maps }: WithholdingContext): Set<string> {
  const unmatchedPrs = new Set(maps.flatMap(({ pr, stated }) => (stated?.doNotPublish && pr) || []));
  const origins = new Map(drafts.map(({ change, withheldBy }) => [change.pr, withheldBy]));
  for (const draft of drafts) {
    const { id, pr, backportOf } = draft.change;
    // Only the first squash with a number gets it as `pr`.
    const header = pr === null ? gitChanges?.get(id)?.candidate.header : undefined;
    if (header) draft.withheldBy ??= origins.get(header.pr);
    // No source has the original, so the backport's note is the only wording.
    if (backportOf.some((original) => unmatchedPrs.has(original))) draft.withheldBy = 'map';
  }
  const withheldPrs = drafts.flatMap(({ change, withheldBy }) => (withheldBy && change.pr) ?? []);
  return new Set([...unmatchedPrs, ...withheldPrs].map((pr) => `#${pr}`));
}

/** If a map withholds a change without a note, returns the inherited note: its original's or its backport's. */
function getWithheldVariants(draft: Draft, getDrafts: (ids: string[]) => Draft[]): string[] {
  if (draft.noteVariants.length > 0 || draft.withheldBy !== 'map') return draft.noteVariants;
  const hasVariants = ({ noteVariants }: Draft): boolean => noteVariants.length > 0;
  return [draft, ...getDrafts(draft.change.originals)].flatMap((original) => {
    if (hasVariants(original)) return original.noteVariants;
    const backports = getDrafts(original.change.backports);
    return backports.flatMap(({ change, noteVariants }) =>
      getDrafts(change.originals).some(hasVariants) ? [] : noteVariants,
    );
  });
}

const joinTexts = ({ change, prose }: Draft): string =>
  [change.title, change.note, prose.description, prose.unattributed]
    .concat(change.documentation.map(({ description }) => description))
    .concat(change.cves.flatMap(({ title, description }) => [title ?? '', description ?? '']))
    .join('\n');

const hideNote = (change: Change): void =>
  void Object.assign(change, {
    note: null,
    notes: [],
    noteStatus: 'none',
    doNotPublish: true,
  } satisfies Partial<Change>);

/** Removes CVE ids that occurred only in the withheld text. CVE data from a map is kept. */
function recomputeSecurity({ change, prose }: Draft): void {
  const { security, cves } = detectSecurityFix([change.title, change.note ?? ''], prose.description);
  change.cves = change.cves.filter((cve) => cves.includes(cve.id) || Object.keys(cve).length > 1);
  change.security &&= security || change.cves.length > 0;
}

function redactNote(change: Change, redact: (text: string) => string): void {
  if (change.note === null) return;
  change.note = removeRedactedLines(redact(change.note)) || null;
  change.notes = change.notes.flatMap((note) => {
    const text = note.text && removeRedactedLines(redact(note.text));
    return text === '' ? [] : { ...note, ...(text && { text }) };
  });
  if (change.note === null) change.notes = [];
  // A backport whose note is fully redacted inherits the notes of its other originals.
  if (change.note === null && change.originals.length > 0) change.noteStatus = 'missing';
  else if (change.note === null) hideNote(change);
}

function redactDraft(draft: Draft, noteVariants: string[]): void {
  const { change, prose } = draft;
  const redact = createRedactor(noteVariants);
  const { note } = change;
  const title = redact(change.title);
  change.title = title === REDACTED ? '' : title;
  redactNote(change, redact);
  draft.prose = { ...prose, description: redact(prose.description), unattributed: redact(prose.unattributed) };
  change.documentation = change.documentation.map((link) => ({ ...link, description: redact(link.description) }));
  change.cves = change.cves.map((cve) => mapCveText(cve, redact));
  if (change.note === null || change.note !== note) change.actionRequired &&= noteRequiresAction(change.note ?? '');
  recomputeSecurity(draft);
}

/**
 * Removes each withheld note, in every wording that any source has for it. Linked changes lose partial copies too; any
 * other change is redacted if it has the whole of a note that a map withholds.
 * The drafts must be linked already, since links may go by the titles that are removed here. `withheldNotes` are the
 * notes of sections that are about withheld changes.
 */
export function withholdNotes(
  drafts: Draft[],
  context: WithholdingContext & { withheldNotes: Note[] },
  reporter: Reporter,
): WithheldTexts {
  const draftsById = new Map(drafts.map((draft) => [draft.change.id, draft]));
  const getDrafts = (ids: string[]): Draft[] => ids.flatMap((id) => draftsById.get(id) ?? []);
  const quotingDrafts = indexQuotingDrafts(drafts);
  const toRedact = new Map<Draft, Set<string>>();
  const addVariants = (draft: Draft, noteVariants: string[]): void => {
    for (const variant of noteVariants) toRedact.getOrInsert(draft, new Set()).add(variant);
  };
  const mapVariants = new Set(context.maps.flatMap(({ stated }) => (stated?.doNotPublish && stated.note) || []));
  const sectionTexts = new Map<string, string[]>();
  for (const { text, changes } of context.withheldNotes) {
    if (changes.length === 0) mapVariants.add(text);
    for (const id of changes) sectionTexts.getOrInsert(id, []).push(text);
  }
  const variantsByChange = new Map<string, string[]>();

  for (const draft of drafts.filter(({ withheldBy }) => withheldBy)) {
    const { id, originals, backports } = draft.change;
    const sectionVariants = [id, ...originals, ...backports].flatMap((copyId) => sectionTexts.get(copyId) ?? []);
    const noteVariants = [...getWithheldVariants(draft, getDrafts), ...sectionVariants];
    hideNote(draft.change);
    if (noteVariants.length === 0) continue;
    // Generated JSON also flags template text and duplicates, which unlinked changes may rightly contain.
    if (draft.withheldBy === 'map') for (const variant of noteVariants) mapVariants.add(variant);
    const linked = new Set([draft, ...getDrafts([...draft.change.originals, ...draft.change.undoes])]);
    for (const member of linked) {
      addVariants(member, noteVariants);
      if (draft.withheldBy === 'map') variantsByChange.getOrInsert(member.change.id, []).push(...noteVariants);
      for (const quotingDraft of quotingDrafts.get(member.change.id) ?? []) linked.add(quotingDraft);
    }
  }

  const findCopies = createCopyFinder(mapVariants);
  for (const draft of mapVariants.size > 0 ? drafts : []) {
    const copies = findCopies(joinTexts(draft));
    if (copies.length > 0 && !toRedact.has(draft))
      reporter.skip('copies of withheld notes in unlinked changes', draft.change.id);
    addVariants(draft, copies);
  }
  for (const [draft, noteVariants] of toRedact) redactDraft(draft, [...noteVariants]);
  return { mapVariants, variantsByChange };
}
