import type { ChangeBody } from '../../model/change.ts';
import { isActionRequiredType, isLabelledActionRequired, noteRequiresAction } from './notes/action-required.ts';
import { parseBackportTitle } from './references/backport-title.ts';
import type { Block } from './body/blocks.ts';
import { findMentionedSigs, parseCommands } from './body/commands.ts';
import { findCommitNotes, type CommitText } from './notes/commit-notes.ts';
import { getKindsForType, splitScope } from './notes/conventional-commit.ts';
import { joinNoteTexts } from './notes/note.ts';
import { parseDocumentationLinks } from './body/documentation.ts';
import { joinNotes, splitExplicitNotes, type NoteRange } from './notes/find-notes.ts';
import type { Message, MessageContext } from './message.ts';
import type { MessageParts } from './split-message.ts';
import { parseCherryPicks, addImplicitPicks } from './references/cherry-picks.ts';
import { extractAuthorText, maskInlineCode } from './body/author-text.ts';
import { findReferences, classifyReferences, type TextWithReferences } from './references/references.ts';
import { parseReverts, REVERT_TITLE } from './references/reverts.ts';
import { detectSecurityFix } from './notes/security.ts';
import type { MessageTexts } from './references/statements.ts';

type Links = Pick<Message, 'fixes' | 'mentions' | 'picks' | 'reverts'>;

const CHANGELOG_TRAILER = /^Changelog: *(\w+) *$/im;
const deduplicate = (values: string[]): string[] => [...new Set(values)];

function extractLinks(parts: MessageParts, texts: MessageTexts, note: TextWithReferences): Links {
  const picks = parseCherryPicks(parts, texts);
  const reverts = parseReverts(parts, texts);
  const isRevert = REVERT_TITLE.test(texts.parsedTitle.text);
  const title = classifyReferences(texts.title);
  const [inProse, inNote] = [classifyReferences(texts.prose), classifyReferences(note)];
  // `Revert "Fix #12"` does not fix #12.
  const fixes = deduplicate([...(isRevert ? [] : title.fixes), ...inProse.fixes, ...inNote.fixes]);
  const classified = new Set([...fixes, ...[...picks.prs, ...reverts.prs].map((pr) => `#${pr}`)]);
  const mentions = deduplicate([...title.fixes, ...title.mentions, ...inProse.mentions, ...inNote.mentions]);
  return {
    fixes,
    mentions: mentions.filter((reference) => !classified.has(reference)),
    picks: addImplicitPicks(picks, parts, texts.parsedTitle),
    reverts,
  };
}

/** Extracts the metadata of a title and body. `blocks` is the body without its notes. */
export function extractMetadata(
  parts: MessageParts,
  blocks: Block[],
  noteRanges: NoteRange[],
  context: MessageContext,
  innerCommits: CommitText[],
): Omit<Message, keyof ChangeBody> {
  const { title, batch } = parts;
  const prose = extractAuthorText(blocks);
  const parsedTitle = parseBackportTitle(title);
  const { noteLabels, ...commands } = parseCommands(
    blocks.filter(({ kind }) => kind === 'command').map(({ text }) => text),
  );
  const types = [...noteRanges.map(({ type }) => type), ...noteLabels, CHANGELOG_TRAILER.exec(prose)?.[1] ?? ''];

  const hasActionRequiredLabel = isLabelledActionRequired(prose) || types.some(isActionRequiredType);
  const explicitNote = joinNotes(
    noteLabels.includes('none') ? [...noteRanges, { note: null, noteStatus: 'none' }] : noteRanges,
  );
  const isNoteImplicit = explicitNote.noteStatus === 'missing';
  const { titleNote, notes: commitNotes } = findCommitNotes(
    { subject: parsedTitle.text, blocks },
    parts.isSquash,
    innerCommits,
  );
  // A label such as `Action required:` also announces an internal change.
  if (titleNote && hasActionRequiredLabel && commitNotes.length === 0) commitNotes.push(titleNote);
  const notes = isNoteImplicit ? commitNotes : splitExplicitNotes(noteRanges);
  const note = joinNoteTexts(notes) || explicitNote.note;
  const typedNotes = [...(titleNote ? [titleNote] : []), ...(isNoteImplicit ? notes : [])];
  const statedKinds = [
    ...commands.kinds,
    ...types.flatMap(getKindsForType),
    ...(isNoteImplicit ? [] : notes.flatMap(({ kinds }) => kinds)),
  ];

  // Ignore the title of a revert, which describes its target.
  const effectiveTitle = REVERT_TITLE.test(parsedTitle.text) ? '' : title;
  const summaries = [
    effectiveTitle,
    ...(isNoteImplicit
      ? commitNotes.filter((other) => other !== titleNote).map(({ text }) => text)
      : [explicitNote.note ?? '']),
  ];
  const { security, cves } = detectSecurityFix(summaries, effectiveTitle && prose);
  const attachReferences = (text: string): TextWithReferences => ({ text, references: findReferences(text, context) });
  const texts = { title: attachReferences(maskInlineCode(title)), parsedTitle, prose: attachReferences(prose) };
  return {
    title,
    note,
    noteStatus: note !== null ? 'note' : isNoteImplicit && titleNote ? 'none' : explicitNote.noteStatus,
    // A `/kind` command overrides the type of a subject.
    notes: isNoteImplicit && statedKinds.length > 0 ? notes.map((other) => ({ ...other, kinds: [] })) : notes,
    isNoteImplicit,
    actionRequired:
      hasActionRequiredLabel ||
      [...commitNotes, ...notes].some(({ actionRequired }) => actionRequired) ||
      isLabelledActionRequired(effectiveTitle) ||
      noteRequiresAction(explicitNote.note ?? ''),
    security: security || types.includes('security') || [...typedNotes, ...notes].some((other) => other.security),
    cves,
    documentation: parseDocumentationLinks(blocks),
    sigs: commands.sigs,
    mentionedSigs: findMentionedSigs(prose),
    kinds: deduplicate(statedKinds.length > 0 ? statedKinds : typedNotes.flatMap(({ kinds }) => kinds)),
    areas: deduplicate([...commands.areas, ...typedNotes.flatMap(({ area }) => splitScope(area))]),
    milestone: commands.milestone,
    batch,
    ...extractLinks(parts, texts, attachReferences(maskInlineCode(explicitNote.note ?? ''))),
  };
}
