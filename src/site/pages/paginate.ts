export interface Section<E> {
  /** The URL fragment. */
  id: string;
  heading: string;
  entries: E[];
  /** Initially collapsed. Folded sections must come last. */
  folded?: boolean;
}

/** The part of a section that is on one page. */
export interface Slice<S, E> {
  section: S;
  entries: E[];
  continued: boolean;
}

/**
 * Fills pages in order, each up to `maxWeight`. There is at least one page, and empty sections are left out.
 * Folded sections share a page with the others only if all of them fit.
 */
export function paginate<E, S extends Section<E>>(
  sections: S[],
  getWeight: (entry: E) => number,
  maxWeight: number,
): Slice<S, E>[][] {
  const pages: Slice<S, E>[][] = [[]];
  let pageWeight = 0;
  const startPage = (): void => {
    if (pageWeight > 0) pages.push([]);
    pageWeight = 0;
  };
  const folded = sections.filter((section) => section.folded);
  const foldedWeight = folded.flatMap(({ entries }) => entries).reduce((sum, entry) => sum + getWeight(entry), 0);

  for (const section of sections) {
    if (section === folded[0] && foldedWeight > 0 && pageWeight + foldedWeight > maxWeight) startPage();
    let slice: Slice<S, E> | undefined;
    for (const entry of section.entries) {
      const weight = getWeight(entry);
      if (pageWeight + weight > maxWeight) startPage();
      if (!slice || pageWeight === 0) {
        slice = { section, entries: [], continued: slice !== undefined };
        pages.at(-1)?.push(slice);
      }
      slice.entries.push(entry);
      pageWeight += weight;
    }
  }
  return pages;
}
