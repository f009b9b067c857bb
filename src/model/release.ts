import { z } from 'zod';
import { sectionSchema } from './note.ts';

export const releaseSchema = z.object({
  tag: z.string(),
  /** What stands before the version: `''` for `v1.2.3` and `1.2.3`, `pkg@` for `pkg@1.2.3`. */
  series: z.string(),
  /** The series with the major and minor version: `1.11`, `pkg@1.2`. */
  line: z.string(),
  prerelease: z.boolean(),
  /** A prerelease without changes of substance, which only marks where work on a version began. */
  marker: z.boolean(),
  previous: z.string().nullable(),
  /** The highest lower release that existed when this one was tagged. The announcement starts there. */
  since: z.string().nullable(),
  /** The tag under which this release is shown, if this tag is only another name for it. */
  aliasOf: z.string().nullable(),
  commit: z.string().nullable(),
  /** ISO 8601 in UTC. */
  date: z.string().nullable(),
  /** The ids of what is reachable from the tag and not from `previous`, oldest first. */
  changes: z.array(z.string()),
  /** Its section in a changelog, or its body on GitHub. */
  section: sectionSchema.nullable(),
});
export type Release = z.infer<typeof releaseSchema>;
