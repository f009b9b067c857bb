import { cleanText } from '../../../markdown/clean-text.ts';
import { normalizeHttpUrl } from '../../../markdown/http-url.ts';
import type { Advisory } from '../../../model/advisory.ts';
import type { Change } from '../../../model/change.ts';
import type { Release } from '../../../model/release.ts';
import type { LinkedSection } from '../sections/link-sections.ts';
import { getVersionKey } from '../sections/version-key.ts';

/** What one source says about an advisory. */
export interface StatedAdvisory extends Partial<Omit<Advisory, 'id' | 'fixedIn' | 'laterFixes'>> {
  id: string;
  /** The tags that the source lists as the fixed versions. */
  fixedTags?: string[];
  /** The release whose section announces a fix. */
  announcedIn?: string;
}

/** Creates a function that returns the tag of `version` in `series`, or no tag. */
export function createTagFinder(releases: Release[]): (series: string, version: string) => string[] {
  const tags = new Map(
    releases.map(({ series, tag, aliasOf }) => [`${series}\0${getVersionKey(tag)}`, aliasOf ?? tag]),
  );
  return (series, version) => [tags.get(`${series}\0${getVersionKey(version)}`) ?? []].flat();
}

/** A link to a GHSA whose label ends in a CVE id, or the two ids joined by a slash or a parenthesis. */
const ALIAS_PAIR = /(CVE-\d{4}-\d+)(?:\)?\]\([^()\s]{0,200}\/| ?[/(] ?\[?)(GHSA(?:-\w{4}){3})/g;

/** Returns the advisories of `sections`, newest section first. */
export function getSectionAdvisories(sections: LinkedSection[], releases: Release[]): StatedAdvisory[] {
  const findTag = createTagFinder(releases);
  const clean = (text: string | null): string | null => text && cleanText(text);
  return sections.toReversed().flatMap(({ release, advisories, notes }) => {
    const changesById = new Map<string, string[]>();
    for (const note of notes) for (const id of note.advisoryIds) changesById.getOrInsert(id, []).push(...note.changes);
    const aliasPairs = notes.flatMap(({ text, advisoryIds }) =>
      advisoryIds.length > 1 ? [...text.matchAll(ALIAS_PAIR)] : [],
    );
    const aliasesById = Map.groupBy(aliasPairs, ([, cve]) => cve);
    return advisories.map(({ id, title, description, rating, score, vector, origin, fixedVersions }) => ({
      ...{ id, title: clean(title), description: clean(description), rating, score, vector, origin },
      aliases: aliasesById.get(id)?.flatMap(([, , ghsa]) => ghsa ?? []) ?? [],
      changes: changesById.get(id) ?? [],
      fixedTags: fixedVersions.flatMap((version) => findTag(release?.series ?? '', version)),
      ...(release && { announcedIn: release.tag }),
    }));
  });
}

/** Returns the CVEs of `changes`. Their details are from maps. */
export function getChangeAdvisories(changes: Change[], isRevertOfFix: (change: Change) => boolean): StatedAdvisory[] {
  return changes.flatMap((change) =>
    (change.originals.length > 0 || isRevertOfFix(change) ? [] : change.cves).map(
      ({ id, title = null, description = null, rating = null, score = null, vector = null, issue = '' }) => ({
        ...{ id, title, description, rating, score, vector },
        url: normalizeHttpUrl(issue),
        changes: [change.id],
      }),
    ),
  );
}
