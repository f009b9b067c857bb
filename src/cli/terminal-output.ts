import { styleText } from 'node:util';
import { stripControlCharacters, type ReporterOutput } from '../pipeline/summary-reporter.ts';

/** Progress is redrawn on a terminal, and appended as a new line in a log. */
const PROGRESS_INTERVAL_MS = { terminal: 100, log: 10_000 };
const CLEAR_LINE = '\r\x1b[2K';

const colorize = (style: Parameters<typeof styleText>[0], text: string): string =>
  styleText(style, text, { stream: process.stderr });

export const formatElapsed = (startedAt: number): string => `${((performance.now() - startedAt) / 1000).toFixed(1)} s`;

/** Writes to standard error: one line that is redrawn on a terminal, and plain lines elsewhere. */
export class TerminalOutput implements ReporterOutput {
  /** If true, only warnings and errors are shown. */
  isQuiet = false;
  private readonly isInteractive = process.stderr.isTTY && process.env['TERM'] !== 'dumb';
  private currentStage: { name: string; startedAt: number; shownAt: number } | null = null;

  stage(name: string): void {
    this.endStage();
    if (this.isQuiet) return;
    this.currentStage = { name, startedAt: performance.now(), shownAt: performance.now() };
    process.stderr.write(this.isInteractive ? `${colorize('cyan', '•')} ${name}` : `${name}\n`);
  }

  progress(detail: string): void {
    const interval = PROGRESS_INTERVAL_MS[this.isInteractive ? 'terminal' : 'log'];
    if (!this.currentStage || performance.now() - this.currentStage.shownAt < interval) return;
    this.currentStage.shownAt = performance.now();
    const line = `${this.currentStage.name}: ${detail}`;
    // A line that wraps cannot be redrawn.
    const truncated = line.slice(0, (process.stderr.columns || 80) - 3);
    process.stderr.write(this.isInteractive ? `${CLEAR_LINE}${colorize('cyan', '•')} ${truncated}` : `${line}\n`);
  }

  warn(text: string): void {
    this.print(`${colorize('yellow', 'Warning:')} ${text}`);
  }

  fail(text: string): void {
    this.print(`${colorize('red', 'Error:')} ${stripControlCharacters(text)}`);
    this.currentStage = null;
  }

  summarize(lines: string[]): void {
    this.endStage();
    if (!this.isQuiet) this.print(['', ...lines].join('\n'));
  }

  private endStage(): void {
    if (this.currentStage && this.isInteractive) {
      const { name, startedAt } = this.currentStage;
      this.print(`${colorize('green', '✓')} ${name} ${colorize('dim', formatElapsed(startedAt))}`);
    }
    this.currentStage = null;
  }

  private print(text: string): void {
    process.stderr.write(`${this.currentStage && this.isInteractive ? CLEAR_LINE : ''}${text}\n`);
  }
}
