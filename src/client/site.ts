// The entry point of every page. Other modules are loaded on demand.
import { trackPageState } from './loading/page-state.ts';
import { mountPreservingInput } from './preserve-input.ts';
import { addSearchTrigger } from './search/trigger.ts';

addSearchTrigger();
// The search page keeps its own state.
if (!document.querySelector('main .search')) trackPageState();

const widgets = import.meta.glob<(element: HTMLElement) => unknown>(['./widgets/*.ts', '!**/*.test.ts'], {
  import: 'default',
});

// `data-widget="name"` passes the element to the default export of widgets/name.ts.
for (const element of document.querySelectorAll<HTMLElement>('[data-widget]')) {
  const placeholder = element.querySelector('[data-pending]');
  const loadWidget = (): void =>
    void widgets[`./widgets/${element.dataset['widget'] ?? ''}.ts`]?.().then(
      (mount) => {
        placeholder?.remove();
        mountPreservingInput(element, mount);
      },
      () => placeholder?.setAttribute('data-pending', 'failed'),
    );
  // Defer the widget of a collapsed `details` until it is expanded.
  if (element.matches('details:not([open])')) element.addEventListener('toggle', loadWidget, { once: true });
  else loadWidget();
}
