import type { Targets } from '../../parsers/message/message.ts';
import type { Change, ChangeBody } from '../../model/change.ts';
import type { Origin } from '../../sources/source-record.ts';

/** A change with the data from all of its sources, before linking and release assignment. */
export interface Draft {
  change: Change;
  prose: ChangeBody;
  picks: Targets;
  reverts: Targets;
  mentionedSigs: string[];
  sigOrigin: Origin | undefined;
  kindOrigin: Origin | undefined;
  /** The source that set `actionRequired` explicitly. */
  urgencyOrigin: Origin | undefined;
  /** The tags under which release-notes JSON lists the change. */
  listedIn: string[];
  /** The note text from every source, including overridden ones. */
  noteVariants: string[];
  /** True if a map or release-notes JSON sets the note to NONE. Also disables note inheritance. */
  noteSuppressed: boolean;
  /** The source that set `do_not_publish`. */
  withheldBy: Origin | undefined;
}

const createEmptyTargets = (): Targets => ({ prs: [], commits: [], titles: [] });

export function createDraft(id: string, pr: number | null): Draft {
  const change: Change = {
    id,
    pr,
    commit: null,
    title: '',
    author: null,
    authorIsLogin: false,
    coAuthors: [],
    date: null,
    note: null,
    noteStatus: 'missing',
    notes: [],
    noteFrom: [],
    doNotPublish: false,
    actionRequired: false,
    security: false,
    cves: [],
    documentation: [],
    milestone: null,
    sigs: [],
    sigSource: null,
    sigReason: null,
    kinds: [],
    kindSource: null,
    kindReason: null,
    areas: [],
    backportOf: [],
    reverts: [],
    batch: [],
    fixes: [],
    mentions: [],
    originals: [],
    backports: [],
    possibleEquivalents: [],
    hasOwnCommits: false,
    undoes: [],
    revertedBy: [],
    reverted: false,
    branchOnly: false,
    housekeeping: false,
    placed: false,
    unreleasedOn: [],
    reachableFrom: [],
    presentIn: [],
  };
  return {
    change,
    prose: { description: '', unattributed: '', shortened: false },
    picks: createEmptyTargets(),
    reverts: createEmptyTargets(),
    mentionedSigs: [],
    sigOrigin: undefined,
    kindOrigin: undefined,
    urgencyOrigin: undefined,
    listedIn: [],
    noteVariants: [],
    noteSuppressed: false,
    withheldBy: undefined,
  };
}
