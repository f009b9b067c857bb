import {
  createLossDescriber,
  describeRoute,
  getCoverageNotice,
  getDirectionNotice,
  getLossNotice,
  getUpgradeTitle,
  ROUTE_LEAD,
  type DescribedChange,
  type Phrase,
  type UpgradeContext,
} from '../../history/upgrade/describe-upgrade.ts';
import type { UpgradeEntries } from '../../history/upgrade/upgrade-entries.ts';
import { getUpgradeDirection } from '../../history/upgrade/upgrade-path.ts';
import {
  formatMatchCount,
  groupMatches,
  groupUsagesByLine,
  NO_GUARANTEE_NOTICE,
} from '../../history/upgrade/usage/describe-matches.ts';
import type { UsageMatch } from '../../history/upgrade/usage/match-usages.ts';
import { redactSettings } from '../../markdown/redaction/redact-settings.ts';
import type { DependencyChange } from '../../model/dependency.ts';
import { formatCount } from '../../model/format.ts';
import { formatCode, formatDependencies } from './dependencies-markdown.ts';
import { formatChangeLink, textToMarkdown, type AttributedChange } from './markdown-entry.ts';
import type { MarkdownLayout } from './markdown-layout.ts';
import { formatListItem, formatSection, joinBlocks } from './markdown-list.ts';

type ReportedChange = DescribedChange & AttributedChange;

/** What the upgrade view shows. */
export interface UpgradeReport<C extends ReportedChange> extends UpgradeContext<C> {
  layout: MarkdownLayout<C>;
  entries: UpgradeEntries<C>;
  /** The tags that are known only from release notes. */
  fromNotes: string[];
  /** The known issues of the target, as sanitized list items. */
  knownIssues: string[];
  /** Null if they could not be loaded. */
  dependencyChanges: DependencyChange[] | null;
  /** Null if the user gave no input for "Does this affect me?". */
  usageMatches: UsageMatch<C>[] | null;
  /** Plain text that names the filters applied to `entries`. */
  filterDescription?: string;
}

const toPlainText = (phrase: Phrase): string =>
  phrase.map((part) => (typeof part === 'string' ? part : part.label)).join('');

/** Formats the section of "Does this affect me?", with secrets masked. */
export function formatUsageMatches<C extends ReportedChange>(
  layout: MarkdownLayout<C>,
  matches: UsageMatch<C>[],
): string {
  const formatMatch = ({ entry, usages }: UsageMatch<C>): string => {
    const lines = groupUsagesByLine(usages).map(
      ({ names, location, line }) =>
        `- ${names.map(formatCode).join(', ')} in ${textToMarkdown(location.replace(/\p{Cc}/gu, ' '))}: ${formatCode(redactSettings(line))}`,
    );
    return formatListItem({ ...layout.getItemParts(entry), details: lines.join('\n') });
  };
  return joinBlocks([
    '## Affects You',
    `${formatMatchCount(matches)} ${NO_GUARANTEE_NOTICE}`,
    ...groupMatches(matches).map((group) =>
      formatSection(`### ${group.heading}`, group.matches.map(formatMatch).join('\n')),
    ),
  ]);
}

function formatRoute<C extends ReportedChange>(report: UpgradeReport<C>): string {
  const formatLinks = (changes: C[]): string =>
    changes.map((change) => formatChangeLink(change, report.layout.forge)).join(', ');
  const hops = describeRoute(report).flatMap(({ from, to, summary, lists }) => [
    `- ${textToMarkdown(`${from} to ${to}: ${summary}`)}`,
    ...lists.map(({ label, changes }) => `  - ${textToMarkdown(label)}: ${formatLinks(changes)}`),
  ]);
  return formatSection('## The Way There', ROUTE_LEAD, hops.join('\n'));
}

function formatDependencyNotice(changes: DependencyChange[] | null): string {
  if (changes === null) return '> The dependency changes could not be loaded, and are not listed.';
  const names = changes.filter(({ downgraded }) => downgraded).map(({ name }) => formatCode(name));
  return names.length > 0 ? `> **Downgraded dependencies:** ${names.join(', ')}.` : '';
}

/** Formats an upgrade for the export and for the view's "Copy as Markdown". It must import no parser or template engine. */
export function formatUpgrade<C extends ReportedChange>(report: UpgradeReport<C>): string {
  const { index, upgrade, layout, entries, usageMatches, filterDescription } = report;
  const [from, to] = [textToMarkdown(upgrade.from), textToMarkdown(upgrade.to)];
  const direction = getUpgradeDirection(index, upgrade.from, upgrade.to);
  const notices = [getDirectionNotice(report), getCoverageNotice(report, report.fromNotes), getLossNotice(report)].map(
    (notice) =>
      notice && `> **${textToMarkdown(toPlainText(notice.lead))}** ${textToMarkdown(toPlainText(notice.details))}`,
  );
  const describeLoss = createLossDescriber(report);
  const otherCount = entries.gained.filter(({ isAnnounced }) => !isAnnounced).length;
  const emptyMessage = filterDescription
    ? 'No gained note matches the filters.'
    : `Nothing that this ${direction === 'upgrade' ? 'upgrade brings' : 'comparison gains'} has a release note.`;
  const gained = joinBlocks([
    layout.formatSections(entries.gained) || emptyMessage,
    otherCount > 0 ? `Not listed: ${formatCount(otherCount, 'other change')} in ${to}.` : '',
  ]);
  const lost = joinBlocks([
    formatSection(
      '## Lost',
      `In ${from}, but not in ${to}.`,
      layout.formatEntryList(
        entries.lost.map((entry) => ({ ...entry, remark: toPlainText(describeLoss(entry.changes)) })),
      ),
    ),
    formatSection(
      '## Only on Your Line',
      `Made on the branch of ${from} with no known original, so ${to} may have an equivalent.`,
      layout.formatEntryList(entries.onlyOnYourLine),
    ),
  ]);
  const sections = [
    formatSection(`## Known Issues in ${to}`, direction === 'same' ? '' : report.knownIssues.join('\n')),
    usageMatches && formatUsageMatches(layout, usageMatches),
    formatRoute(report),
    direction === 'downgrade' ? lost : '',
  ].filter(Boolean);
  return `${joinBlocks([
    `# ${textToMarkdown(getUpgradeTitle(report))}`,
    ...notices,
    formatDependencyNotice(report.dependencyChanges),
    filterDescription ? `> **Filtered:** ${textToMarkdown(filterDescription)}` : '',
    ...sections,
    // Without a heading, `emptyMessage` would appear to belong to the preceding section.
    sections.length > 0 && !gained.startsWith('#') ? '## Gained' : '',
    gained,
    direction === 'downgrade' ? '' : lost,
    formatSection(
      '## Already Running',
      `New in ${to}, but backported to ${from}.`,
      layout.formatEntryList(entries.alreadyRunning.filter(({ isAnnounced }) => isAnnounced)),
    ),
    formatDependencies(report.dependencyChanges ?? []),
  ])}\n`;
}
