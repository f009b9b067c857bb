import type { DependencyChange } from '../../model/dependency.ts';
import { renderDependencies, renderDowngradeWarning } from '../../site/templates/dependencies.ts';
import { toHtml } from '../../site/templates/markup.ts';
import { loadWithRetry } from '../loading/load-with-retry.ts';
import type { Comparison } from './comparison.ts';
import { loadDependencyChanges, type LoadedSite } from './load-history.ts';

/** How long the lists wait for the dependencies, whose warning would otherwise shift them down. */
const MAX_WAIT_MS = 1000;

const loadedChanges = new Map<string, DependencyChange[]>();

/** Starts the requests of `mountDependencies`. It never rejects, because the lists do not need the result. */
export const preloadDependencies = (site: LoadedSite, from: string, to: string): Promise<unknown> =>
  Promise.race([
    loadDependencyChanges(site, from, to).then((changes) => loadedChanges.set(`${from} ${to}`, changes), console.error),
    new Promise((resolve) => setTimeout(resolve, MAX_WAIT_MS)),
  ]);

/** Shows the dependency changes and their warning, and sets `comparison.dependencyChanges`. */
export function mountDependencies(view: HTMLElement, comparison: Comparison): void {
  const { from, to } = comparison.upgrade;
  const container = view.querySelector('[data-dependency-warning]');
  if (!container) return;
  const render = (changes: DependencyChange[]): void => {
    comparison.dependencyChanges = changes;
    container.innerHTML = toHtml(renderDowngradeWarning(changes));
    view.insertAdjacentHTML('beforeend', toHtml(renderDependencies(changes)));
  };
  const preloaded = loadedChanges.get(`${from} ${to}`);
  if (preloaded) {
    render(preloaded);
    return;
  }
  loadWithRetry({
    container,
    subject: 'the dependency changes',
    load: () => loadDependencyChanges(comparison, from, to),
    render,
    getFocusTarget: () => document.querySelector('h1'),
  });
}
