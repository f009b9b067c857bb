import { z } from 'zod';

const text = z.string().optional();

/** A dependency in the syntax that Cargo and Poetry share: a version, or a table. */
export const requirementSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { version: value } : value),
  z.object({
    version: text,
    package: text,
    path: text,
    git: text,
    url: text,
    rev: text,
    tag: text,
    branch: text,
    workspace: z.boolean().optional(),
  }),
);
export type Requirement = z.infer<typeof requirementSchema>;

/** Returns null for a path without a version. */
export function formatRequirement({ version, path, git, url, rev, tag, branch }: Requirement): string | null {
  if (git !== undefined) return [git, rev ?? tag ?? branch].filter(Boolean).join('#');
  return version ?? url ?? (path === undefined ? '*' : null);
}
