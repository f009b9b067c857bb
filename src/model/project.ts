import { z } from 'zod';

export const forgeTypeSchema = z.enum(['github', 'gitlab', 'gitea', 'bitbucket', 'bitbucket-server', 'azure-devops']);

export const forgeSchema = z.object({
  /** An `unknown` forge gets no links below its home page. */
  type: z.enum([...forgeTypeSchema.options, 'unknown']),
  /** The repository's home page, without credentials or a closing slash. */
  url: z.string(),
  /** The logins that the history credits, in lower case. Only these `@mentions` become links. */
  accounts: z.array(z.string()).optional(),
});
export type Forge = z.infer<typeof forgeSchema>;

/** For outputs that render no Markdown, where `accounts` would only add size. */
export const omitAccounts = (forge: Forge | null): Forge | null => forge && { type: forge.type, url: forge.url };

/** A value of a facet: a SIG or a kind. */
export const facetValueSchema = z.object({ id: z.string(), name: z.string(), description: z.string().nullable() });
export type FacetValue = z.infer<typeof facetValueSchema>;

/** What one series of tags versions. */
export const packageSchema = z.object({
  /** Equals `Release.series`. */
  series: z.string(),
  name: z.string(),
  /** Relative to the repository's root, without a trailing slash. `''` for the whole repository. */
  directory: z.string(),
  /** The main series, if this series only repeats its releases. */
  aliasOf: z.string().nullable(),
});
export type Package = z.infer<typeof packageSchema>;

export const projectSchema = z.object({
  name: z.string(),
  description: z.string().nullable(),
  forge: forgeSchema.nullable(),
  /** What this project calls a SIG. */
  facet: z.object({ singular: z.string(), plural: z.string() }),
  /** One per series, the main package first. */
  packages: z.array(packageSchema),
  /** The default branch, then the active release branches by descending version. */
  branches: z.array(z.string()),
  /** The SIGs that have a change, by name. */
  sigs: z.array(facetValueSchema),
  /** The kinds that have a change, in the order of a release page. */
  kinds: z.array(facetValueSchema),
});
export type Project = z.infer<typeof projectSchema>;
