import { createDraft } from '../../src/history/records/draft.ts';
import type { Change } from '../../src/model/change.ts';

/** Creates an invented change with default values, overridden by `fields`. */
export function makeChange(fields: Partial<Change> = {}): Change {
  const pr = fields.pr === undefined ? 1 : fields.pr;
  const id = fields.id ?? String(pr);
  return {
    ...createDraft(id, pr).change,
    title: `Change ${pr}`,
    placed: true,
    ...(fields.note && { noteStatus: 'note', notes: [{ source: 'message' }], noteFrom: [id] }),
    ...fields,
  };
}
