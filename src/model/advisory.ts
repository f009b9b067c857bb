import { z } from 'zod';

/** A vulnerability that a map, an OSV file, a changelog or a message names. */
export const advisorySchema = z.object({
  /** The CVE id if there is one, otherwise another id, such as `GHSA-xxxx-xxxx-xxxx`. */
  id: z.string(),
  /** Its other ids. */
  aliases: z.array(z.string()),
  /** One line of untrusted Markdown. */
  title: z.string().nullable(),
  /** Untrusted Markdown. */
  description: z.string().nullable(),
  /** Capitalised: `High`. */
  rating: z.string().nullable(),
  /** The CVSS score and vector. */
  score: z.number().nullable(),
  vector: z.string().nullable(),
  /** The HTTP(S) URL of its tracking issue or its published advisory. */
  url: z.string().nullable(),
  /** `dependency`: the vulnerability is in a dependency that the project updated. */
  origin: z.enum(['project', 'dependency']),
  /** Ids of the changes that fix it, oldest first, with backports folded into their originals. May be empty. */
  changes: z.array(z.string()),
  /** The tag of the first fix on each line, ascending. Omits the lines that only inherit the fix. */
  fixedIn: z.array(z.string()),
  /** The tags of further fixes on those lines or on later ones, ascending. */
  laterFixes: z.array(z.string()),
});
export type Advisory = z.infer<typeof advisorySchema>;
