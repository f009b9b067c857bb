import type { SiteHistory } from '../site.ts';

export interface AliasRedirect {
  tag: string;
  aliasOf: string;
  targetUrl: string;
}

/** Returns a redirect for each alias tag, from its own `urls[pageType]` to that of its release. */
export const getAliasRedirects = (
  { index, urls }: SiteHistory,
  pageType: 'release' | 'audit',
): { page: { url: string }; redirect: AliasRedirect }[] =>
  index.releases.flatMap(({ tag, aliasOf }) =>
    aliasOf === null
      ? []
      : { page: { url: urls[pageType](tag) }, redirect: { tag, aliasOf, targetUrl: urls[pageType](aliasOf) } },
  );
