/** What the browser does not restore for content that a script renders: the scroll position and the open folds. */
export interface PageState {
  scrollY: number;
  /** The `open` state of each `details`, by `getFolds` key. */
  folds: Record<string, boolean>;
}

const getStorageKey = (): string => `mergebook:${location.pathname}${location.search}`;

/** The state that awaits content. Null once the user has interacted with the page. */
let pendingState: PageState | null = null;

/** Keys each fold by the nearest `id` and its index there, which do not depend on what else has loaded. */
function getFolds(): [string, HTMLDetailsElement][] {
  const foldsById = Map.groupBy(
    document.querySelectorAll<HTMLDetailsElement>('main details'),
    (details) => details.closest('[id]')?.id,
  );
  return [...foldsById].flatMap(([id, folds]) =>
    folds.map((details, index): [string, HTMLDetailsElement] => [`${id}:${index}`, details]),
  );
}

export const capturePageState = (): PageState => ({
  scrollY,
  folds: Object.fromEntries(getFolds().map(([key, { open }]) => [key, open])),
});

/** Call it after rendering content that has loaded. Returns false if there is nothing to restore. */
export function restorePageState(state = pendingState): boolean {
  if (!state) return false;
  for (const [key, details] of getFolds()) details.open = state.folds[key] ?? details.open;
  scrollTo(0, state.scrollY);
  return true;
}

/** Saves the state when the page is left, and restores it after back, forward and reload. */
export function trackPageState(): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  try {
    if (navigation?.type !== 'navigate')
      pendingState = JSON.parse(sessionStorage.getItem(getStorageKey()) ?? 'null') as PageState | null;
  } catch {
    // The user has blocked storage.
    return;
  }
  addEventListener('pagehide', () => sessionStorage.setItem(getStorageKey(), JSON.stringify(capturePageState())));
  for (const type of ['wheel', 'pointerdown', 'keydown', 'popstate'])
    addEventListener(type, () => (pendingState = null), { passive: true });
  restorePageState();
}
