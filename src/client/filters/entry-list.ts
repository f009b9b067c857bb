import { formatNumber } from '../../model/format.ts';
import { normalizeText, type Filterable } from './match.ts';

export interface ListedItem extends Filterable {
  element: HTMLElement;
  isAnnounced: boolean;
}

/** The lists of notes, and those of an audit. */
export const LIST_SELECTOR = ':is(.entries, .ledger)';
const ENTRY_SELECTOR = `${LIST_SELECTOR} > li:not([data-unfiltered] *)`;
const GROUP_SELECTOR = 'section, details';

/** The note and its numbers. Authors, SIGs and remarks are excluded, so that `node` does not match all of SIG Node. */
const TEXT_SELECTOR = ':scope > :is(a, .prose), :scope > p > .numbers';

/** Reads the list entries from the DOM. */
export function readEntries(): ListedItem[] {
  return [...document.querySelectorAll<HTMLElement>(ENTRY_SELECTOR)].map((element) => {
    const readIds = (name: string): string[] => element.dataset[name]?.split(' ').map(decodeURIComponent) ?? [];
    // An audit row includes its author, whom a release manager looks for.
    const isAuditRow = element.matches('.ledger > li');
    const textElements = isAuditRow ? [element] : [...element.querySelectorAll(TEXT_SELECTOR)];
    const text = normalizeText(textElements.map(({ textContent }) => textContent).join(' '));
    return {
      element,
      text,
      isAnnounced: !isAuditRow && !element.hasAttribute('data-other'),
      sig: readIds('sigs'),
      kind: readIds('kinds'),
      area: readIds('areas'),
    };
  });
}

/** Hides the entries not in `visibleItems` and any empty groups, and updates the group counts. */
export function showEntries(items: ListedItem[], visibleItems: Set<ListedItem>): void {
  const groups = new Map<HTMLElement, { visibleCount: number; totalCount: number }>();
  for (const item of items) {
    const isVisible = visibleItems.has(item);
    if (item.element.hidden === isVisible) item.element.hidden = !isVisible;
    for (let group = getParentGroup(item.element); group; group = getParentGroup(group)) {
      const { visibleCount, totalCount } = groups.get(group) ?? { visibleCount: 0, totalCount: 0 };
      groups.set(group, { visibleCount: visibleCount + Number(isVisible), totalCount: totalCount + 1 });
    }
  }
  const areAllCollapsed = [...visibleItems].every(({ element }) => element.closest('details:not([open])'));
  for (const [group, { visibleCount, totalCount }] of groups) {
    group.hidden = visibleCount === 0 && !group.hasAttribute('data-kept');
    // Expand the groups if every match is inside a collapsed one.
    if (areAllCollapsed && visibleCount > 0 && visibleItems.size < items.length && group instanceof HTMLDetailsElement)
      group.open = true;
    const countElement = group.querySelector<HTMLElement>('[data-count]');
    if (!countElement || getParentGroup(countElement) !== group) continue;
    const totalText = (countElement.dataset['whole'] ??= countElement.textContent);
    countElement.textContent =
      visibleCount === totalCount ? totalText : `${formatNumber(visibleCount)} of ${totalText}`;
  }
}

const getParentGroup = (element: Element): HTMLElement | null => element.parentElement?.closest(GROUP_SELECTOR) ?? null;
