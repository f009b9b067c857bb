import type { Cve, Documentation } from '../model/change.ts';
import type { Person } from './git/mailmap.ts';
import type { NoteSource } from '../model/note.ts';

/** Weakest first: where two records of one change disagree, the later origin wins. */
export const ORIGINS = ['dump', 'git', 'github', 'fragment', 'changelog', 'notes-json', 'map'] as const;
export type Origin = (typeof ORIGINS)[number];

/** Whether `origin` takes precedence over `other`. Undefined stands for the commit message. */
export const isStrongerOrigin = (origin: Origin = 'git', other: Origin = 'git'): boolean =>
  ORIGINS.indexOf(origin) > ORIGINS.indexOf(other);

export const getNoteSource = (origin: Origin): NoteSource =>
  origin === 'dump' || origin === 'git' ? 'message' : origin;

/** What a source says outright, with no message to read it from. */
export interface ExplicitFields {
  /** As written. It may be NONE. */
  note?: string;
  sigs?: string[];
  kinds?: string[];
  areas?: string[];
  documentation?: Documentation[];
  actionRequired?: boolean;
  doNotPublish?: boolean;
  feature?: boolean;
  cves?: Cve[];
}

/** What one source knows of one change. A field that it does not know is absent. */
export interface SourceRecord {
  origin: Origin;
  /** For messages: `maps/a.yaml:12`. */
  location?: string;
  pr?: number;
  commit?: string;
  /** ISO 8601 in UTC. */
  date?: string;
  /** An account on the forge. */
  login?: string;
  /** The name in a commit. */
  authorName?: string;
  /** May have duplicates. */
  coAuthors?: Person[];
  /** A whole commit message. From a dump of bodies, it lacks the subject and may run on into other commits. */
  message?: string;
  /** The messages of other commits of the change that may state notes. */
  innerMessages?: string[];
  /** The pull request's own texts. */
  pullRequest?: { title?: string; body: string; branch?: string };
  labels?: string[];
  milestone?: string;
  stated?: ExplicitFields;
  /** The tag under which release-notes JSON lists it. */
  release?: string;
  /** The repository's home page, where the source tells it. */
  forgeUrl?: string;
}
