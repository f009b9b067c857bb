import type { Change } from '../model/change.ts';
import type { Project } from '../model/project.ts';
import { createSlugger } from './slug.ts';

const BUILT_IN =
  /^(?:(?:pr|change|releases|sigs|compare|search|security|audit|feeds|data|search-index)(?:\/|$)|(?:index|404)$)/i;

/** Whether a hand-written page at this path would replace a generated one. */
export const isBuiltInPath = (path: string): boolean => BUILT_IN.test(path);

export const getPageSlug = createSlugger([], { nested: true });

/** The URL of page number `page`, counted from 1, of the list whose first page is at `first`. */
export const getPageUrl = (first: string, page: number): string => (page === 1 ? first : `${first}${page}/`);

/** Builds every URL inside the site. Each is absolute, under the base path. */
export class SiteUrls {
  /** With a slash at each end. */
  readonly base: string;
  readonly releaseSlug: (tag: string) => string;
  readonly sigSlug: (id: string) => string;

  constructor(base: string, { tags, sigs }: { tags: string[]; sigs: string[] }) {
    this.base = base.replace(/\/?$/, '/');
    this.releaseSlug = createSlugger(tags, { nested: true });
    this.sigSlug = createSlugger(sigs, { nested: false });
  }

  /** `path` has no leading slash and is not yet encoded: `search/`. */
  to(path: string): string {
    return this.base + encodeURI(path);
  }

  change({ id, pr }: Pick<Change, 'id' | 'pr'>): string {
    return `${this.base}${pr === null ? 'change' : 'pr'}/${id}/`;
  }

  /** Exists only for a change whose own page is truncated. */
  wholeChange(change: Pick<Change, 'id' | 'pr'>): string {
    return `${this.change(change)}whole/`;
  }

  release(tag: string): string {
    return this.to(`releases/${this.releaseSlug(tag)}/`);
  }

  sig(id: string): string {
    return this.to(`sigs/${this.sigSlug(id)}/`);
  }

  /** A hand-written page, by its path under pages/. */
  page(id: string): string {
    return this.to(`${getPageSlug(id)}/`);
  }

  /** A null `tag` means the unreleased changes. */
  audit(tag: string | null): string {
    return this.to(`audit/${tag === null ? 'unreleased' : this.releaseSlug(tag)}/`);
  }

  feed(name: 'releases' | 'urgent'): string {
    return this.to(`feeds/${name}.xml`);
  }

  lineFeed(line: string): string {
    // The lines `App@1.0` and `app@1.0` must not share a file.
    const slug = createSlugger([...new Set([line, line.toLowerCase()])], { nested: true });
    return this.to(`feeds/lines/${slug(line)}.xml`);
  }

  sigFeed(id: string): string {
    return this.to(`feeds/sigs/${this.sigSlug(id)}.xml`);
  }

  /** The rest parameter with which a route under `directory` generates `url`. */
  toRestParameter(directory: string, url: string): string | undefined {
    return decodeURI(url.slice(this.to(directory).length)).replace(/\/$/, '') || undefined;
  }

  compare(from: string, to: string): string {
    return `${this.base}compare/?${new URLSearchParams({ from, to }).toString()}`;
  }

  search(parameters: Record<string, string>): string {
    return `${this.base}search/?${new URLSearchParams(parameters).toString()}`;
  }
}

export const createSiteUrls = (
  base: string,
  { releases, project }: { releases: { tag: string }[]; project: Pick<Project, 'sigs'> },
): SiteUrls => new SiteUrls(base, { tags: releases.map(({ tag }) => tag), sigs: project.sigs.map(({ id }) => id) });
