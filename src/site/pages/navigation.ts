import { extname } from 'node:path';
import { capitalize } from '../../model/format.ts';
import { memoizePerSite } from '../memoize-per-site.ts';
import type { SiteSettings } from '../settings.ts';

export const getIconFileName = ({ logo }: Pick<SiteSettings, 'logo'>): string =>
  `icon${logo ? extname(logo).toLowerCase() : '.svg'}`;

/** The header's links to the sections that have content. */
export const getSectionLinks = memoizePerSite(({ project, index, urls }): { label: string; url: string }[] =>
  [
    { label: 'Releases', url: urls.to('releases/'), isShown: true },
    { label: 'Upgrade', url: urls.to('compare/'), isShown: index.releases.length > 1 },
    { label: capitalize(project.facet.plural), url: urls.to('sigs/'), isShown: project.sigs.length > 0 },
    { label: 'Security', url: urls.to('security/'), isShown: index.changes.some(({ security }) => security) },
  ].filter(({ isShown }) => isShown),
);
