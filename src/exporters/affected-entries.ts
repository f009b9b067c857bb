import type { HistoryIndex } from '../history/history-index.ts';
import { getAnnouncement } from '../history/notes/announcement.ts';
import type { Upgrade } from '../history/upgrade/plan-upgrade.ts';
import { getUpgradeEntries } from '../history/upgrade/upgrade-entries.ts';
import { collectUpgradeNotes } from '../history/upgrade/upgrade-notes.ts';
import type { UsageIndex } from '../history/upgrade/usage/extract-usages.ts';
import { matchUsages } from '../history/upgrade/usage/match-usages.ts';
import { redactSettings } from '../markdown/redaction/redact-settings.ts';
import type { Change } from '../model/change.ts';
import type { History } from '../model/history.ts';
import { createLayout } from './markdown/create-layout.ts';

/** Returns the fields that `--uses` adds to `upgrade` in the JSON export, with secrets masked. */
export function getAffectedFields(
  index: HistoryIndex,
  history: History,
  upgrade: Upgrade<Change>,
  usageIndex: UsageIndex,
): { affectsYou: string[]; matches: object[] } {
  const notes = collectUpgradeNotes(index, (target) => getAnnouncement(index, history, target));
  const layout = createLayout(history.project);
  const matches = matchUsages(getUpgradeEntries({ index, notes }, upgrade), usageIndex, (entry) =>
    layout.formatBody(entry),
  ).map(({ entry, isLost, isRemoval, usages }) => ({
    changes: entry.changes.map(({ id }) => id),
    text: layout.formatBody(entry),
    lost: isLost,
    removal: isRemoval,
    uses: usages.map(({ name, file, lineNumber, line }) => ({ name, file, lineNumber, line: redactSettings(line) })),
  }));
  return { affectsYou: [...new Set(matches.flatMap(({ changes }) => changes))], matches };
}
