import type { Loader, LoaderContext } from 'astro/loaders';
import { compileChangeMdx } from '../exporters/mdx/compile-mdx.ts';
import { readFrontMatter } from '../exporters/mdx/front-matter.ts';
import { serializeHast } from '../markdown/compile-markdown.ts';
import { readChangeMdx } from '../site/pages/change-pages.ts';
import type { SiteSettings } from '../site/settings.ts';
import { loadSiteHistory } from '../site/site.ts';
import { LOADER_NAMES } from './loader-names.ts';

/** The import resolves once the build script has written the files. A refresh passes the settings of its revision. */
const getSettings = async ({ refreshContextData }: LoaderContext): Promise<SiteSettings> =>
  (refreshContextData?.['settings'] as SiteSettings | undefined) ??
  (await import('virtual:mergebook/settings')).default;

/** Compiles content/merges/*.mdx straight to HTML. Astro's `glob()` loader would bundle each file, which takes minutes. */
export const createMergesLoader = (): Loader => ({
  name: LOADER_NAMES.merges,
  async load(context) {
    const settings = await getSettings(context);
    const { index, links } = await loadSiteHistory(settings);
    const entries = [];
    for (const change of index.changes) {
      const source = readChangeMdx(settings.mergesDirectory, change);
      const data = await context.parseData({ id: change.id, data: readFrontMatter(source) as Record<string, unknown> });
      const { note, description } = compileChangeMdx(source, links);
      entries.push({ id: change.id, data, rendered: { html: serializeHast([...note, ...description]) } });
    }
    context.store.clear();
    for (const entry of entries) context.store.set(entry);
  },
});

export const createReleasesLoader = (): Loader => ({
  name: LOADER_NAMES.releases,
  async load(context) {
    const settings = await getSettings(context);
    const { index } = await loadSiteHistory(settings);
    context.store.clear();
    for (const release of index.releases) context.store.set({ id: release.tag, data: { ...release } });
  },
});
