import { defineCollection } from "astro:content";
import { c as changeSchema, n as releaseSchema } from "./shared.js";
export interface MergebookCollections {
  /** One entry for each change, by its id. `render(entry)` gives its note and description. */
  merges: ReturnType<typeof defineCollection<typeof changeSchema>>;
  /** One entry for each release, by its tag. */
  releases: ReturnType<typeof defineCollection<typeof releaseSchema>>;
}
/** Build-time collections of the history that the `mergebook()` integration reads. */
export declare const defineMergebookCollections: () => MergebookCollections;