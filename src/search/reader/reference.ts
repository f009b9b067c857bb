import { COMMIT_PREFIX_LENGTH } from '../format.ts';
import { hasSeparateIssueNumbers, getRepositoryPath } from '../../model/forge-urls.ts';
import type { Forge } from '../../model/project.ts';

/** A parsed exact-lookup query. A long number sets both `pr` and `commit`. */
export interface Reference {
  pr?: string;
  /** In the format of `Change.fixes`. */
  issue?: string;
  commit?: string;
  /** A CVE, GHSA or KEP ID. */
  advisory?: string;
  /** The candidate tags in a release's URL. */
  releaseNames?: string[];
  /** Shown if the lookup has no results. If null, the query falls back to full-text search. */
  notFoundMessage: string | null;
}

const NUMBER_PATTERN = /^(?:(pr|pull request|pull|mr|issue|gh)[ /-]?|([\w.-]+(?:\/[\w.-]+)*)(?=[#!]))?([#!]?) ?(\d+)$/i;
/** A redirector whose host names the type of reference: `pr.example.org/12`, `issues.example.org/12`. */
const SHORT_LINK_PATTERN = /^(?:https?:\/\/)?(pr|pull|issue|bug)s?\.[^\s/]+\/(\d+)(?:[/?#]\S*)?$/i;
/** A release on a forge, or on this site. */
const RELEASE_URL_PATTERN =
  /^(?:https?:\/\/[^\s/]+|[^\s/]+\.[a-z]+)\/(?:(\S*?)\/)??(?:-\/)?(releases\/tag|commits\/tag|tags|releases)\/([^\s?#]+?)\/?(?:[?#]\S*)?$/i;
const URL_PATTERN =
  /^(?:https?:\/\/)?[^\s/]*\/(?:(\S*?)\/)??(?:-\/)?(pulls?|pull-requests|pullrequest|pr|merge_requests|issues|commits?|change)\/([\da-f]+)(?:[/?#.]\S*)?$/i;
const COMMIT_HASH_PATTERN = new RegExp(`^(?:commit |\\^)?([\\da-f]{${COMMIT_PREFIX_LENGTH},64})$`, 'i');

/** Returns `owner/name` if `repository` is another repository than the site's, else null. */
function resolveOtherRepository(repository: string | undefined, forge: Forge | null): string | null {
  if (!repository || !forge) return null;
  const path = getRepositoryPath(forge);
  const segments = path.toLowerCase().split('/');
  // For `acme/widgets`, people also write `widgets`, `acme` and `a/w`.
  const ownNames = [segments.join('/'), ...segments, segments.map((segment) => segment.charAt(0)).join('/')];
  if (ownNames.includes(repository.toLowerCase())) return null;
  return repository.includes('/') ? repository : path.replace(/[^/]*$/, repository);
}

function toNumberReference(
  digits: string,
  kind: string,
  repository: string | undefined,
  forge: Forge | null,
): Reference {
  const number = digits.replace(/^0+(?=\d)/, '');
  const otherRepository = resolveOtherRepository(repository, forge);
  if (otherRepository) {
    const issue = `${otherRepository}#${number}`;
    return { issue, notFoundMessage: `${issue} is in another repository, and no change here fixes it.` };
  }
  const issue = `#${number}`;
  if (/^(?:!|mr|merge_requests)$/i.test(kind))
    return { pr: number, notFoundMessage: `There is no merge request !${number} here.` };
  if (/^issue/i.test(kind) && hasSeparateIssueNumbers(forge))
    return { issue, notFoundMessage: `No change here fixes ${issue}.` };
  return {
    pr: number,
    issue,
    ...(kind === '' && digits.length >= COMMIT_PREFIX_LENGTH && { commit: digits }),
    notFoundMessage: `There is no pull request ${issue} here, and no change that fixes an issue of that number.`,
  };
}

const toCommitReference = (commit: string, isUnambiguous: boolean): Reference => ({
  commit: commit.toLowerCase(),
  notFoundMessage: isUnambiguous ? `No change here has the commit ${commit}.` : null,
});

function toReleaseReference(encodedTag: string, repository: string | undefined, forge: Forge | null): Reference {
  // `URLSearchParams` decodes without throwing. The site escapes a character of a tag as `~hex~`.
  const tag = (new URLSearchParams(`tag=${encodedTag.replace(/[+&]/g, encodeURIComponent)}`).get('tag') ?? '').replace(
    /~([\da-f]{2,4})~/g,
    (_, code: string) => String.fromCodePoint(parseInt(code, 16)),
  );
  const otherRepository = resolveOtherRepository(repository, forge);
  if (otherRepository) return { notFoundMessage: `${tag} is a release of another repository, ${otherRepository}.` };
  // The URL of a long release's later page ends in the page number.
  return { releaseNames: [tag, tag.replace(/\/\d+$/, '')], notFoundMessage: `There is no release ${tag} here.` };
}

/** Returns the page name of the release line that `text` names as a branch or a range: `1.11.x` for `release-1.11`. */
export function parseReleaseLine(text: string): string | null {
  const [, branchVersion] = /^(?:release|stable|rel|maint)s?[ /-]v?(\d+(?:\.\d+)?)(?:\.x)?$/i.exec(text) ?? [];
  const version = branchVersion ?? /^(\S*\d)\.[x*]$/i.exec(text)?.[1];
  return version ? `${version}.x` : null;
}

export function parseReference(query: string, forge: Forge | null): Reference | null {
  // Strip surrounding brackets and punctuation from pasted text.
  const text = query.replace(/^[(<[`]+|[)>\]`.,;:]+$/g, '');

  const [, keyword, repository, sign, number] = NUMBER_PATTERN.exec(text) ?? [];
  if (number) return toNumberReference(number, keyword ?? sign ?? '', repository, forge);

  const [, path, kind = '', id] = URL_PATTERN.exec(text) ?? [];
  if (id && /^c/i.test(kind)) return toCommitReference(id, true);
  // `/pr/` URLs belong to this site, so `path` is not a repository.
  if (id && /^\d+$/.test(id)) return toNumberReference(id, kind, kind === 'pr' ? undefined : path, forge);

  const [, linkKind = '', linkNumber] = SHORT_LINK_PATTERN.exec(text) ?? [];
  if (linkNumber) return toNumberReference(linkNumber, linkKind.replace(/bug/i, 'issue'), undefined, forge);

  const [, releasePath, releaseKind, tag] = RELEASE_URL_PATTERN.exec(text) ?? [];
  // `/releases/TAG` may be on this site, where `releasePath` is not a repository.
  if (tag) return toReleaseReference(tag, releaseKind === 'releases' ? undefined : releasePath, forge);

  const [, hash] = COMMIT_HASH_PATTERN.exec(text) ?? [];
  // Shorter hex strings may be words, such as `defaced` and `ed25519`.
  if (hash) return toCommitReference(hash, hash.length >= 12);

  const [, year, serial] = /(?:^|^https?:\S+[/=])CVE[\p{Pd} ]?(\d{4})[\p{Pd} ](\d{4,})\/?$/iu.exec(text) ?? [];
  const [, kep] = /^KEP[\p{Pd} #]{0,2}0*(\d+)$/iu.exec(text) ?? [];
  const [, ghsa] = /(?:^|^https?:\S+\/)(GHSA(?:-[\da-z]{4}){3})\/?$/i.exec(text) ?? [];
  const advisory = year ? `CVE-${year}-${serial ?? ''}` : kep ? `KEP-${kep}` : ghsa;
  return advisory ? { advisory, notFoundMessage: `Nothing here names ${advisory}.` } : null;
}
