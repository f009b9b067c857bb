import { z } from 'zod';

/** Where the wording of a note comes from, in descending precedence. */
export const noteSourceSchema = z.enum(['map', 'notes-json', 'changelog', 'fragment', 'github', 'message']);
export type NoteSource = z.infer<typeof noteSourceSchema>;

/** One item that a release announces. A change can have several notes, and a note several changes or none. */
export const noteSchema = z.object({
  /**
   * Stable from build to build, safe in URLs and as an HTML id, and unique within a release. Releases that announce
   * the same note, such as a prerelease and its final, may share it.
   */
  id: z.string(),
  /** Untrusted Markdown without credits, with secrets redacted. May have several paragraphs, code and lists. */
  text: z.string(),
  /** `text` is the escaped title of a change that has no note. */
  isTitle: z.boolean(),
  /** Change ids: none, one or several. Where a release has a backport, this may be the backport or its original. */
  changes: z.array(z.string()),
  source: noteSourceSchema,
  /** Ids in `Project.kinds`. */
  kinds: z.array(z.string()),
  /** The scope, area or package. A prefix such as `**css:**` also stays in `text`. */
  area: z.string().nullable(),
  /** Ids in `Project.sigs`: those that the note states, otherwise those of its changes. */
  sigs: z.array(z.string()),
  /** The credits of the note itself: `@login` or a name. If empty, the authors are those of its changes. */
  authors: z.array(z.string()),
  /** The numbers (`#123`) and commit hashes that the note cites and that are not among its `changes`. */
  references: z.array(z.string()),
  actionRequired: z.boolean(),
  security: z.boolean(),
  /** Ids in `History.advisories`. */
  advisoryIds: z.array(z.string()),
});
export type Note = z.infer<typeof noteSchema>;

/** A note as `Change.notes` stores it. An absent field has the value of the change: use `getOwnNotes` to read it. */
export const changeNoteSchema = noteSchema
  .pick({ text: true, kinds: true, area: true, actionRequired: true, security: true })
  .partial()
  .extend({ source: noteSourceSchema });
export type ChangeNote = z.infer<typeof changeNoteSchema>;

/** What a changelog, or the body of a GitHub release, says about one release. Read it with `getAnnouncement`. */
export const sectionSchema = z.object({
  source: noteSourceSchema.extract(['changelog', 'github']),
  /** The changelog's path in the repository. Null if `source` is `github`. */
  path: z.string().nullable(),
  /** The section's prose as untrusted Markdown, or an empty string. */
  introduction: z.string(),
  /** The section only refers to another document, so it does not replace the notes of the release's changes. */
  pointsElsewhere: z.boolean(),
  /** A draft took the section from under "Unreleased", so the notes of other changes are added to it. */
  isProvisional: z.boolean().optional(),
  /** In the order of the source. */
  notes: z.array(noteSchema),
});
export type Section = z.infer<typeof sectionSchema>;
