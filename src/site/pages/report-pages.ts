import type { Section } from './paginate.ts';

/** A section of the audit or of the security page. */
export interface ReportSection<Row> extends Section<Row> {
  lead: string;
}

/** Report rows compress to about a quarter, and a page's budget is 100 kB gzipped. */
export const REPORT_HTML_PER_PAGE = 240_000;
