// The props of the components that the `components` setting can replace.
import type { Entry } from '../history/notes/entries/entry.ts';
import type { Site } from '../site/site.ts';
import type { Content } from '../site/templates/markup.ts';

/** Passed to `Head`, `Header` and `Footer`. */
export interface LayoutProps {
  site: Site;
  /** Without the project's name. Null for the home page. */
  title: string | null;
  description?: string | undefined;
  /** The canonical URL's path. Null for a page that search engines should not index. */
  url: string | null;
}

/** Passed to `NoteEntry`, which renders one `<li>`. */
export interface NoteEntryProps extends Entry {
  site: Site;
  /** The end of the credits line, such as "already in v1.2.3". */
  remark: Content;
  /** The `id` that the `<li>` must have, so that links to the note work. */
  anchor: string | undefined;
}
