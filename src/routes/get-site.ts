import handWritten from 'virtual:mergebook/hand-written';
import settings from 'virtual:mergebook/settings';
import { resolveKnownIssues } from '../site/hand-written.ts';
import { loadSiteHistory, type Site } from '../site/site.ts';

export async function getSite(): Promise<Site> {
  const history = await loadSiteHistory(settings);
  return { ...history, settings, handWritten, knownIssues: resolveKnownIssues(handWritten, history.index.releases) };
}

/** The result of `getStaticPaths` for a route whose pattern is `directory` followed by `[...path]`. */
export async function getPagePaths<Props extends { page: { url: string } }>(
  directory: string,
  listPages: (site: Site) => Props[],
): Promise<{ params: { path: string | undefined }; props: Props & { site: Site } }[]> {
  const site = await getSite();
  return listPages(site).map((props) => ({
    params: { path: site.urls.toRestParameter(directory, props.page.url) },
    props: { ...props, site },
  }));
}
