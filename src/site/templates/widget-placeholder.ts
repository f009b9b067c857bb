import { markup } from './markup.ts';

/**
 * Stands in for a widget until its script runs. The style sheet reveals the inner text after a timeout, so it also works
 * if no script loads. A browser does not request a failed module again, so only a reload retries.
 */
export const WIDGET_PLACEHOLDER = markup`<span data-pending role="status">Loading… <span>A script has not loaded. <a href="">Reload</a></span></span>`;
