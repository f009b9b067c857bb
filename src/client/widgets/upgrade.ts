import { getUpgradeTitle } from '../../history/upgrade/describe-upgrade.ts';
import { toHtml } from '../../site/templates/markup.ts';
import { renderTagText } from '../../site/templates/tag-text.ts';
import { loadWithRetry } from '../loading/load-with-retry.ts';
import { capturePageState, restorePageState, type PageState } from '../loading/page-state.ts';
import type { Comparison } from '../upgrade/comparison.ts';
import { mountCopyButton } from '../upgrade/copy-markdown.ts';
import { mountDependencies, preloadDependencies } from '../upgrade/dependency-section.ts';
import { fillPicker, getTagSelects, selectTags } from '../upgrade/fill-picker.ts';
import { loadChanges, loadSite } from '../upgrade/load-history.ts';
import { createComparison, renderComparison } from '../upgrade/render-comparison.ts';
import { readRequestedVersions, resolveRequestedTags, type RequestedTags } from '../upgrade/requested-tags.ts';
import { createUsagePanel } from '../upgrade/usage-panel.ts';
import mountFilters from './filters.ts';

/** Mounts the upgrade view for the `from` and `to` URL parameters. */
export default function mountUpgrade(view: HTMLElement): void {
  const picker = document.querySelector<HTMLFormElement>('.picker');
  const heading = document.querySelector('h1');
  const progress = document.querySelector('#progress');
  if (!picker || !heading || !progress) return;
  const initialContent = { view: view.innerHTML, heading: heading.textContent, title: document.title };
  const usagePanel = createUsagePanel();
  /** The state in which each comparison was left, for back and forward within the page. */
  const statesByPair = new Map<string, PageState>();
  let currentInputs: string[] = [];
  heading.tabIndex = -1;

  const setContent = (html: string, name = initialContent.heading): void => {
    view.innerHTML = html;
    heading.innerHTML = toHtml(renderTagText(name));
    progress.textContent = name === initialContent.heading ? '' : `Showing: ${name}`;
    document.title = initialContent.title.replace(initialContent.heading, () => name);
  };

  const loadComparison = async (inputs: string[]): Promise<RequestedTags & { comparison?: Comparison }> => {
    const site = await loadSite();
    const tags = resolveRequestedTags(site, inputs);
    const { from, to } = tags;
    if (inputs === currentInputs) fillPicker(picker, site.index, from, to);
    if (!tags.isValid) return tags;
    const [changes] = await Promise.all([loadChanges(site, from, to), preloadDependencies(site, from, to)]);
    return { ...tags, comparison: createComparison(site, changes, from, to) };
  };

  const showComparison = (comparison: Comparison, noticeHtml: string): void => {
    setContent(noticeHtml + renderComparison(comparison).html, getUpgradeTitle(comparison));
    view.querySelector('[data-usage-panel]')?.replaceWith(usagePanel.element);
    usagePanel.setComparison(comparison);
    view.querySelectorAll<HTMLElement>('.filters').forEach(mountFilters);
    view.querySelectorAll<HTMLElement>('#copy').forEach((container) => mountCopyButton(container, comparison));
  };

  const loadAndRender = (isTraversal = false): void => {
    const inputs = readRequestedVersions();
    if (view.querySelector('#gained')) statesByPair.set(String(currentInputs), capturePageState());
    const savedState = isTraversal ? statesByPair.get(String(inputs)) : undefined;
    currentInputs = inputs;
    if (inputs.every((input) => input === '')) {
      setContent(initialContent.view);
      return;
    }
    setContent('');
    selectTags(picker, inputs);
    loadWithRetry({
      container: view,
      subject: 'the changes',
      load: () => loadComparison(inputs),
      render({ comparison, notice }): void {
        if (!comparison) {
          setContent(toHtml(notice));
          return;
        }
        showComparison(comparison, toHtml(notice));
        mountDependencies(view, comparison);
        if (!restorePageState(savedState)) document.getElementById(location.hash.slice(1))?.scrollIntoView();
      },
      getFocusTarget: () => heading,
    });
  };

  picker.addEventListener('submit', (event) => {
    event.preventDefault();
    const url = Object.assign(new URL(location.href), { hash: '' });
    for (const { name, value } of getTagSelects(picker)) url.searchParams.set(name, value);
    if (url.href !== location.href) history.pushState(null, '', url);
    loadAndRender();
  });
  // Filters and fragment links also add history entries. Re-render only if the tag pair changed.
  addEventListener('popstate', () => {
    if (String(readRequestedVersions()) !== String(currentInputs)) loadAndRender(true);
  });
  loadAndRender();
}
