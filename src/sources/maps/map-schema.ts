import { z } from 'zod';
import { documentationFields, noteFields, prNumberSchema } from '../note-fields.ts';

const text = z.string().nullish();

const releaseNoteSchema = z.strictObject({
  ...noteFields,
  documentation: z.array(z.strictObject(documentationFields)).nullish(),
});

export const cveSchema = z.strictObject({
  id: z.string().trim().min(1),
  title: text,
  description: text,
  vector: text,
  score: z.number().min(0).max(10).nullish(),
  rating: text,
  issue: z.union([z.string(), prNumberSchema.transform((number) => `#${number}`)]).nullish(),
  linkedPRs: z.array(prNumberSchema).nullish(),
  published: text,
  calclink: text,
});

/** Strict, so that `prepareMap` can tell harmless unknown keys from a mistyped `do_not_publish`. */
export const mapSchema = z.strictObject({
  /** Required unless `commit` names the change. */
  pr: prNumberSchema.optional(),
  commit: text,
  pr_body: text,
  releasenote: releaseNoteSchema.nullish(),
  'release-note': releaseNoteSchema.nullish(),
  // The format lets other tools keep their own data here.
  datafields: z.looseObject({ cve: cveSchema.nullish() }).nullish(),
});
export type ReleaseNoteMap = z.infer<typeof mapSchema>;
