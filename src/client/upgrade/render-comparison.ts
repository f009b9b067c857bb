import { MarkdownLayout } from '../../exporters/markdown/markdown-layout.ts';
import { getCoverageNotice, getDirectionNotice, getLossNotice } from '../../history/upgrade/describe-upgrade.ts';
import { planUpgrade } from '../../history/upgrade/plan-upgrade.ts';
import { getChangeEntries, getUpgradeEntries, type UpgradeNotes } from '../../history/upgrade/upgrade-entries.ts';
import { getUpgradeDirection } from '../../history/upgrade/upgrade-path.ts';
import { createEntryRenderer, getEntryFacets } from '../../site/templates/entry.ts';
import { renderStatistics } from '../../site/templates/statistics.ts';
import { renderFilterBar } from '../../site/templates/filter-bar.ts';
import { renderLink, markup, type Markup } from '../../site/templates/markup.ts';
import type { ShardChange } from '../../site/upgrade/shard-format.ts';
import { unpackNote, type PackedNote, type ShardNote } from '../../site/upgrade/shard-notes.ts';
import { renderNotice, renderTargetKnownIssues, renderUpgradePath } from './notices.ts';
import type { Comparison } from './comparison.ts';
import { renderAlreadyRunning, renderGained, renderLost, renderOnlyOnYourLine } from './lists.ts';
import type { LoadedChanges, LoadedSite } from './load-history.ts';

export function createComparison(
  site: LoadedSite,
  { index, unlinkedNotes }: LoadedChanges,
  from: string,
  to: string,
): Comparison {
  const htmlByText = new Map<string, string>();
  const unpackNotes = (packedNotes: PackedNote[] = [], change?: ShardChange): ShardNote[] =>
    packedNotes.map((packed) => {
      const note = unpackNote(packed, change);
      htmlByText.set(note.text, note.html);
      return note;
    });
  const notes: UpgradeNotes<ShardChange> = {
    getChangeNotes: (change) => unpackNotes(change.notes, change),
    getUnlinkedNotes: (tag) => unpackNotes(unlinkedNotes.get(tag)),
  };
  const upgrade = planUpgrade(index, from, to);
  const entries = getUpgradeEntries({ index, notes }, upgrade);
  const anchors = new Map(
    Object.values(entries)
      .flat()
      .map((entry, entryIndex) => [entry, `entry-${entryIndex + 1}`]),
  );
  return {
    ...site,
    index,
    upgrade,
    entries,
    dependencyChanges: null,
    usageMatches: null,
    // Shards hold sanitized Markdown.
    layout: new MarkdownLayout({
      project: site.project,
      formatNote: (text) => text,
      getDetails: ({ details }) => details,
    }),
    direction: getUpgradeDirection(index, from, to),
    renderEntry: createEntryRenderer({ ...site, getNoteHtml: (text) => htmlByText.get(text) ?? '' }),
    getEntryAnchor: (entry) => anchors.get(entry),
    getChangeEntries: (changes) => getChangeEntries({ index, notes }, changes, to),
    renderReleaseLink: (tag) => renderLink(site.urls.release(tag), tag),
  };
}

function renderSummary({ entries, direction }: Comparison): Markup {
  const primaryList = direction === 'downgrade' ? 'lost' : 'gained';
  const urgent = entries[primaryList].filter(
    ({ note, isAnnounced }) => isAnnounced && (note.security || note.actionRequired),
  );
  return renderStatistics([
    { label: 'to read first', count: urgent.length, url: `#${primaryList}`, tone: 'danger' },
    { label: 'gained', count: entries.gained.length, url: '#gained' },
    { label: 'already running', count: entries.alreadyRunning.length, url: '#already-running' },
    { label: 'lost', count: entries.lost.length, url: '#lost', tone: 'warning' },
  ]);
}

export function renderComparison(comparison: Comparison): Markup {
  const { project, direction, urls, fromNotes } = comparison;
  const entries = Object.values(comparison.entries).flat();
  const copyButton = markup`<span id="copy"><span role="status"></span><button type="button">Copy as Markdown</button></span>`;
  const listRenderers =
    direction === 'downgrade'
      ? [renderLost, renderOnlyOnYourLine, renderGained]
      : [renderGained, renderLost, renderOnlyOnYourLine];
  return markup`
    ${renderNotice(urls, getDirectionNotice(comparison))}
    ${renderNotice(urls, getCoverageNotice(comparison, fromNotes))}
    ${entries.length > 0 && renderSummary(comparison)}
    ${renderNotice(urls, getLossNotice(comparison))}
    <div data-dependency-warning></div>
    ${renderTargetKnownIssues(comparison)}
    ${entries.length > 0 && markup`<div data-usage-panel></div>`}
    ${renderUpgradePath(comparison)}
    ${entries.length > 0 && renderFilterBar(project, entries.map(getEntryFacets), copyButton)}
    ${[...listRenderers, renderAlreadyRunning].map((renderList) => renderList(comparison))}`;
}
