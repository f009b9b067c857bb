/** The names with which the dev server refreshes the collections. */
export const LOADER_NAMES = { merges: 'mergebook-merges', releases: 'mergebook-releases' };
