import { SEARCH_BOX } from '../../site/templates/search-box.ts';

const FALLBACK_HINT = 'Press Enter to open the search page.';

/**
 * Creates the search dialog. It works as a plain form that submits to `searchPageUrl` until the search module loads.
 */
export function createDialog(searchPageUrl: string): HTMLDialogElement {
  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.className = 'search';
  dialog.ariaLabel = 'Search';
  dialog.innerHTML = `<form role="search">${SEARCH_BOX}<button type="button">Close</button></form><div><p role="status">Loading… ${FALLBACK_HINT}</p></div>`;
  dialog.querySelector('form')?.setAttribute('action', searchPageUrl);
  dialog.querySelector('button')?.addEventListener('click', () => dialog.close());
  // `target` is the dialog element only for a click on the backdrop.
  dialog.addEventListener('mousedown', ({ target }) => target === dialog && dialog.close());
  // By default, Escape clears a search input and leaves the dialog open.
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    dialog.close();
  });

  const placeholder = dialog.querySelector('div');
  import('../widgets/search.ts')
    .then(({ mountDialogResults }) => {
      placeholder?.remove();
      mountDialogResults(dialog, searchPageUrl);
    })
    .catch(() => placeholder?.firstElementChild?.replaceChildren(`Results could not be loaded. ${FALLBACK_HINT}`));
  return dialog;
}
