import { markup } from './markup.ts';

// The markup that the search page and the search dialog share. `ResultsView` fills it, and replaces the
// initial status, which therefore stays only if the script fails to load.

const TIPS = [
  ['#1234', 'A pull request, or the fixes of an issue. Its URL or a commit hash works too.'],
  ['--some-flag', 'The changes that name a flag, a feature gate, an API version or a CVE.'],
  ['v1.2.3', 'A release.'],
  ['@login', "Someone's changes. Add words to search within them."],
  ['"two words"', 'A phrase.'],
];

export const SEARCH_RESULTS = markup`
  <p role="status">Loading… <span class="stalled">This is taking too long. <a href="">Reload the page</a></span></p>
  <button type="button" class="retry" hidden>Try again</button>
  <ol aria-label="Search results"></ol>
  <button type="button" class="more" hidden>Show more</button>
  <dl class="tips">${TIPS.map(([example, meaning]) => markup`<dt><code>${example}</code></dt><dd>${meaning}</dd>`)}</dl>`;
