import { z } from "zod";
/** `none`: the change says that it needs no note. `missing`: it says nothing. */
declare const noteStatusSchema: z.ZodEnum<{
  note: "note";
  none: "none";
  missing: "missing";
}>;
type NoteStatus = z.infer<typeof noteStatusSchema>;
/** A message gives only the id; the rest comes from a map. */
declare const cveSchema: z.ZodObject<{
  id: z.ZodString;
  title: z.ZodOptional<z.ZodString>;
  description: z.ZodOptional<z.ZodString>;
  vector: z.ZodOptional<z.ZodString>;
  score: z.ZodOptional<z.ZodNumber>;
  rating: z.ZodOptional<z.ZodString>;
  issue: z.ZodOptional<z.ZodString>;
  linkedPRs: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
}, z.core.$strip>;
type Cve = z.infer<typeof cveSchema>;
/** A run of `History.releases`: from the first tag up to, and without, the second. `null` runs to the end. */
declare const releaseSpanSchema: z.ZodTuple<[z.ZodString, z.ZodNullable<z.ZodString>], null>;
type ReleaseSpan = z.infer<typeof releaseSpanSchema>;
/** Everything about a change but its long texts. It is the front matter of the change's MDX file. */
declare const changeSchema: z.ZodObject<{
  id: z.ZodString;
  pr: z.ZodNullable<z.ZodNumber>;
  commit: z.ZodNullable<z.ZodString>;
  title: z.ZodString;
  author: z.ZodNullable<z.ZodString>;
  authorIsLogin: z.ZodBoolean;
  coAuthors: z.ZodArray<z.ZodObject<{
    author: z.ZodString;
    authorIsLogin: z.ZodBoolean;
  }, z.core.$strip>>;
  date: z.ZodNullable<z.ZodString>;
  note: z.ZodNullable<z.ZodString>;
  noteStatus: z.ZodEnum<{
    note: "note";
    none: "none";
    missing: "missing";
  }>;
  notes: z.ZodArray<z.ZodObject<{
    text: z.ZodOptional<z.ZodString>;
    kinds: z.ZodOptional<z.ZodArray<z.ZodString>>;
    area: z.ZodOptional<z.ZodNullable<z.ZodString>>;
    actionRequired: z.ZodOptional<z.ZodBoolean>;
    security: z.ZodOptional<z.ZodBoolean>;
    source: z.ZodEnum<{
      map: "map";
      "notes-json": "notes-json";
      changelog: "changelog";
      fragment: "fragment";
      github: "github";
      message: "message";
    }>;
  }, z.core.$strip>>;
  noteFrom: z.ZodArray<z.ZodString>;
  doNotPublish: z.ZodBoolean;
  actionRequired: z.ZodBoolean;
  security: z.ZodBoolean;
  cves: z.ZodArray<z.ZodObject<{
    id: z.ZodString;
    title: z.ZodOptional<z.ZodString>;
    description: z.ZodOptional<z.ZodString>;
    vector: z.ZodOptional<z.ZodString>;
    score: z.ZodOptional<z.ZodNumber>;
    rating: z.ZodOptional<z.ZodString>;
    issue: z.ZodOptional<z.ZodString>;
    linkedPRs: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
  }, z.core.$strip>>;
  documentation: z.ZodArray<z.ZodObject<{
    url: z.ZodString;
    description: z.ZodString;
    type: z.ZodEnum<{
      KEP: "KEP";
      official: "official";
      external: "external";
    }>;
  }, z.core.$strip>>;
  milestone: z.ZodNullable<z.ZodString>;
  sigs: z.ZodArray<z.ZodString>;
  sigSource: z.ZodNullable<z.ZodEnum<{
    stated: "stated";
    owners: "owners";
    inferred: "inferred";
  }>>;
  sigReason: z.ZodNullable<z.ZodString>;
  kinds: z.ZodArray<z.ZodString>;
  kindSource: z.ZodNullable<z.ZodEnum<{
    stated: "stated";
    inferred: "inferred";
  }>>;
  kindReason: z.ZodNullable<z.ZodString>;
  areas: z.ZodArray<z.ZodString>;
  backportOf: z.ZodArray<z.ZodNumber>;
  reverts: z.ZodArray<z.ZodNumber>;
  batch: z.ZodArray<z.ZodNumber>;
  fixes: z.ZodArray<z.ZodString>;
  mentions: z.ZodArray<z.ZodString>;
  originals: z.ZodArray<z.ZodString>;
  backports: z.ZodArray<z.ZodString>;
  possibleEquivalents: z.ZodArray<z.ZodString>;
  hasOwnCommits: z.ZodBoolean;
  undoes: z.ZodArray<z.ZodString>;
  revertedBy: z.ZodArray<z.ZodString>;
  reverted: z.ZodBoolean;
  branchOnly: z.ZodBoolean;
  housekeeping: z.ZodBoolean;
  placed: z.ZodBoolean;
  unreleasedOn: z.ZodArray<z.ZodString>;
  reachableFrom: z.ZodArray<z.ZodArray<z.ZodTuple<[z.ZodString, z.ZodNullable<z.ZodString>], null>>>;
  presentIn: z.ZodArray<z.ZodTuple<[z.ZodString, z.ZodNullable<z.ZodString>], null>>;
}, z.core.$strip>;
type Change = z.infer<typeof changeSchema>;
/** A change's long texts, in untrusted Markdown. They are the body of its MDX file. */
interface ChangeBody {
  description: string;
  /** Text that follows a merge in a dump, and may belong to other commits. */
  unattributed: string;
  /** The message was over the size limit, so `description` is its beginning, to be shown as plain text. */
  shortened: boolean;
}
declare const releaseSchema: z.ZodObject<{
  tag: z.ZodString;
  series: z.ZodString;
  line: z.ZodString;
  prerelease: z.ZodBoolean;
  marker: z.ZodBoolean;
  previous: z.ZodNullable<z.ZodString>;
  since: z.ZodNullable<z.ZodString>;
  aliasOf: z.ZodNullable<z.ZodString>;
  commit: z.ZodNullable<z.ZodString>;
  date: z.ZodNullable<z.ZodString>;
  changes: z.ZodArray<z.ZodString>;
  section: z.ZodNullable<z.ZodObject<{
    source: z.ZodEnum<{
      changelog: "changelog";
      github: "github";
    }>;
    path: z.ZodNullable<z.ZodString>;
    introduction: z.ZodString;
    pointsElsewhere: z.ZodBoolean;
    isProvisional: z.ZodOptional<z.ZodBoolean>;
    notes: z.ZodArray<z.ZodObject<{
      id: z.ZodString;
      text: z.ZodString;
      isTitle: z.ZodBoolean;
      changes: z.ZodArray<z.ZodString>;
      source: z.ZodEnum<{
        map: "map";
        "notes-json": "notes-json";
        changelog: "changelog";
        fragment: "fragment";
        github: "github";
        message: "message";
      }>;
      kinds: z.ZodArray<z.ZodString>;
      area: z.ZodNullable<z.ZodString>;
      sigs: z.ZodArray<z.ZodString>;
      authors: z.ZodArray<z.ZodString>;
      references: z.ZodArray<z.ZodString>;
      actionRequired: z.ZodBoolean;
      security: z.ZodBoolean;
      advisoryIds: z.ZodArray<z.ZodString>;
    }, z.core.$strip>>;
  }, z.core.$strip>>;
}, z.core.$strip>;
type Release = z.infer<typeof releaseSchema>;
export { Cve as a, changeSchema as c, ChangeBody as i, releaseSchema as n, NoteStatus as o, Change as r, ReleaseSpan as s, Release as t };