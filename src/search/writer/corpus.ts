import { BLOCK_SIZE, FIELDS, type CorpusLayout, type FieldTexts } from '../format.ts';
import { TermTable } from './term-table.ts';

/** Occupies one word position without being indexed. */
const PADDING = ' .';
/** Pagefind rejects a page without words. This is a stop word, so no query matches it. */
const PLACEHOLDER_WORD = 'a';

/**
 * The single page that Pagefind indexes: the concatenated terms of all documents. With one page each, a client
 * would first download Pagefind's page list, and a common term would take quadratic time.
 */
export class Corpus {
  readonly layout: CorpusLayout = { note: [], title: [], description: [] };
  readonly terms = new TermTable();
  private readonly lines: string[] = [];

  /** Appends the next document. `texts` is null if it has no indexed text. */
  add(texts: FieldTexts | null): void {
    const documentId = this.layout.note.length;
    for (const field of FIELDS) {
      const terms = texts ? this.terms.addText(texts[field], field === 'note' ? documentId : null) : [];
      const blockCount = Math.ceil(terms.length / BLOCK_SIZE);
      this.layout[field].push(blockCount);
      if (blockCount > 0) this.lines.push(terms.join(' ') + PADDING.repeat(blockCount * BLOCK_SIZE - terms.length));
    }
  }

  /** Terms contain only letters and digits, so no escaping is needed. */
  toHtml(): string {
    return `<html lang="en"><body>${this.lines.join('\n') || PLACEHOLDER_WORD}</body></html>`;
  }
}
