import { z } from 'zod';
import {
  getAffectedReleases,
  knownIssueSchema,
  toReportedIssue,
  type ReportedIssue,
} from '../history/releases/known-issues.ts';
import { MergebookError } from '../model/errors.ts';
import type { Release } from '../model/release.ts';

export const releaseFrontMatterSchema = z.strictObject({ knownIssues: z.array(knownIssueSchema).default([]) });

export const pageFrontMatterSchema = z.strictObject({
  title: z.string().trim().min(1),
  description: z.string().optional(),
});

export interface HandWrittenFile<FrontMatter> {
  /** The path under `releases/` or `pages/`, without the extension. */
  id: string;
  /** Absolute path. */
  file: string;
  data: FrontMatter;
  /** The MDX after the front matter, trimmed. */
  body: string;
}

/** The front matter of the project's own MDX files, ordered by `id`. */
export interface HandWrittenContent {
  releases: HandWrittenFile<z.infer<typeof releaseFrontMatterSchema>>[];
  pages: HandWrittenFile<z.infer<typeof pageFrontMatterSchema>>[];
}

export interface ResolvedKnownIssue {
  issue: ReportedIssue;
  /** The releases that it affects. */
  tags: string[];
}

/** Throws if an issue affects no release. */
export function resolveKnownIssues(handWritten: HandWrittenContent, releases: Release[]): ResolvedKnownIssue[] {
  const filesByTag = new Map(handWritten.releases.map((file) => [file.id, file]));
  return releases.flatMap((release) => {
    const { file, data } = filesByTag.get(release.tag) ?? {};
    return (data?.knownIssues ?? []).map((issue) => {
      const tags = getAffectedReleases(releases, release, issue).map(({ tag }) => tag);
      if (tags.length > 0) return { issue: toReportedIssue(issue, releases), tags };
      throw new MergebookError(
        `${String(file)}: the known issue "${issue.title}" affects no release. Set "affects" to tags or a range, such as ${release.tag} or ">=1.2.0 <1.2.3", and "fixedIn" to a later release.`,
      );
    });
  });
}
