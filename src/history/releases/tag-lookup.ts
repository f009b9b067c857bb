import { closest } from 'fastest-levenshtein';

type TaggedReleases = { tag: string }[];

/** Returns the existing tag that equals `input`, with or without a `v` prefix. */
export const findTag = (input: string, releases: TaggedReleases): string | undefined =>
  [input, `v${input}`, input.replace(/^v/, '')].find((variant) => releases.some(({ tag }) => tag === variant));

/** Returns the tag with the smallest edit distance, preferring the newest. `releases` must not be empty. */
export const findClosestTag = (input: string, releases: TaggedReleases): string =>
  closest(input, releases.map(({ tag }) => tag).reverse());

/** Formats the error message for a `tag` that is not in `releases`. */
export function formatUnknownTagError(tag: string, releases: TaggedReleases, suggestTag = findClosestTag): string {
  if (releases.length === 0) return `there is no release ${tag}: this history has no version tags.`;
  return `there is no release ${tag}. Did you mean ${suggestTag(tag, releases)}?`;
}
