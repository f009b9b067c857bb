import { stripVTControlCharacters } from 'node:util';
import { cleanText } from '../markdown/clean-text.ts';
import { formatCount, formatNumber } from '../model/format.ts';
import type { History } from '../model/history.ts';
import type { Reporter } from '../model/reporter.ts';

const MAX_NAMES_IN_SUMMARY = 3;

/** Where a `SummaryReporter` writes. It receives text without control characters. */
export interface ReporterOutput extends Partial<Pick<Reporter, 'stage' | 'progress'>>, Pick<Reporter, 'warn'> {
  summarize?: (lines: string[]) => void;
}

/** Names from a repository or a file may contain escape sequences. */
export const stripControlCharacters = (text: string): string =>
  stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '');

/** `436 changes, 264 notes, 18 releases, 9 SIGs`. */
export function formatHistoryCounts({ changes, releases, project: { sigs, facet } }: History): string {
  const noteCount = changes.filter(({ noteStatus }) => noteStatus === 'note').length;
  return [
    formatCount(changes.length, 'change'),
    formatCount(noteCount, 'note'),
    formatCount(releases.length, 'release'),
    ...(sigs.length > 0 ? [formatCount(sigs.length, facet.singular, facet.plural)] : []),
  ].join(', ');
}

/** Forwards stages and warnings at once, and collects skipped items and hints for the summary. */
export class SummaryReporter implements Reporter {
  private readonly output: ReporterOutput;
  private readonly skipped = new Map<string, { count: number; names: string[] }>();
  private readonly hints = new Set<string>();

  constructor(output: ReporterOutput) {
    this.output = output;
  }

  stage(name: string): void {
    this.output.stage?.(stripControlCharacters(name));
  }

  progress(detail: string): void {
    this.output.progress?.(stripControlCharacters(detail));
  }

  warn(text: string): void {
    this.output.warn(stripControlCharacters(text));
  }

  skip(category: string, name: string): void {
    const skipped = this.skipped.getOrInsert(category, { count: 0, names: [] });
    skipped.count++;
    if (skipped.names.length < MAX_NAMES_IN_SUMMARY && !skipped.names.includes(name)) skipped.names.push(name);
  }

  hint(text: string): void {
    this.hints.add(text);
  }

  /** Writes `lines`, followed by what was skipped and the hints since the previous summary. */
  summarize(lines: string[]): void {
    const skipped = [...this.skipped].map(
      ([category, { count, names }]) =>
        `Skipped ${category}: ${formatNumber(count)} (${cleanText(names.join(', '))}${count > names.length ? ', …' : ''})`,
    );
    this.output.summarize?.([...lines, ...skipped, ...this.hints].map(stripControlCharacters));
    this.skipped.clear();
    this.hints.clear();
  }
}
