import { formatNumber } from '../../model/format.ts';
import { fetchFile } from '../../search/reader/fetch-file.ts';
import { LIST_SELECTOR } from './entry-list.ts';

const SECTION_SELECTOR = 'section[data-group]';

export const isPaginated = (): boolean => document.querySelector('.pager') !== null;

export async function loadPage({ pathname, ariaCurrent }: HTMLAnchorElement): Promise<Document> {
  if (ariaCurrent) return document;
  const response = await fetchFile(pathname);
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  for (const details of page.querySelectorAll('details')) details.open = false;
  return page;
}

export const loadAllPages = (): Promise<Document[]> =>
  Promise.all([...document.querySelectorAll<HTMLAnchorElement>('.pager a:not([rel])')].map(loadPage));

/** Replaces the pager with the entries of `pages`. */
export function mergePages(pages: Document[]): void {
  const pageSections = pages.flatMap((page) => [...page.querySelectorAll(SECTION_SELECTOR)]);
  const sections = [...Map.groupBy(pageSections, ({ id }) => id).values()].flatMap(([first, ...rest]) => {
    const [list, countElement] = [
      first?.querySelector(LIST_SELECTOR),
      first?.querySelector<HTMLElement>('[data-count]'),
    ];
    if (!first || !list || !countElement) return [];
    for (const section of rest) {
      list.append(...section.querySelectorAll(`${LIST_SELECTOR} > li`));
      section.remove();
    }
    first.querySelector('[data-share]')?.remove();
    countElement.textContent = countElement.dataset['whole'] = formatNumber(list.childElementCount);
    return first;
  });
  document.querySelector('.pager')?.replaceWith(...sections);
}

/** Updates the counts and links in the table of contents to match the visible entries. */
export function updateTableOfContents(): void {
  const visibleSections = document.querySelectorAll<HTMLElement>(`${SECTION_SELECTOR}:not([hidden])`);
  const groups = Map.groupBy(visibleSections, ({ dataset }) => dataset['group']);
  for (const item of document.querySelectorAll<HTMLElement>('.contents li')) {
    const sections = groups.get(item.dataset['group']) ?? [];
    const entries = sections.flatMap((section) => [...section.querySelectorAll('.entries > li:not([hidden])')]);
    item.hidden = sections.length === 0;
    if (sections[0]) item.querySelector('a')?.setAttribute('href', `#${sections[0].id}`);
    item.querySelector('small')?.replaceChildren(formatNumber(entries.length));
  }
}
