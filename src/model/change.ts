import { z } from 'zod';
import { changeNoteSchema } from './note.ts';

/** `none`: the change says that it needs no note. `missing`: it says nothing. */
export const noteStatusSchema = z.enum(['note', 'none', 'missing']);
export type NoteStatus = z.infer<typeof noteStatusSchema>;

export const documentationSchema = z.object({
  url: z.string(),
  description: z.string(),
  type: z.enum(['KEP', 'official', 'external']),
});
export type Documentation = z.infer<typeof documentationSchema>;

/** A message gives only the id; the rest comes from a map. */
export const cveSchema = z.object({
  id: z.string(),
  title: z.string().optional(),
  description: z.string().optional(),
  vector: z.string().optional(),
  score: z.number().optional(),
  rating: z.string().optional(),
  issue: z.string().optional(),
  linkedPRs: z.array(z.number()).optional(),
});
export type Cve = z.infer<typeof cveSchema>;

/** A run of `History.releases`: from the first tag up to, and without, the second. `null` runs to the end. */
export const releaseSpanSchema = z.tuple([z.string(), z.string().nullable()]);
export type ReleaseSpan = z.infer<typeof releaseSpanSchema>;

const ids = z.array(z.string());
const prNumbers = z.array(z.number());

/** Everything about a change but its long texts. It is the front matter of the change's MDX file. */
export const changeSchema = z.object({
  /** The PR number, else a prefix of the commit's hash or of a hash of the message. Safe in paths and URLs. */
  id: z.string(),
  pr: z.number().nullable(),
  commit: z.string().nullable(),
  /** Plain text. */
  title: z.string(),
  author: z.string().nullable(),
  /** Whether `author` is an account on the forge, and not a name from a commit. */
  authorIsLogin: z.boolean(),
  /** The other people whom its commits credit. */
  coAuthors: z.array(z.object({ author: z.string(), authorIsLogin: z.boolean() })),
  /** When it first landed, as ISO 8601 in UTC. */
  date: z.string().nullable(),

  /** Its own note, as written, in Markdown. Null unless `noteStatus` is `note`. */
  note: z.string().nullable(),
  noteStatus: noteStatusSchema,
  /** The separate notes that `note` consists of, each with its source. Empty if `note` is null. */
  notes: z.array(changeNoteSchema),
  /** The changes whose notes stand for this one: itself, else its originals, else its backport. Empty without any. */
  noteFrom: ids,
  /** An editor withheld the note. */
  doNotPublish: z.boolean(),
  actionRequired: z.boolean(),
  security: z.boolean(),
  cves: z.array(cveSchema),
  documentation: z.array(documentationSchema),
  milestone: z.string().nullable(),

  sigs: z.array(z.string()),
  sigSource: z.enum(['stated', 'owners', 'inferred']).nullable(),
  /** Why, for what was not stated: "most changed files are under pkg/kubelet". */
  sigReason: z.string().nullable(),
  kinds: z.array(z.string()),
  kindSource: z.enum(['stated', 'inferred']).nullable(),
  kindReason: z.string().nullable(),
  areas: z.array(z.string()),

  backportOf: prNumbers,
  reverts: prNumbers,
  batch: prNumbers,
  /** Issues that it closes: `#49480`, `kubernetes/kops#2693`. */
  fixes: z.array(z.string()),
  /** Issues and PRs that it only mentions, in the same form. */
  mentions: z.array(z.string()),

  /** The changes that it picks. Unlike `backportOf`, these are ids, and each has a page. */
  originals: ids,
  /** The changes that pick it. */
  backports: ids,
  /** Changes on other branches that resemble it or share only some of its commits. Symmetric. */
  possibleEquivalents: ids,
  /** A backport that also has work of its own, which none of its originals has. */
  hasOwnCommits: z.boolean(),
  /** The changes that it reverts. */
  undoes: ids,
  revertedBy: ids,
  /** No branch that it landed on still has it. */
  reverted: z.boolean(),
  /** Neither it nor a backport of it is on the default branch. */
  branchOnly: z.boolean(),
  /** A version bump or a changelog edit. */
  housekeeping: z.boolean(),

  /** False where the source cannot tell whether it was released, as with a message dump. */
  placed: z.boolean(),
  /** The active branches on which it awaits its first release, the default branch first. */
  unreleasedOn: z.array(z.string()),
  /** For each time that this very change was merged, the tags of its packages from which that is reachable. */
  reachableFrom: z.array(z.array(releaseSpanSchema)),
  /** The tags that have it: it or a backport of it is reachable, and not reverted there. */
  presentIn: z.array(releaseSpanSchema),
});
export type Change = z.infer<typeof changeSchema>;

/** A change's long texts, in untrusted Markdown. They are the body of its MDX file. */
export interface ChangeBody {
  description: string;
  /** Text that follows a merge in a dump, and may belong to other commits. */
  unattributed: string;
  /** The message was over the size limit, so `description` is its beginning, to be shown as plain text. */
  shortened: boolean;
}
