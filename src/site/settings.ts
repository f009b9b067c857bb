import type { Config } from '../config/schema.ts';

/** What the routes need from the configuration and from the Astro project. Serializable as JSON. */
export interface SiteSettings extends Pick<Config, 'css' | 'links'> {
  /** Astro's `base` followed by `routePrefix`, with a slash at each end. */
  base: string;
  /** Null if the site's URL is unknown. */
  origin: string | null;
  accent: string | null;
  /** Absolute path, as are the entries of `css` and the next three fields. */
  logo: string | null;
  historyFile: string;
  mergesDirectory: string;
  searchScriptsFile: string;
  /** Changes when the dev server regenerates `historyFile`. */
  revision: number;
  /** `batch`: Astro renders one change page with placeholders, from which a build hook writes all of them. */
  changePageMode: 'batch' | 'route' | 'dev';
  /** The language of the host's Pagefind index, if release pages belong in one. */
  hostSearchLanguage: string | null;
}
