import { formatUpgrade } from '../../exporters/markdown/upgrade-markdown.ts';
import type { UpgradeEntry } from '../../history/upgrade/upgrade-entries.ts';
import type { ShardChange } from '../../site/upgrade/shard-format.ts';
import type { Comparison } from './comparison.ts';

/** Names the active filters of `form` by their labels. Returns '' if there are none. */
function describeFilters(form: HTMLFormElement | null): string {
  const controls = [...(form?.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input, select') ?? [])];
  const filters = controls
    .filter(({ value }) => value !== '')
    .map((control) => {
      const optionName = control instanceof HTMLSelectElement ? control.selectedOptions[0]?.dataset['name'] : undefined;
      return `${control.closest('label')?.firstChild?.textContent} "${optionName ?? control.value}"`;
    });
  return filters.length > 0 ? `${filters.join(', ')}. ${form?.querySelector('output')?.value}` : '';
}

/** Returns the output of `export --format markdown`, excluding the entries that the filters hide. */
function formatVisibleEntries(comparison: Comparison, filterDescription: string): string {
  const { entries, knownIssues, upgrade, getEntryAnchor } = comparison;
  const filterVisible = (list: UpgradeEntry<ShardChange>[]): UpgradeEntry<ShardChange>[] =>
    list.filter((entry) => document.getElementById(getEntryAnchor(entry) ?? '')?.hidden === false);
  return formatUpgrade({
    ...comparison,
    entries: {
      gained: filterVisible(entries.gained),
      alreadyRunning: filterVisible(entries.alreadyRunning),
      lost: filterVisible(entries.lost),
      onlyOnYourLine: filterVisible(entries.onlyOnYourLine),
    },
    knownIssues: knownIssues.flatMap(({ markdown, tags }) => (tags.includes(upgrade.to) ? markdown : [])),
    filterDescription,
  });
}

/** `container` must contain a button and a `role="status"` element. */
export function mountCopyButton(container: HTMLElement, comparison: Comparison): void {
  const status = container.querySelector('[role="status"]');
  if (!status) return;
  const fallback = document.createElement('textarea');
  const copyToClipboard = async (): Promise<void> => {
    const markdown = formatVisibleEntries(comparison, describeFilters(container.closest('form')));
    try {
      await navigator.clipboard.writeText(markdown);
      status.textContent = 'Copied.';
    } catch {
      // The Clipboard API is unavailable over plain HTTP, and permission may be denied.
      status.textContent = 'Your browser refused. Copy the text below.';
      const textarea = Object.assign(fallback, { value: markdown, readOnly: true, rows: 8, ariaLabel: 'Markdown' });
      container.closest('form')?.after(textarea);
      textarea.select();
    }
  };
  container.querySelector('button')?.addEventListener('click', () => void copyToClipboard());
  for (const type of ['input', 'reset']) {
    container.closest('form')?.addEventListener(type, () => {
      status.replaceChildren();
      fallback.remove();
    });
  }
}
