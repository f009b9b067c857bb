import type { Change } from '../../model/change.ts';
import type { ChangeLinks } from '../backports/link-changes.ts';

/** Without a bound, thousands of backports of one change would each get the CVEs of all the others. */
const MAX_CVES = 100;

/** What a backport says of several originals is about all of them, unless one of them says so itself. */
function isSoleSource(
  backport: Change,
  links: Map<Change, ChangeLinks>,
  hasValue: (change: Change) => boolean,
): boolean {
  return hasValue(backport) && !links.get(backport)?.originals.some(hasValue);
}

function shareFlag(flag: 'security' | 'actionRequired', links: Map<Change, ChangeLinks>): void {
  const isFlagged = (change: Change): boolean => change[flag];
  const raised = [...links].filter(([, { backports }]) =>
    backports.some((pick) => isSoleSource(pick, links, isFlagged)),
  );
  for (const [original] of raised) original[flag] = true;
  for (const [change, { originals }] of links) change[flag] ||= originals.some(isFlagged);
}

function shareCves(links: Map<Change, ChangeLinks>): void {
  const adopt = (change: Change, from: Change[]): void => {
    const known = new Set(change.cves.map(({ id }) => id));
    for (const cve of from.flatMap(({ cves }) => cves.slice(0, MAX_CVES))) {
      if (known.size >= MAX_CVES || known.has(cve.id)) continue;
      known.add(cve.id);
      change.cves.push(cve);
    }
  };
  const namesCve = ({ cves }: Change): boolean => cves.length > 0;
  const cveSources = new Set(
    [...links.keys()].filter((pick) => links.get(pick)?.originals.length === 1 || isSoleSource(pick, links, namesCve)),
  );
  for (const [change, { backports }] of links)
    adopt(
      change,
      backports.filter((pick) => cveSources.has(pick)),
    );
  for (const [change, { originals }] of links) adopt(change, originals);
}

/** Says whose notes stand for each change, and gives a backport and its original each other's flags. */
export function propagateNotes(changes: Change[], links: Map<Change, ChangeLinks>, noteSuppressed: Set<Change>): void {
  const hasNote = ({ noteStatus }: Change): boolean => noteStatus === 'note';
  const mayInherit = (change: Change): boolean =>
    !hasNote(change) && !change.doNotPublish && !noteSuppressed.has(change);
  for (const change of changes) change.noteFrom = hasNote(change) ? [change.id] : [];
  for (const [change, { backports }] of links) {
    const sources = backports.filter((pick) => isSoleSource(pick, links, hasNote));
    const source = sources.find((pick) => pick.originals.length === 1) ?? sources[0];
    if (source && mayInherit(change)) change.noteFrom = [source.id];
  }
  for (const [change, { originals }] of links) {
    if (originals.length > 0 && mayInherit(change))
      change.noteFrom = [...new Set(originals.flatMap(({ noteFrom }) => noteFrom))];
  }
  shareFlag('security', links);
  shareFlag('actionRequired', links);
  shareCves(links);
}
