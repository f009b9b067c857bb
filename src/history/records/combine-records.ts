import type { Config } from '../../config/schema.ts';
import { cleanText } from '../../markdown/clean-text.ts';
import type { Change } from '../../model/change.ts';
import type { Message, MessageContext } from '../../parsers/message/message.ts';
import { parseDumpedMessage, parseMessage, parsePullRequest } from '../../parsers/message/parse-message.ts';
import { hasTargets } from '../../parsers/message/references/statements.ts';
import { ORIGINS, type SourceRecord } from '../../sources/source-record.ts';
import { applyMessage } from './apply-message.ts';
import { applyStatedFields } from './apply-stated.ts';
import { createDraft, type Draft } from './draft.ts';
import { getCommitChangeId } from '../graph/find-changes.ts';
import { createLabelParser, type LabelParser } from '../classification/labels.ts';
import { getDumpRecordId } from './deduplicate-dumps.ts';
import { compareVersions, parseVersion } from '../releases/versions.ts';

export const MAX_AUTHOR_LENGTH = 200;

export function getRecordId(record: SourceRecord): string {
  if (record.pr !== undefined) return String(record.pr);
  return record.commit ? getCommitChangeId(record.commit) : getDumpRecordId(record);
}

/** By origin, then by release. A draft that names no release is work on the next one. */
function comparePrecedence(a: SourceRecord, b: SourceRecord): number {
  if (a.origin !== b.origin) return ORIGINS.indexOf(a.origin) - ORIGINS.indexOf(b.origin);
  const [first, second] = [parseVersion(a.release ?? ''), parseVersion(b.release ?? '')];
  return first && second ? compareVersions(first, second) : Number(!first) - Number(!second);
}

function readRecord(record: SourceRecord, context: MessageContext): Message | null {
  if (record.pullRequest) return parsePullRequest(record.pullRequest, context);
  if (record.message === undefined) return null;
  const runsOn = record.origin === 'dump' && record.commit === undefined;
  return runsOn
    ? parseDumpedMessage(record.message, context)
    : parseMessage(record.message, context, record.pr, record.innerMessages);
}

/** Release-notes JSON may name any commit of the pull request, so it counts only where the merge is unknown. */
function selectCommit(records: SourceRecord[]): string | null {
  const naming = records.filter(({ commit }) => commit);
  const { commit } = naming.findLast(({ origin }) => origin !== 'notes-json') ?? naming.at(-1) ?? {};
  return commit ? cleanText(commit) : null;
}

function createCredit(login: string | undefined, authorName = ''): Change['coAuthors'][number] {
  const name = cleanText(login ?? authorName).trim();
  const author = name.length > MAX_AUTHOR_LENGTH ? `${name.slice(0, MAX_AUTHOR_LENGTH).toWellFormed()}…` : name;
  return { author, authorIsLogin: login !== undefined && author === name };
}

function deduplicateCoAuthors({ author: mainAuthor, coAuthors }: Change): Change['coAuthors'] {
  const creditsByName = new Map(coAuthors.map((credit) => [credit.author.toLowerCase(), credit]));
  for (const name of ['', mainAuthor?.toLowerCase() ?? '']) creditsByName.delete(name);
  return [...creditsByName.values()];
}

function applyRecordFields(draft: Draft, record: SourceRecord, readLabels: LabelParser): void {
  const { change } = draft;
  change.date ??= record.date ?? null;
  const credit = createCredit(record.login, record.authorName);
  if (credit.author) Object.assign(change, credit);
  if (record.coAuthors) change.coAuthors = record.coAuthors.map(({ login, name }) => createCredit(login, name));
  if (change.coAuthors.length > 0) change.coAuthors = deduplicateCoAuthors(change);
  if (record.milestone) change.milestone = cleanText(record.milestone);
  if (record.release) draft.listedIn.push(record.release);
  if (record.labels) {
    // A backport has a better stand-in for its note: that of its original.
    const title = change.noteStatus === 'missing' && !hasTargets(draft.picks) ? change.title : null;
    applyStatedFields(draft, readLabels(record.labels, title), record.origin);
  }
  if (record.stated) applyStatedFields(draft, record.stated, record.origin);
}

/**
 * Makes one draft of each change's records. Where records disagree, the stronger origin wins, and what any
 * states outright wins over what is read from a text: a map's copy of a description must not undo an edited note.
 */
export function* combineRecords(
  records: SourceRecord[],
  context: MessageContext,
  config: Pick<Config, 'labels'>,
): Generator<Draft> {
  const readLabels = createLabelParser(config.labels);
  for (const [id, own] of Map.groupBy(records, getRecordId)) {
    own.sort(comparePrecedence);
    const draft = createDraft(id, own[0]?.pr ?? null);
    draft.change.commit = selectCommit(own);
    for (const record of own) {
      const message = readRecord(record, context);
      if (message) applyMessage(draft, message, record.origin);
    }
    for (const record of own) applyRecordFields(draft, record, readLabels);
    yield draft;
  }
}
