import type { MarkdownLayout } from '../../exporters/markdown/markdown-layout.ts';
import type { Upgrade } from '../../history/upgrade/plan-upgrade.ts';
import type { UpgradeEntries, UpgradeEntry } from '../../history/upgrade/upgrade-entries.ts';
import type { UpgradeDirection } from '../../history/upgrade/upgrade-path.ts';
import type { UsageMatch } from '../../history/upgrade/usage/match-usages.ts';
import type { DependencyChange } from '../../model/dependency.ts';
import type { EntryRenderer } from '../../site/templates/entry.ts';
import type { Markup } from '../../site/templates/markup.ts';
import type { ShardChange } from '../../site/upgrade/shard-format.ts';
import type { LoadedSite } from './load-history.ts';

/** The input of the upgrade view's renderers. Its `index` includes the changes. */
export interface Comparison extends LoadedSite {
  upgrade: Upgrade<ShardChange>;
  direction: UpgradeDirection;
  entries: UpgradeEntries<ShardChange>;
  /** Null until they have loaded. */
  dependencyChanges: DependencyChange[] | null;
  /** Null while "Does this affect me?" has no input. */
  usageMatches: UsageMatch<ShardChange>[] | null;
  layout: MarkdownLayout<ShardChange>;
  renderEntry: EntryRenderer;
  /** Returns the `id` of the item that shows one of `entries`. */
  getEntryAnchor: (entry: UpgradeEntry<ShardChange>) => string | undefined;
  /** Returns the entries of `changes`, for a list other than those of `entries`. */
  getChangeEntries: (changes: ShardChange[]) => UpgradeEntry<ShardChange>[];
  /** Renders a link to the page of `tag`. */
  renderReleaseLink: (tag: string) => Markup;
}
