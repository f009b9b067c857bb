const COMMENT_OR_CODE = /`[^`\n]{1,300}`|<!--/g;
/** Start and end comments of the regions that bots add to a description. */
const BOT_REGIONS = [
  ['<!-- Reviewable:start', '<!-- Reviewable:end -->'],
  ['<!-- This is an auto-generated comment:', '<!-- end of auto-generated comment: '],
] as const;

/** Reads text line by line. The caller chooses per line whether to skip HTML comments, since code keeps them. */
export class LineReader {
  private position = 0;
  private readonly text: string;
  private readonly hasComments: boolean;
  private readonly searchCache = new Map<string, { from: number; offset: number }>();

  constructor(text: string) {
    this.text = text;
    this.hasComments = text.includes('<!--');
  }

  get done(): boolean {
    return this.position > this.text.length;
  }

  readRawLine(): string {
    const lineEnd = this.text.indexOf('\n', this.position);
    const end = lineEnd < 0 ? this.text.length : lineEnd;
    const line = this.text.slice(this.position, end);
    this.position = end + 1;
    return line;
  }

  /** Rewinds over `lines`, which must be the last raw lines read. */
  unread(lines: string[]): void {
    for (const line of lines) this.position -= line.length + 1;
  }

  /** Reads a line without HTML comments. A multi-line comment is skipped to its end. */
  readVisibleLine(): string {
    if (!this.hasComments) return this.readRawLine();
    let visible = '';
    for (let offset = this.position; this.findIndex('<!--', offset) < this.findIndex('\n', offset);) {
      COMMENT_OR_CODE.lastIndex = offset;
      const { index = offset, 0: token = '' } = COMMENT_OR_CODE.exec(this.text) ?? {};
      const end = token === '<!--' ? this.findCommentEnd(index) : null;
      offset = end ?? index + token.length;
      if (end === null) continue;
      visible += this.text.slice(this.position, index);
      this.position = end;
    }
    return visible + this.readRawLine();
  }

  /**
   * Returns Infinity if not found. Caches the last result per `needle`, so that advancing searches are linear in total.
   */
  private findIndex(needle: string, from: number): number {
    const cached = this.searchCache.get(needle);
    if (cached && cached.from <= from && from <= cached.offset) return cached.offset;
    const index = this.text.indexOf(needle, from);
    const offset = index < 0 ? Infinity : index;
    this.searchCache.set(needle, { from, offset });
    return offset;
  }

  private findCommentEnd(start: number): number | null {
    const regionEnd = BOT_REGIONS.find(([startMarker]) => this.text.startsWith(startMarker, start))?.[1];
    const lastComment = regionEnd ? this.findIndex(regionEnd, start) : Infinity;
    const close = this.findIndex('-->', lastComment === Infinity ? start + 2 : lastComment);
    const startsLine = /(?:^|\n) {0,3}$/.test(this.text.slice(Math.max(0, start - 5), start));
    if (close < (startsLine ? Infinity : this.findIndex('<!--', start + 4))) return close + 3;
    // End an unclosed comment at the next fence: authors sometimes delete the template's `-->` by accident.
    return startsLine ? Math.min(this.findIndex('\n```', start), this.text.length) : null;
  }
}

export function stripHtmlComments(text: string): string {
  if (!text.includes('<!--')) return text;
  const reader = new LineReader(text);
  const lines: string[] = [];
  while (!reader.done) lines.push(reader.readVisibleLine());
  return lines.join('\n');
}
