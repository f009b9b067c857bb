// The public API. Keep package-entry.js in step with its values.
import type { AstroIntegration } from 'astro';
import type { IntegrationOptions, ReadHistoryOptions } from './config/options.ts';
import { createIntegration } from './integration/create-integration.ts';
import { resolveHostSetup } from './integration/host-setup.ts';
import type { HistoryWithBodies } from './model/history.ts';
import { SummaryReporter } from './pipeline/summary-reporter.ts';
import { resolveOptions } from './sources/config/resolve-options.ts';

export type { IntegrationOptions, ReadHistoryOptions };
export type { LayoutProps, NoteEntryProps } from './components/props.ts';
export type { Advisory } from './model/advisory.ts';
export type { Change, ChangeBody, Cve, NoteStatus } from './model/change.ts';
export { MergebookError } from './model/errors.ts';
export type { History, HistoryWithBodies } from './model/history.ts';
export type { ChangeNote, Note, Section } from './model/note.ts';
export type { FacetValue, Forge, Project } from './model/project.ts';
export type { Release } from './model/release.ts';

/** The Astro integration. It reads the repository's history and injects the routes that show it. */
export default function mergebook(options: IntegrationOptions = {}): AstroIntegration {
  return createIntegration((astro) => resolveHostSetup(options, astro));
}

/** Reads a history as `mergebook build` does. Relative paths start from the current directory. */
export async function readHistory(options: ReadHistoryOptions = {}): Promise<HistoryWithBodies> {
  const reporter = new SummaryReporter({ warn: (text) => process.emitWarning(text, 'MergebookWarning') });
  const { config, includeUnpushed } = await resolveOptions(options, '.', reporter);
  const pipeline = await import('./pipeline/read-history.ts');
  return pipeline.readHistory(config, reporter, { includeUnpushed });
}
