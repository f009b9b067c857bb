import type { TimedLine } from './measure.ts';

/**
 * Returns seconds per stage from a non-TTY build log. Each line starts a stage, and a blank line starts the summary.
 */
export function parseStageDurations(lines: TimedLine[], wallTime: number): Map<string, number> {
  const stages = new Map<string, number>();
  let current: TimedLine = { text: '(start-up)', timestamp: 0 };
  const startStage = (next: TimedLine): void => {
    stages.set(current.text, (stages.get(current.text) ?? 0) + next.timestamp - current.timestamp);
    current = next;
  };
  for (const line of lines) {
    if (line.text === '') {
      startStage({ text: '(exit)', timestamp: line.timestamp });
      break;
    }
    // Skip progress and warning lines, which contain a colon or continue the previous line.
    if (!/: |^[\s(]/.test(line.text)) startStage(line);
  }
  startStage({ text: '', timestamp: wallTime });
  return stages;
}
