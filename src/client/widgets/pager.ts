import { loadPage } from '../filters/pagination.ts';

/** Navigates to the page of the list that has the target of the URL's fragment, if the current page lacks it. */
async function followFragment(pager: HTMLElement): Promise<void> {
  const { hash } = location;
  // Anchors of notes and advisories need no percent-encoding.
  const id = hash.slice(1);
  if (id === '' || document.getElementById(id)) return;
  for (const link of pager.querySelectorAll<HTMLAnchorElement>('a:not([rel], [aria-current])')) {
    const page = await loadPage(link);
    if (location.hash !== hash) return;
    if (!page.getElementById(id)) continue;
    location.replace(link.pathname + location.search + hash);
    return;
  }
}

/** Makes a link to an item work whichever page of the list the item is on. */
export default function mountPager(pager: HTMLElement): void {
  const handleFragment = (): void => void followFragment(pager).catch(console.error);
  addEventListener('hashchange', handleFragment);
  handleFragment();
}
