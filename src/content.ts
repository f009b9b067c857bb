// The public API of `mergebook/content`, for a host's content.config.ts.
import { defineCollection } from 'astro:content';
import { createMergesLoader, createReleasesLoader } from './integration/content-loaders.ts';
import { changeSchema } from './model/change.ts';
import { releaseSchema } from './model/release.ts';

export interface MergebookCollections {
  /** One entry for each change, by its id. `render(entry)` gives its note and description. */
  merges: ReturnType<typeof defineCollection<typeof changeSchema>>;
  /** One entry for each release, by its tag. */
  releases: ReturnType<typeof defineCollection<typeof releaseSchema>>;
}

/** Build-time collections of the history that the `mergebook()` integration reads. */
export const defineMergebookCollections = (): MergebookCollections => ({
  merges: defineCollection({ loader: createMergesLoader(), schema: changeSchema }),
  releases: defineCollection({ loader: createReleasesLoader(), schema: releaseSchema }),
});
