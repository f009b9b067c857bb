import type { Config } from '../../config/schema.ts';
import { getKindsForType } from '../../parsers/message/notes/conventional-commit.ts';
import { MergebookError } from '../../model/errors.ts';
import type { ExplicitFields } from '../../sources/source-record.ts';

const FACET_LABEL = /^(sig|kind|area)\/ *(\S.*)$/;
const NOTE_LABEL = /^release-notes?(?:[-/:] *(.+))?$/;

/** `title` is used as the note if a label indicates a note and the change has none. */
export type LabelParser = (labels: string[], title: string | null) => ExplicitFields;

const normalizeLabel = (label: string): string => label.trim().toLowerCase();

/** `labelMapping` maps project-specific labels to supported ones. */
export function createLabelParser(labelMapping: Config['labels']): LabelParser {
  const mappedLabels = new Map<string, string>();
  for (const [label, mappedLabel] of Object.entries(labelMapping)) {
    if (!FACET_LABEL.test(normalizeLabel(mappedLabel)) && !NOTE_LABEL.test(normalizeLabel(mappedLabel))) {
      throw new MergebookError(
        `"labels" in the configuration maps "${label}" to the unsupported label "${mappedLabel}". Use sig/NAME, kind/NAME, area/NAME, release-note, release-note-none or release-note-action-required.`,
      );
    }
    mappedLabels.set(normalizeLabel(label), normalizeLabel(mappedLabel));
  }

  return (labels, title) => {
    const stated: ExplicitFields = {};
    for (const label of labels.map((name) => mappedLabels.get(normalizeLabel(name)) ?? normalizeLabel(name)).sort()) {
      const [, facet, value] = FACET_LABEL.exec(label) ?? [];
      if (value) (stated[`${facet as 'sig' | 'kind' | 'area'}s`] ??= []).push(value);

      const [isNoteLabel, type = ''] = NOTE_LABEL.exec(label) ?? [];
      if (!isNoteLabel) continue;
      const isActionRequired = /^(?:action-required|breaking)/.test(type);
      const kinds = getKindsForType(type);
      if (isActionRequired) stated.actionRequired = true;
      if (kinds.length > 0) (stated.kinds ??= []).push(...kinds);
      if (type === 'none') stated.note = 'NONE';
      else if (title !== null && (type === '' || isActionRequired || kinds.length > 0)) stated.note ??= title;
    }
    return stated;
  };
}
