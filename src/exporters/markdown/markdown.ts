import { HistoryIndex } from '../../history/history-index.ts';
import type { TagRange } from '../../history/releases/tag-range.ts';
import type { History } from '../../model/history.ts';
import { createExportContext, type ExportContextOptions } from './export-context.ts';
import { readBuiltInTemplate } from './read-template.ts';
import { compileTemplate, type TemplateRenderer } from './render-template.ts';
import { getTemplateVariables } from './template-variables.ts';

export interface MarkdownOptions extends ExportContextOptions {
  /** By default, the layout of Kubernetes' release notes. */
  render?: TemplateRenderer;
}

/**
 * Formats one release (`to`), an upgrade (`from` and `to`) or the whole changelog. The tags must exist in `history`.
 */
export function historyToMarkdown(history: History, range: TagRange, options: MarkdownOptions = {}): string {
  const { render = compileTemplate(readBuiltInTemplate()) } = options;
  return render(getTemplateVariables(createExportContext(new HistoryIndex(history), history, options), range));
}
