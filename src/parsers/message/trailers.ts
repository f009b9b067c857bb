/** A pull request that a trailer names. */
export interface TrailerReference {
  /** `owner/name` in lower case, or null for a bare `#123`. */
  repository: string | null;
  pr: number;
}

export interface PrTrailers {
  /** The pull request that first merged the commit. */
  original: TrailerReference | null;
  /** The pull request that merged this copy of the commit into a release branch. */
  backport: TrailerReference | null;
}

const KEY = String.raw`(?:PR|MR|(?:pull|merge)[ -]request)(?:[ -](?:URL|link|resolved))?:|PR Close:?|Part-of:(?= <)`;
const PR_URL = String.raw`<?https?://[^\s/]+/(?<repository>\S{1,200}?)(?:/-)?/(?:pulls?|pull-requests|merge_requests)/`;
/** Must start its line: an indented trailer belongs to a quoted message, such as that of a vendored commit. */
const PR_TRAILER = new RegExp(
  String.raw`\n(?:(?<backport>Backport-)|Original-)?(?:${KEY})[ \t]+(?:[#!]|${PR_URL})(?<pr>[1-9]\d{0,8})/?>?[ \t\r]*(?=\n|$)`,
  'gi',
);

/** Parses `PR-URL:`, `Backport-PR-URL:` and equivalent trailers. Of repeated trailers, the last one applies. */
export function parsePrTrailers(message: string): PrTrailers {
  const trailers: PrTrailers = { original: null, backport: null };
  for (const { groups = {} } of message.matchAll(PR_TRAILER)) {
    const reference = { repository: groups['repository']?.toLowerCase() ?? null, pr: Number(groups['pr']) };
    trailers[groups['backport'] ? 'backport' : 'original'] = reference;
  }
  return trailers;
}
