import type { LinkedChange } from '../../history/history-index.ts';
import type { Change, ReleaseSpan } from '../../model/change.ts';
import type { EntryChange } from '../templates/entry.ts';
import type { PackedNote } from './shard-notes.ts';

/** The fields of a change that the upgrade view needs. */
export interface ShardChange extends LinkedChange, EntryChange, Pick<Change, 'commit'> {
  /** Its index in `History.changes`. */
  position: number;
  /** The result of `UpgradeNotes.getChangeNotes`. */
  notes: PackedNote[];
  /** Safe Markdown about its CVEs. */
  details: string;
}

/** The values that a shard file omits. */
export const FIELD_DEFAULTS = {
  id: '',
  pr: null,
  commit: null,
  title: '',
  author: null,
  authorIsLogin: true,
  coAuthors: [],
  security: false,
  actionRequired: false,
  branchOnly: false,
  housekeeping: false,
  sigs: [],
  sigSource: null,
  kinds: [],
  kindSource: null,
  areas: [],
  noteFrom: [],
  originals: [],
  backports: [],
  possibleEquivalents: [],
  hasOwnCommits: false,
  undoes: [],
  revertedBy: [],
  notes: [],
  details: '',
} satisfies Partial<ShardChange>;

type Field = keyof typeof FIELD_DEFAULTS;
const FIELDS = Object.keys(FIELD_DEFAULTS) as Field[];

/** One list for each field, because similar values compress best when adjacent. */
export interface ShardFile {
  spans: ReleaseSpan[][];
  /** For each change, indexes into `spans`: first that of `presentIn`, then those of `reachableFrom`. */
  spanIndexes: number[][];
  /** Each change's `position` minus that of the previous change. */
  positionDeltas: number[];
  /** Zero encodes the default value, and for `id` the PR number. */
  columns: Record<Field, unknown[]>;
}

function encodeCell(change: ShardChange, field: Field): unknown {
  const value = change[field];
  if (field === 'id') return value === String(change.pr) ? 0 : value;
  return (Array.isArray(value) ? value.length === 0 : value === FIELD_DEFAULTS[field]) ? 0 : value;
}

export function packShard(unsorted: ShardChange[]): ShardFile {
  const changes = unsorted.toSorted((a, b) => a.position - b.position);
  const spans: ReleaseSpan[][] = [];
  const indexByKey = new Map<string, number>();
  const intern = (spanList: ReleaseSpan[]): number => {
    const key = String(spanList);
    const spanIndex = indexByKey.get(key) ?? spans.push(spanList) - 1;
    indexByKey.set(key, spanIndex);
    return spanIndex;
  };
  const columns = FIELDS.map((field) => [field, changes.map((change) => encodeCell(change, field))]);
  return {
    spans,
    spanIndexes: changes.map(({ presentIn, reachableFrom }) => [presentIn, ...reachableFrom].map(intern)),
    positionDeltas: changes.map(({ position }, row) => position - (changes[row - 1]?.position ?? 0)),
    columns: Object.fromEntries(columns) as ShardFile['columns'],
  };
}

export function unpackShard({ spans, spanIndexes, positionDeltas, columns }: ShardFile): ShardChange[] {
  let position = 0;
  return spanIndexes.map((indexes, row) => {
    const [presentIn = [], ...reachableFrom] = indexes.map((spanIndex) => spans[spanIndex] ?? []);
    position += positionDeltas[row] ?? 0;
    const change: ShardChange = { ...FIELD_DEFAULTS, position, presentIn, reachableFrom };
    for (const field of FIELDS) if (columns[field][row] !== 0) Object.assign(change, { [field]: columns[field][row] });
    change.id ||= String(change.pr);
    return change;
  });
}
