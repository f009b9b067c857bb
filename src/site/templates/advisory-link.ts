import { renderLink, type Markup } from './markup.ts';

const DATABASE_URLS = new Map([
  ['CVE', 'https://www.cve.org/CVERecord?id='],
  ['GHSA', 'https://github.com/advisories/'],
]);
const OSV_URL = 'https://osv.dev/vulnerability/';

/** Links an advisory id to its record in the database that issued it, or else in OSV. */
export const renderAdvisoryLink = (id: string): Markup =>
  renderLink((DATABASE_URLS.get(id.split('-', 1).join()) ?? OSV_URL) + encodeURIComponent(id.toWellFormed()), id);
