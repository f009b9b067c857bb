/** A reporter that keeps what it is told. */
export function createRecordingReporter() {
  const reported = {
    stages: [] as string[],
    progress: [] as string[],
    warnings: [] as string[],
    hints: [] as string[],
  };
  const skipped: Record<string, string[]> = {};
  return {
    reported: { ...reported, skipped },
    stage: (name: string) => void reported.stages.push(name),
    progress: (detail: string) => void reported.progress.push(detail),
    warn: (text: string) => void reported.warnings.push(text),
    hint: (text: string) => void reported.hints.push(text),
    skip: (what: string, name: string) => void (skipped[what] ??= []).push(name),
  };
}
