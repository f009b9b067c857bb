import base from 'virtual:mergebook/base';
import { createDialog } from './dialog.ts';

const isEditable = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement &&
  (target.isContentEditable || target.matches('input:not([type=checkbox]), textarea, select'));

/** Opens search on `/`, Ctrl-K or Cmd-K, and on a click on the header's link, which a replaced header may lack. */
export function addSearchTrigger(): void {
  let dialog: HTMLDialogElement | undefined;

  // Must be synchronous, or the next keystroke would go to the page.
  const openSearch = (event: Event): void => {
    event.preventDefault();
    const container = document.querySelector('main .search') ?? (dialog ??= createDialog(`${base}search/`));
    if (dialog && !dialog.open) dialog.showModal();
    const input = container.querySelector('input');
    input?.focus();
    input?.select();
  };

  document.getElementById('search-link')?.addEventListener('click', (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) openSearch(event);
  });
  addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey) {
      if (/^k$/i.test(key) && !event.shiftKey && !event.altKey) openSearch(event);
    } else if (key === '/' && !isEditable(target)) {
      openSearch(event);
    }
  });
}
