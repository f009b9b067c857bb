import type { Change } from '../../../model/change.ts';
import { classifyReferences, findReferences } from '../../../parsers/message/references/references.ts';
import { findAdvisoryIds } from '../../../parsers/changelog/entries/parse-entry.ts';
import type { ChangelogEntry } from '../../../parsers/changelog/types.ts';
import type { GitChange } from '../../graph/find-changes.ts';
import { getCommitSubject } from '../../graph/commit-graph.ts';
import { isHousekeepingTitle } from '../../backports/housekeeping.ts';
import { createWordingIndex, extractStems, extractSummaryStems, type WordingDocument } from './wording.ts';

/** What links can be based on. Each map is keyed by change id. */
export interface LinkEvidence {
  changes: Map<string, Change>;
  gitChanges: Map<string, GitChange>;
  fragmentEntries: Map<string, ChangelogEntry[]>;
  addedTexts: Map<string, string>;
}

type WordingSearch = (stems: Set<string>) => WordingDocument<Change>[];

/** A pull request with more commits than this merges a branch, whose messages are about other work. */
const MAX_INNER_COMMIT_COUNT = 20;

function computeOnce<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** The changes of one release, with the originals of its backports. Each index is built on first use. */
export class LinkScope {
  /** Pairs of a change to link and the change whose texts describe it: itself, or its only original. */
  private readonly members: [target: Change, source: Change][];
  private readonly ids: Set<string>;
  private readonly evidence: LinkEvidence;

  constructor(changeIds: string[], evidence: LinkEvidence) {
    const getChanges = (ids: string[]): Change[] => ids.flatMap((id) => evidence.changes.get(id) ?? []);
    this.evidence = evidence;
    this.members = getChanges(changeIds).flatMap((change) => [
      [change, change] as [Change, Change],
      ...getChanges(change.originals).map((original): [Change, Change] => [
        change.originals.length === 1 ? change : original,
        original,
      ]),
    ]);
    this.ids = new Set(this.members.map(([, { id }]) => id));
  }

  has({ id }: Change): boolean {
    return this.ids.has(id);
  }

  /** Keyed by `fixes #123`, `mentions #123` or an advisory id. */
  readonly getReferenceIndex = computeOnce(() => {
    const index = new Map<string, Set<Change>>();
    for (const [target, source] of this.members) {
      const innerReferences = this.getInnerMessages(source)
        .filter((text) => text.includes('#'))
        .map((text) => classifyReferences({ text, references: findReferences(text, { repository: null }) }));
      const fragmentNumbers = (this.evidence.fragmentEntries.get(source.id) ?? []).flatMap(({ prs, issues, numbers }) =>
        [...prs, ...issues, ...numbers].map((number) => `#${number}`),
      );
      const fixes = [...fragmentNumbers, ...[source, ...innerReferences].flatMap((references) => references.fixes)];
      const mentions = isHousekeepingTitle(source.title)
        ? []
        : [...source.mentions, ...source.backportOf.map((pr) => `#${pr}`)];
      const keys = [
        ...fixes.map((reference) => `fixes ${reference}`),
        ...mentions.map((reference) => `mentions ${reference}`),
        ...source.cves.map(({ id }) => id),
        ...(source.security ? findAdvisoryIds(source.title) : []),
      ];
      for (const key of keys) index.getOrInsert(key, new Set()).add(target);
    }
    return index;
  });

  readonly getFragmentSearch = this.createSearch(({ id }) =>
    (this.evidence.fragmentEntries.get(id) ?? []).map(({ text }) => extractSummaryStems(text)),
  );

  readonly getAddedTextSearch = this.createSearch((change) => {
    const text = this.evidence.addedTexts.get(change.id);
    return text === undefined || isHousekeepingTitle(change.title) ? [] : text.split(/\n *[-*+] /).map(extractStems);
  });

  readonly getSummarySearch = this.createSearch((change) => this.getSummaries(change));

  /** Returns the stems of the title, the note and each commit subject of `change`. */
  getSummaries(change: Change): Set<string>[] {
    const subjects = this.getInnerCommits(change).map(getCommitSubject);
    return [...new Set([change.title, change.note ?? change.title, ...subjects])].map(extractSummaryStems);
  }

  private getInnerCommits({ id }: Change): GitChange['mergeCommits'] {
    const inner = this.evidence.gitChanges.get(id)?.candidate.inner ?? [];
    return inner.length > MAX_INNER_COMMIT_COUNT ? [] : inner;
  }

  private getInnerMessages(change: Change): string[] {
    return this.getInnerCommits(change).map(({ message }) => message);
  }

  private createSearch(getDocuments: (source: Change) => Set<string>[]): () => WordingSearch {
    return computeOnce(() =>
      createWordingIndex(
        this.members.flatMap(([value, source]) => getDocuments(source).map((stems) => ({ value, stems }))),
      ),
    );
  }
}
