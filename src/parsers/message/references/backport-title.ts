import { splitSquashNumber } from '../header.ts';

const PICK = String.raw`(?:back-?port|cherry[- ]?pick)`;
const BRANCH = String.raw`(?:(?:release|stable|maint\w*|branch|rel)[-/_ ]?)?v?\d+\.(?:\d+|x)(?:\.[\dx]+)?(?:[- ](?:stable|branch))?|(?:release|stable)[-/][\w.-]+`;
const BACKPORT_MARKER = String.raw`${PICK}(?:(?: (?:to|into|for|on))?[ :/-]+(?:${BRANCH}))?|(?:${BRANCH})(?: ${PICK})?`;
/**
 * `[release-1.2] `, `1.x: `, `Backport: ` and similar. `SUFFIX` excludes bare versions, which refer to dependencies.
 */
const PREFIX = new RegExp(String.raw`^(?:[[(](?:${BACKPORT_MARKER})[\])]:? *|(?:${BACKPORT_MARKER}): +)+`, 'i');
const SUFFIX = new RegExp(String.raw` [[(](?:${PICK} #\d+|(?!v?\d)(?:${BACKPORT_MARKER}))[\])]$`, 'i');
/** `Backport of Fix x into release/1.2.x`. */
const BACKPORT_SENTENCE = new RegExp(String.raw`^${PICK}(?: of)? "?(.+?)"? (?:into|to) (?:${BRANCH})$`, 'i');

export interface ParsedTitle {
  /** The title without backport markers and PR numbers. */
  text: string;
  /** True if the title has a release branch or backport marker. */
  hasBackportMarker: boolean;
  /** The trailing numbers, as in `Fix x (#12) (#34)`. */
  prNumbers: number[];
}

export function parseBackportTitle(title: string): ParsedTitle {
  const prNumbers: number[] = [];
  let text = title.replace(PREFIX, '').replace(BACKPORT_SENTENCE, '$1');
  let hasBackportMarker = text !== title;
  while (text.endsWith(')') || text.endsWith(']')) {
    const squash = splitSquashNumber(text);
    const stripped = squash?.title ?? text.replace(SUFFIX, '');
    if (stripped === text) break;
    if (squash) prNumbers.unshift(squash.pr);
    else hasBackportMarker = true;
    text = stripped;
  }
  return { text, hasBackportMarker, prNumbers };
}
