import { hash } from 'node:crypto';
import { formatCves, noteToMarkdown } from '../../exporters/markdown/create-layout.ts';
import { formatKnownIssue } from '../../exporters/markdown/known-issues-markdown.ts';
import { getAnnouncement, type Announcement } from '../../history/notes/announcement.ts';
import { shardHistory, type ShardViews } from '../../history/upgrade/shards.ts';
import type { UpgradeNote } from '../../history/upgrade/upgrade-entries.ts';
import { collectUpgradeNotes } from '../../history/upgrade/upgrade-notes.ts';
import type { Change } from '../../model/change.ts';
import type { Release } from '../../model/release.ts';
import { omitAccounts } from '../../model/project.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import { getReleaseGroups } from '../pages/release-groups.ts';
import type { Site, SiteHistory } from '../site.ts';
import { renderKnownIssue } from '../templates/known-issue.ts';
import type { Catalog } from './catalog.ts';
import { getDependencyCatalog } from './dependency-files.ts';
import { FIELD_DEFAULTS, packShard, type ShardChange } from './shard-format.ts';
import { packNote, type ShardNote, type UnlinkedNotesFile } from './shard-notes.ts';

/** About 15 kB gzipped. Smaller shards need more requests; larger ones load more unused changes. */
const CHANGES_PER_SHARD = 400;

/** The JSON length from which a file of unlinked notes is closed. */
const NOTE_SHARD_LENGTH = 60_000;

interface ShardOutput {
  name: string;
  json: string;
}

function toShardOutput(content: object): ShardOutput {
  const json = JSON.stringify(content);
  return { name: hash('sha256', json).slice(0, 12), json };
}

const getShardPath = ({ name }: ShardOutput): string => `data/changes-${name}.json`;

const getUpgradeNotes = memoizePerSite((site) => {
  const { byRelease } = getReleaseGroups(site);
  const announce = (release: Release): Announcement =>
    byRelease.get(release)?.announcement ?? getAnnouncement(site.index, site, release);
  return collectUpgradeNotes(site.index, announce);
});

/** The browser takes the text of a title note from its change. */
const toShardNote = ({ project, getNoteHtml }: SiteHistory, note: UpgradeNote): ShardNote =>
  note.isTitle
    ? { ...note, text: '', html: '' }
    : { ...note, text: noteToMarkdown(note.text, project.forge), html: getNoteHtml(note.text) };

/** Omits the fields that the upgrade view does not show. */
function toShardChange(site: SiteHistory, change: Change, position: number): ShardChange {
  const { id, pr, originals, undoes, revertedBy, reachableFrom, presentIn } = change;
  // A backport is folded into its originals, which have its notes.
  if (originals.length > 0)
    return { ...FIELD_DEFAULTS, id, pr, originals, undoes, revertedBy, reachableFrom, presentIn, position };
  return {
    ...change,
    position,
    notes: getUpgradeNotes(site)
      .getChangeNotes(change)
      .map((note) => packNote({ ...toShardNote(site, note), id: '' }, change)),
    commit: pr === null ? change.commit : null,
    details: formatCves(change.cves, site.project.forge),
  };
}

const getChangeShards = memoizePerSite((site): (ShardOutput & { views: ShardViews })[] => {
  const positions = new Map(site.index.changes.map((change, position) => [change, position]));
  return shardHistory(site.index, CHANGES_PER_SHARD).map(({ changes, views }) => ({
    ...toShardOutput(packShard(changes.map((change) => toShardChange(site, change, positions.get(change) ?? 0)))),
    views,
  }));
});

/** Packs the unlinked notes of consecutive releases. */
const getNoteShards = memoizePerSite((site): (ShardOutput & { first: number; last: number })[] => {
  const shards: { file: UnlinkedNotesFile; length: number; first: number; last: number }[] = [];
  for (const [releaseIndex, { tag }] of site.index.releases.entries()) {
    const notes = getUpgradeNotes(site)
      .getUnlinkedNotes(tag)
      .map((note) => packNote(toShardNote(site, { ...note, series: '' })));
    if (notes.length === 0) continue;
    let shard = shards.at(-1);
    if (!shard || shard.length >= NOTE_SHARD_LENGTH)
      shards.push((shard = { file: [], length: 0, first: releaseIndex, last: releaseIndex }));
    shard.file.push([tag, notes]);
    shard.length += JSON.stringify(notes).length;
    shard.last = releaseIndex;
  }
  return shards.map(({ file, first, last }) => ({ ...toShardOutput(file), first, last }));
});

/** The files from which the upgrade view reads its changes and notes. */
export const getShardFiles = (site: SiteHistory): ShardOutput[] => [...getChangeShards(site), ...getNoteShards(site)];

export function createCatalog(site: Site): Catalog {
  const { index, project, knownIssues } = site;
  return {
    project: { ...project, forge: omitAccounts(project.forge) },
    // The browser shows no dates, which would be a third of the file.
    releases: index.releases.map(({ changes, commit, section, ...release }) => ({ ...release, date: null })),
    fromNotes: index.releases.flatMap(({ tag, commit }) => (commit === null ? tag : [])),
    shards: getChangeShards(site).map((shard) => ({ path: getShardPath(shard), views: shard.views })),
    noteShards: getNoteShards(site).map((shard) => ({
      path: getShardPath(shard),
      first: shard.first,
      last: shard.last,
    })),
    dependencies: getDependencyCatalog(site),
    knownIssues: knownIssues.map(({ issue, tags }) => ({
      html: renderKnownIssue(site, issue).html,
      markdown: formatKnownIssue(issue, project.forge),
      tags,
    })),
  };
}
