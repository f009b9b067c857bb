import type { Release } from '../model/release.ts';
import type { Site } from '../site/site.ts';

/** The result of `getStaticPaths` for a file beside each release's page. `write` is called when it is requested. */
export const getReleasePaths = (
  { index, urls }: Site,
  write: (release: Release) => string,
): { params: { path: string | undefined }; props: { getText: () => string } }[] =>
  index.releases
    .filter(({ aliasOf }) => aliasOf === null)
    .map((release) => ({
      params: { path: urls.toRestParameter('releases/', urls.release(release.tag)) },
      props: { getText: () => write(release) },
    }));
