import { AstroIntegration } from "astro";
import { z } from "zod";
import { a as Cve, i as ChangeBody, o as NoteStatus, r as Change, s as ReleaseSpan, t as Release } from "./shared.js";
import { ElementContent } from "hast";
/** The keys of mergebook.yaml, and those that the command takes as flags. */
declare const optionsSchema: z.ZodObject<{
  $schema: z.ZodOptional<z.ZodString>;
  title: z.ZodOptional<z.ZodString>;
  description: z.ZodOptional<z.ZodString>;
  logo: z.ZodOptional<z.ZodString>;
  accent: z.ZodOptional<z.ZodString>;
  css: z.ZodDefault<z.ZodArray<z.ZodString>>;
  links: z.ZodDefault<z.ZodArray<z.ZodObject<{
    label: z.ZodString;
    url: z.ZodString;
  }, z.core.$strict>>>;
  components: z.ZodDefault<z.ZodObject<{
    Head: z.ZodOptional<z.ZodString>;
    Header: z.ZodOptional<z.ZodString>;
    Footer: z.ZodOptional<z.ZodString>;
    NoteEntry: z.ZodOptional<z.ZodString>;
  }, z.core.$strict>>;
  site: z.ZodOptional<z.ZodString>;
  content: z.ZodDefault<z.ZodString>;
  descriptions: z.ZodDefault<z.ZodBoolean>;
  sources: z.ZodDefault<z.ZodArray<z.ZodString>>;
  maps: z.ZodDefault<z.ZodArray<z.ZodString>>;
  changelogs: z.ZodDefault<z.ZodUnion<readonly [z.ZodBoolean, z.ZodArray<z.ZodString>]>>;
  advisories: z.ZodDefault<z.ZodArray<z.ZodString>>;
  github: z.ZodDefault<z.ZodBoolean>;
  labels: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
  forge: z.ZodDefault<z.ZodObject<{
    type: z.ZodOptional<z.ZodEnum<{
      github: "github";
      gitlab: "gitlab";
      gitea: "gitea";
      bitbucket: "bitbucket";
      "bitbucket-server": "bitbucket-server";
      "azure-devops": "azure-devops";
    }>>;
    url: z.ZodOptional<z.ZodURL>;
  }, z.core.$strict>>;
  tags: z.ZodDefault<z.ZodArray<z.ZodString>>;
  branches: z.ZodDefault<z.ZodArray<z.ZodString>>;
  oldestRelease: z.ZodOptional<z.ZodString>;
  paths: z.ZodDefault<z.ZodArray<z.ZodString>>;
  packages: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>>;
  ignoreAuthors: z.ZodDefault<z.ZodArray<z.ZodString>>;
  infer: z.ZodDefault<z.ZodBoolean>;
  facet: z.ZodDefault<z.ZodObject<{
    singular: z.ZodString;
    plural: z.ZodString;
  }, z.core.$strict>>;
  sigs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
    name: z.ZodOptional<z.ZodString>;
    description: z.ZodOptional<z.ZodString>;
    aliases: z.ZodDefault<z.ZodArray<z.ZodString>>;
    paths: z.ZodDefault<z.ZodArray<z.ZodString>>;
    hidden: z.ZodDefault<z.ZodBoolean>;
  }, z.core.$strict>>>;
  kinds: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
    name: z.ZodOptional<z.ZodString>;
    aliases: z.ZodDefault<z.ZodArray<z.ZodString>>;
  }, z.core.$strict>>>;
  config: z.ZodOptional<z.ZodString>;
  includeUnpushed: z.ZodDefault<z.ZodBoolean>;
  routePrefix: z.ZodDefault<z.ZodString>;
}, z.core.$strict>;
type IntegrationOptions = z.input<typeof optionsSchema>;
type ReadHistoryOptions = Omit<IntegrationOptions, 'routePrefix' | 'components'>;
/** A vulnerability that a map, an OSV file, a changelog or a message names. */
declare const advisorySchema: z.ZodObject<{
  id: z.ZodString;
  aliases: z.ZodArray<z.ZodString>;
  title: z.ZodNullable<z.ZodString>;
  description: z.ZodNullable<z.ZodString>;
  rating: z.ZodNullable<z.ZodString>;
  score: z.ZodNullable<z.ZodNumber>;
  vector: z.ZodNullable<z.ZodString>;
  url: z.ZodNullable<z.ZodString>;
  origin: z.ZodEnum<{
    project: "project";
    dependency: "dependency";
  }>;
  changes: z.ZodArray<z.ZodString>;
  fixedIn: z.ZodArray<z.ZodString>;
  laterFixes: z.ZodArray<z.ZodString>;
}, z.core.$strip>;
type Advisory = z.infer<typeof advisorySchema>;
/** One item that a release announces. A change can have several notes, and a note several changes or none. */
declare const noteSchema: z.ZodObject<{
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
}, z.core.$strip>;
type Note = z.infer<typeof noteSchema>;
/** A note as `Change.notes` stores it. An absent field has the value of the change: use `getOwnNotes` to read it. */
declare const changeNoteSchema: z.ZodObject<{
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
}, z.core.$strip>;
type ChangeNote = z.infer<typeof changeNoteSchema>;
/** What a changelog, or the body of a GitHub release, says about one release. Read it with `getAnnouncement`. */
declare const sectionSchema: z.ZodObject<{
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
}, z.core.$strip>;
type Section = z.infer<typeof sectionSchema>;
declare const ECOSYSTEMS: readonly ["go", "npm", "cargo", "python"];
type Ecosystem = (typeof ECOSYSTEMS)[number];
/** `version` is the requirement as written, or null for code in the same repository. */
type Dependency = [name: string, version: string | null];
/** The dependencies of one package at one commit. An ecosystem is omitted if its dependencies are unknown. */
type DependencySet = Partial<Record<Ecosystem, Dependency[]>>;
/** The dependencies of every release. */
interface DependencyTable {
  /** Distinct sets. */
  sets: DependencySet[];
  /** Indexes into `sets`, by tag. Omits releases without a manifest. */
  setIndexes: Record<string, number>;
}
declare const forgeSchema: z.ZodObject<{
  type: z.ZodEnum<{
    unknown: "unknown";
    github: "github";
    gitlab: "gitlab";
    gitea: "gitea";
    bitbucket: "bitbucket";
    "bitbucket-server": "bitbucket-server";
    "azure-devops": "azure-devops";
  }>;
  url: z.ZodString;
  accounts: z.ZodOptional<z.ZodArray<z.ZodString>>;
}, z.core.$strip>;
type Forge = z.infer<typeof forgeSchema>;
/** A value of a facet: a SIG or a kind. */
declare const facetValueSchema: z.ZodObject<{
  id: z.ZodString;
  name: z.ZodString;
  description: z.ZodNullable<z.ZodString>;
}, z.core.$strip>;
type FacetValue = z.infer<typeof facetValueSchema>;
declare const projectSchema: z.ZodObject<{
  name: z.ZodString;
  description: z.ZodNullable<z.ZodString>;
  forge: z.ZodNullable<z.ZodObject<{
    type: z.ZodEnum<{
      unknown: "unknown";
      github: "github";
      gitlab: "gitlab";
      gitea: "gitea";
      bitbucket: "bitbucket";
      "bitbucket-server": "bitbucket-server";
      "azure-devops": "azure-devops";
    }>;
    url: z.ZodString;
    accounts: z.ZodOptional<z.ZodArray<z.ZodString>>;
  }, z.core.$strip>>;
  facet: z.ZodObject<{
    singular: z.ZodString;
    plural: z.ZodString;
  }, z.core.$strip>;
  packages: z.ZodArray<z.ZodObject<{
    series: z.ZodString;
    name: z.ZodString;
    directory: z.ZodString;
    aliasOf: z.ZodNullable<z.ZodString>;
  }, z.core.$strip>>;
  branches: z.ZodArray<z.ZodString>;
  sigs: z.ZodArray<z.ZodObject<{
    id: z.ZodString;
    name: z.ZodString;
    description: z.ZodNullable<z.ZodString>;
  }, z.core.$strip>>;
  kinds: z.ZodArray<z.ZodObject<{
    id: z.ZodString;
    name: z.ZodString;
    description: z.ZodNullable<z.ZodString>;
  }, z.core.$strip>>;
}, z.core.$strip>;
type Project = z.infer<typeof projectSchema>;
/** What every writer and page works from. */
interface History {
  project: Project;
  /** By series, then by version, lowest first. */
  releases: Release[];
  /** Oldest first. */
  changes: Change[];
  /** The changelogs' sections about work that has no tag yet, merged. */
  unreleasedSection: Section | null;
  /** The project's own vulnerabilities, then those of dependencies. Each group is newest first. */
  advisories: Advisory[];
  /** Absent if no source is a repository. */
  dependencies?: DependencyTable | undefined;
}
interface HistoryWithBodies extends History {
  /** By change id. */
  bodies: Map<string, ChangeBody>;
  /** The id of the change in `changes` that each published commit belongs to, by full hash. */
  changeIdsByCommit: Map<string, string>;
}
/** The fields of a note that a list shows. */
type ListedNote = Omit<Note, 'changes' | 'source' | 'advisoryIds'>;
/** One item of a release, an upgrade or a feed: a note with none, one or several changes. */
interface Entry<C = Change> {
  note: ListedNote;
  changes: C[];
  /** Plain text. It replaces the note if `note.isTitle`, and otherwise follows a note that is only a placeholder. */
  title: string | null;
  /** False for a change that no announced note names. Lists collapse these entries. */
  isAnnounced: boolean;
}
/** The fields of a change that history queries need. The browser loads only these and the displayed fields. */
type LinkedChange = Pick<Change, 'id' | 'noteFrom' | 'originals' | 'backports' | 'possibleEquivalents' | 'hasOwnCommits' | 'undoes' | 'revertedBy' | 'branchOnly' | 'housekeeping' | 'reachableFrom' | 'presentIn'>;
type OrderedRelease = Pick<Release, 'tag' | 'series' | 'line' | 'prerelease' | 'marker' | 'previous' | 'since' | 'aliasOf' | 'date'>;
interface ReleaseLine<R> {
  name: string;
  series: string;
  /**
   * Final releases, or prereleases if the line has no final release. Ascending. Used for "Latest" and "Released in".
   */
  primaryReleases: R[];
  /** All releases except markers, ascending. */
  releases: R[];
}
/** Lookups over all releases and any subset of changes. */
declare class HistoryIndex<C extends LinkedChange = Change, R extends OrderedRelease = Release> {
  readonly releases: R[];
  readonly changes: C[];
  /** Sorted by series, then ascending. Excludes aliases, and lines that have only markers. */
  readonly lines: ReleaseLine<R>[];
  private readonly byId;
  private readonly releaseIndexes;
  private readonly linesBySeries;
  private readonly lineIndexes;
  constructor({ releases, changes }: {
    releases: R[];
    changes: C[];
  });
  change(id: string): C | undefined;
  /** Returns the changes with the given `ids`, skipping unknown ids. */
  getChanges(ids: readonly string[]): C[];
  /** Resolves an alias to its release. Returns undefined for an unknown tag, including a `previous` older than `oldestRelease`. */
  release(tag: string | null): R | undefined;
  /** Returns the index of `release(tag)` in `releases`, or `releases.length` if it is null or unknown. */
  getReleaseIndex(tag: string | null): number;
  /** Returns the lines of `series`, ascending. */
  getSeriesLines(series: string): ReleaseLine<R>[];
  /** Returns the release under a former tag prefix from which `series` continues. */
  getPredecessor(series: string): R | undefined;
  /** Returns the release's line, or the line at `offset` from it in the same series. */
  getLine({ line, series }: R, offset?: number): ReleaseLine<R> | undefined;
  isWithin(tag: string, spans: ReleaseSpan[]): boolean;
  /** Counts the releases in `ordered`, a subsequence of `releases`, that precede `tag`. Uses binary search. */
  countBefore(ordered: R[], tag: string | null): number;
  /** Returns the first release in `ordered` that contains the change, and the release after the last one that does. */
  findPresenceRange(ordered: R[], { presentIn }: C): {
    first: R | undefined;
    after: R | undefined;
  };
  /** Whether the change or one of its backports is reachable from `tag` and not reverted there. */
  has(tag: string, change: Pick<C, 'presentIn'>): boolean;
  /** Whether the change itself, ignoring backports, is reachable from `tag`. */
  reaches(tag: string, change: C): boolean;
  /** Whether the change itself has a merge that is reachable from `to` and not from `from`. */
  isNew(change: C, from: string, to: string): boolean;
  /** Returns the possible equivalents of `change` that `tag` has. */
  findPossibleEquivalents(tag: string, change: C): C[];
  /** Returns `change` followed by its backports. */
  getChangeWithBackports(change: C): C[];
}
interface SiteLinks {
  /** Returns the URL of the page for `pr`, or null if the site has none. */
  changeUrl(pr: number): string | null;
}
declare const knownIssueSchema: z.ZodObject<{
  title: z.ZodString;
  description: z.ZodOptional<z.ZodString>;
  affects: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
  fixedIn: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
type KnownIssue = z.infer<typeof knownIssueSchema>;
/** `fixedIn` is an existing tag. A fix in a release that does not exist yet is in `plannedFor`. */
type ReportedIssue = KnownIssue & {
  plannedFor?: string | undefined;
};
declare const releaseFrontMatterSchema: z.ZodObject<{
  knownIssues: z.ZodDefault<z.ZodArray<z.ZodObject<{
    title: z.ZodString;
    description: z.ZodOptional<z.ZodString>;
    affects: z.ZodOptional<z.ZodPreprocess<z.ZodArray<z.ZodString>, unknown>>;
    fixedIn: z.ZodOptional<z.ZodString>;
  }, z.core.$strict>>>;
}, z.core.$strict>;
declare const pageFrontMatterSchema: z.ZodObject<{
  title: z.ZodString;
  description: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
interface HandWrittenFile<FrontMatter> {
  /** The path under `releases/` or `pages/`, without the extension. */
  id: string;
  /** Absolute path. */
  file: string;
  data: FrontMatter;
  /** The MDX after the front matter, trimmed. */
  body: string;
}
/** The front matter of the project's own MDX files, ordered by `id`. */
interface HandWrittenContent {
  releases: HandWrittenFile<z.infer<typeof releaseFrontMatterSchema>>[];
  pages: HandWrittenFile<z.infer<typeof pageFrontMatterSchema>>[];
}
interface ResolvedKnownIssue {
  issue: ReportedIssue;
  /** The releases that it affects. */
  tags: string[];
}
declare const configSchema: z.ZodObject<{
  $schema: z.ZodOptional<z.ZodString>;
  title: z.ZodOptional<z.ZodString>;
  description: z.ZodOptional<z.ZodString>;
  logo: z.ZodOptional<z.ZodString>;
  accent: z.ZodOptional<z.ZodString>;
  css: z.ZodDefault<z.ZodArray<z.ZodString>>;
  links: z.ZodDefault<z.ZodArray<z.ZodObject<{
    label: z.ZodString;
    url: z.ZodString;
  }, z.core.$strict>>>;
  components: z.ZodDefault<z.ZodObject<{
    Head: z.ZodOptional<z.ZodString>;
    Header: z.ZodOptional<z.ZodString>;
    Footer: z.ZodOptional<z.ZodString>;
    NoteEntry: z.ZodOptional<z.ZodString>;
  }, z.core.$strict>>;
  site: z.ZodOptional<z.ZodString>;
  content: z.ZodDefault<z.ZodString>;
  descriptions: z.ZodDefault<z.ZodBoolean>;
  sources: z.ZodDefault<z.ZodArray<z.ZodString>>;
  maps: z.ZodDefault<z.ZodArray<z.ZodString>>;
  changelogs: z.ZodDefault<z.ZodUnion<readonly [z.ZodBoolean, z.ZodArray<z.ZodString>]>>;
  advisories: z.ZodDefault<z.ZodArray<z.ZodString>>;
  github: z.ZodDefault<z.ZodBoolean>;
  labels: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodString>>;
  forge: z.ZodDefault<z.ZodObject<{
    type: z.ZodOptional<z.ZodEnum<{
      github: "github";
      gitlab: "gitlab";
      gitea: "gitea";
      bitbucket: "bitbucket";
      "bitbucket-server": "bitbucket-server";
      "azure-devops": "azure-devops";
    }>>;
    url: z.ZodOptional<z.ZodURL>;
  }, z.core.$strict>>;
  tags: z.ZodDefault<z.ZodArray<z.ZodString>>;
  branches: z.ZodDefault<z.ZodArray<z.ZodString>>;
  oldestRelease: z.ZodOptional<z.ZodString>;
  paths: z.ZodDefault<z.ZodArray<z.ZodString>>;
  packages: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>>;
  ignoreAuthors: z.ZodDefault<z.ZodArray<z.ZodString>>;
  infer: z.ZodDefault<z.ZodBoolean>;
  facet: z.ZodDefault<z.ZodObject<{
    singular: z.ZodString;
    plural: z.ZodString;
  }, z.core.$strict>>;
  sigs: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
    name: z.ZodOptional<z.ZodString>;
    description: z.ZodOptional<z.ZodString>;
    aliases: z.ZodDefault<z.ZodArray<z.ZodString>>;
    paths: z.ZodDefault<z.ZodArray<z.ZodString>>;
    hidden: z.ZodDefault<z.ZodBoolean>;
  }, z.core.$strict>>>;
  kinds: z.ZodDefault<z.ZodRecord<z.ZodString, z.ZodObject<{
    name: z.ZodOptional<z.ZodString>;
    aliases: z.ZodDefault<z.ZodArray<z.ZodString>>;
  }, z.core.$strict>>>;
}, z.core.$strict>;
/** The configuration with the flags applied. Its paths to files and directories are absolute, and `site` ends in `/`. */
type Config = z.infer<typeof configSchema> & {
  /** Absolute path of the configuration file that was read. Absent if there is none. */
  configFile?: string;
  /** Absolute paths of further configuration files, which contributed only their `maps`. */
  otherConfigFiles?: string[];
};
/** What the routes need from the configuration and from the Astro project. Serializable as JSON. */
interface SiteSettings extends Pick<Config, 'css' | 'links'> {
  /** Astro's `base` followed by `routePrefix`, with a slash at each end. */
  base: string;
  /** Null if the site's URL is unknown. */
  origin: string | null;
  accent: string | null;
  /** Absolute path, as are the entries of `css` and the next three fields. */
  logo: string | null;
  historyFile: string;
  mergesDirectory: string;
  searchScriptsFile: string;
  /** Changes when the dev server regenerates `historyFile`. */
  revision: number;
  /** `batch`: Astro renders one change page with placeholders, from which a build hook writes all of them. */
  changePageMode: 'batch' | 'route' | 'dev';
  /** The language of the host's Pagefind index, if release pages belong in one. */
  hostSearchLanguage: string | null;
}
/** Builds every URL inside the site. Each is absolute, under the base path. */
declare class SiteUrls {
  /** With a slash at each end. */
  readonly base: string;
  readonly releaseSlug: (tag: string) => string;
  readonly sigSlug: (id: string) => string;
  constructor(base: string, { tags, sigs }: {
    tags: string[];
    sigs: string[];
  });
  /** `path` has no leading slash and is not yet encoded: `search/`. */
  to(path: string): string;
  change({ id, pr }: Pick<Change, 'id' | 'pr'>): string;
  /** Exists only for a change whose own page is truncated. */
  wholeChange(change: Pick<Change, 'id' | 'pr'>): string;
  release(tag: string): string;
  sig(id: string): string;
  /** A hand-written page, by its path under pages/. */
  page(id: string): string;
  /** A null `tag` means the unreleased changes. */
  audit(tag: string | null): string;
  feed(name: 'releases' | 'urgent'): string;
  lineFeed(line: string): string;
  sigFeed(id: string): string;
  /** The rest parameter with which a route under `directory` generates `url`. */
  toRestParameter(directory: string, url: string): string | undefined;
  compare(from: string, to: string): string;
  search(parameters: Record<string, string>): string;
}
/** The part of a site that depends only on the history and the base path. */
interface SiteHistory extends Pick<History, 'project' | 'advisories' | 'unreleasedSection' | 'dependencies'> {
  index: HistoryIndex;
  urls: SiteUrls;
  links: SiteLinks;
  /** Compiles untrusted Markdown, with `#123` linked to the change's page. */
  compileText: (markdown: string) => ElementContent[];
  /** Compiles untrusted Markdown to safe HTML, once for each text. */
  getNoteHtml: (text: string) => string;
}
/** The data behind every page. Routes pass it to components as the `site` prop. */
interface Site extends SiteHistory {
  settings: SiteSettings;
  handWritten: HandWrittenContent;
  knownIssues: ResolvedKnownIssue[];
}
/** Text that is HTML already, and is not escaped again. */
declare class Markup {
  readonly html: string;
  constructor(html: string);
}
/** Strings are escaped, lists are joined, and `false`, `null` and `undefined` are left out. */
type Content = Markup | string | number | false | null | undefined | readonly Content[];
/** Passed to `Head`, `Header` and `Footer`. */
interface LayoutProps {
  site: Site;
  /** Without the project's name. Null for the home page. */
  title: string | null;
  description?: string | undefined;
  /** The canonical URL's path. Null for a page that search engines should not index. */
  url: string | null;
}
/** Passed to `NoteEntry`, which renders one `<li>`. */
interface NoteEntryProps extends Entry {
  site: Site;
  /** The end of the credits line, such as "already in v1.2.3". */
  remark: Content;
  /** The `id` that the `<li>` must have, so that links to the note work. */
  anchor: string | undefined;
}
/** An expected failure. The message names the cause and the fix, and is shown without a stack trace. */
export declare class MergebookError extends Error {
  readonly exitStatus: number;
}
/** The Astro integration. It reads the repository's history and injects the routes that show it. */
export default function mergebook(options?: IntegrationOptions): AstroIntegration;
/** Reads a history as `mergebook build` does. Relative paths start from the current directory. */
export declare function readHistory(options?: ReadHistoryOptions): Promise<HistoryWithBodies>;
export type { Advisory, Change, ChangeBody, ChangeNote, Cve, FacetValue, Forge, History, HistoryWithBodies, IntegrationOptions, LayoutProps, Note, NoteEntryProps, NoteStatus, Project, ReadHistoryOptions, Release, Section };