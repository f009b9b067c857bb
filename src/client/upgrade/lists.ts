import { groupEntries } from '../../history/notes/entries/group-entries.ts';
import { createLossDescriber } from '../../history/upgrade/describe-upgrade.ts';
import type { UpgradeEntry } from '../../history/upgrade/upgrade-entries.ts';
import { markup, renderLink, type Content, type Markup } from '../../site/templates/markup.ts';
import { formatEntryCounts, formatNumber } from '../../model/format.ts';
import type { ShardChange } from '../../site/upgrade/shard-format.ts';
import type { Comparison } from './comparison.ts';
import { renderPhrase } from './notices.ts';

type Entry = UpgradeEntry<ShardChange>;
/** Renders the remark of an entry that has `changes`. */
type RemarkRenderer = (changes: ShardChange[]) => Content;

const renderCountLabel = (label: string, count: number): Markup =>
  markup`${label} <small data-count>${formatNumber(count)}</small>`;

function renderList(comparison: Comparison, entries: Entry[], renderRemark?: RemarkRenderer): Content {
  const { renderEntry, urls, getEntryAnchor } = comparison;
  const items = entries.map((entry) => {
    const { tag, note, changes } = entry;
    const remark = tag ? ['in ', renderLink(`${urls.release(tag)}#${note.id}`, tag)] : renderRemark?.(changes);
    return renderEntry(entry, { remark, anchor: getEntryAnchor(entry) });
  });
  return items.length > 0 && markup`<ul class="entries">${items}</ul>`;
}

const renderSection = (id: string, heading: string, count: number, lead: Content, body: Content): Markup => markup`
  <section id="${id}" data-kept><h2>${renderCountLabel(heading, count)}</h2><p class="lead">${lead}</p>${body}</section>`;

const getEmptyMessage = ({ direction }: Comparison, message: string): string =>
  direction === 'same' ? 'Nothing.' : message;

/** Renders security and urgent notes (oldest first), then groups by kind, then the other changes, collapsed. */
function renderGroups(comparison: Comparison, entries: Entry[], renderRemark?: RemarkRenderer): Content {
  const { security, urgent, byKind, other } = groupEntries(entries, comparison.project.kinds);
  const renderItems = (group: Entry[]): Content => renderList(comparison, group, renderRemark);
  const renderGroup = (name: string, group: Entry[], tone = ''): Content =>
    group.length > 0 &&
    markup`<section class="group ${tone}"><h3>${renderCountLabel(name, group.length)}</h3>${renderItems(group)}</section>`;
  return [
    renderGroup('Security', security, 'danger'),
    renderGroup('Urgent upgrade notes', urgent, 'warning'),
    byKind.map(({ kind, entries: kindEntries }) => renderGroup(kind.name, kindEntries)),
    other.length > 0 &&
      markup`<details><summary><h3>${renderCountLabel('Other changes', other.length)}</h3></summary>${renderItems(other)}</details>`,
  ];
}

export function renderGained(comparison: Comparison): Markup {
  const { from, to } = comparison.upgrade;
  const entries = comparison.entries.gained;
  const lead =
    entries.length > 0
      ? `In ${to}, and not in ${from}: ${formatEntryCounts(entries)}.`
      : getEmptyMessage(comparison, `${to} has nothing that ${from} lacks.`);
  return renderSection('gained', 'What you gain', entries.length, lead, renderGroups(comparison, entries));
}

export function renderLost(comparison: Comparison): Markup {
  const { upgrade, direction, urls } = comparison;
  const { from, to } = upgrade;
  const entries = comparison.entries.lost;
  const describeLoss = createLossDescriber(comparison);
  const renderLostRemark: RemarkRenderer = (changes) => {
    const phrase = describeLoss(changes);
    return phrase.length > 0 && markup`<b>${renderPhrase(urls, phrase)}</b>`;
  };
  const lead =
    entries.length > 0
      ? `In ${from}, and not in ${to}.`
      : getEmptyMessage(comparison, `${to} lacks no fix that ${from} is known to have.`);
  const body = (direction === 'upgrade' ? renderList : renderGroups)(comparison, entries, renderLostRemark);
  return renderSection('lost', 'What you lose', entries.length, lead, body);
}

export function renderOnlyOnYourLine(comparison: Comparison): Content {
  const { from, to } = comparison.upgrade;
  const entries = comparison.entries.onlyOnYourLine;
  const lead = `Made on the branch of ${from} with no known original. ${to} may have an equivalent, or need none.`;
  return (
    entries.length > 0 &&
    renderSection('only-on-your-line', 'Only on your line', entries.length, lead, renderList(comparison, entries))
  );
}

export function renderAlreadyRunning(comparison: Comparison): Markup {
  const { index, upgrade, renderReleaseLink } = comparison;
  const { from, to } = upgrade;
  const entries = comparison.entries.alreadyRunning;
  const fromRelease = index.release(from);
  const fromLineReleases = (fromRelease && index.getLine(fromRelease)?.primaryReleases) ?? [];
  const renderSinceRemark: RemarkRenderer = (changes) => {
    const first = fromLineReleases.find(
      ({ tag }) =>
        index.getReleaseIndex(tag) <= index.getReleaseIndex(from) && changes.every((change) => index.has(tag, change)),
    );
    return first && ['yours since ', renderReleaseLink(first.tag)];
  };
  const lead =
    entries.length > 0
      ? `New in the history of ${to}, but ${from} has them through backports.`
      : getEmptyMessage(comparison, `${from} has none of what is new in ${to} as a backport.`);
  const body =
    entries.length > 0 &&
    markup`<details><summary>Show them</summary>${renderList(comparison, entries, renderSinceRemark)}</details>`;
  return renderSection('already-running', 'Already running', entries.length, lead, body);
}
