export interface VersionHeading {
  version: string | null;
  packageName: string | null;
  unreleased: boolean;
  hasDate: boolean;
  /** Words follow the version, as in `Python 3.12 support`. */
  hasTrailingWords: boolean;
}

const MAX_HEADING_LENGTH = 400;
const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
export const DATE = new RegExp(
  String.raw`(?<![\w.-])(?:\d{4}[-/](?:\d\d?|${MONTH})[-/]\d\d?|\d\d?/\d\d?/\d{4}|(?:${DAY}[ -])?${MONTH},?[ -](?:${DAY},? )?\d{4})(?!\d)`,
  'gi',
);
const VERSION =
  /(?<![\w.])(?:v?\d+(?:\.\d+){1,3}(?: (?:alpha|beta|rc) ?\d+|[-.]?(?:alpha|beta|rc|dev|pre|post|a|b|p)\d*(?![a-z]))?(?:[-+.](?!x\b)[\da-z]+){0,6}|v\d+(?![ ]\d+\.)|(?<=^(?:version|release) )\d+)(?!\w|\.[\dx])/i;
const UNRELEASED =
  /\b(?:unreleased|not (?:yet )?released|in development|under development|upcoming|tb[acd]|next (?:release|version))\b|\d{4}-(?:xx|\?\?)/i;
const UNRELEASED_TITLE =
  /^\W*(?:(?:main|master|head|trunk|dev|development|next|vnext|(?:latest|pending) changes)\W*$|(?:\S+\W+){0,2}(?:unreleased|in development|development version|upcoming|next (?:release|version))(?: changes| release| version)?(?:\W*$| *[-–(]))/i;
/** `Changes between 1.0 and 1.1` heads the section of 1.1. */
const VERSION_RANGE_START = /^(?:\w+ )?changes (?:from|between) (?:\S+ ){1,2}(?:to|and) /i;
const FILLER_WORDS =
  /(?<![^ ])(?:version|release[sd]?|notes?|change ?log|changes|news|noteworthy|overview|highlights|what['’]s|new|in|for|of|tag)(?![^ :])/gi;
/** Words that make a heading a statement about a version. */
const STATEMENT_WORDS =
  /(?<![^ ])(?:to|from|since|with|than|before|after|creating|downloads?|upgrad\w+|updat\w+|migrat\w+|support\w*|requires?|removed|deprecat\w+|incompatible|breaking)(?![^ :])/i;

/** Removes links, HTML, emphasis and escapes from a heading or a label. */
export const stripMarkup = (text: string): string =>
  text
    .slice(0, MAX_HEADING_LENGTH)
    .replace(/\]\([^()]*\)|<\/?[a-z][^<>]*>|\{#[^{}]*\}|[[\]*`\\]|(?<!\w)_+|_+(?!\w)|(?<!\w):[a-z_]+:/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Reads the version of a heading such as `2020-01-02, Version 1.2.0`, or returns null if it names no release. */
export function parseVersionHeading(heading: string): VersionHeading | null {
  const title = stripMarkup(heading).replace(VERSION_RANGE_START, '');
  // `2020.01.02` is a calendar version unless another version accompanies it.
  const withoutDottedDate = title.replace(/\b\d{4}\.\d\d\.\d\d\b/, '|');
  const text = (VERSION.test(withoutDottedDate) ? withoutDottedDate : title).replace(DATE, '|');
  const hasDate = text !== title;
  const match = VERSION.exec(text);
  if (!match) {
    // `UNRELEASED_TITLE` backtracks polynomially in a run of punctuation, such as an underline.
    if (!UNRELEASED_TITLE.test(text.replace(/(\W{3})\W+(?=\W)/g, '$1'))) return null;
    return { version: null, packageName: null, unreleased: true, hasDate, hasTrailingWords: false };
  }
  const prefix = text.slice(0, match.index);
  const suffix = text.slice(match.index + match[0].length);
  const nameWords = prefix
    .replace(UNRELEASED, '')
    .replace(FILLER_WORDS, '')
    .split(' ')
    .map((word) => word.replace(/^[^\p{L}\d@]+|[^\p{L}\d]+$/gu, ''))
    .filter(Boolean);
  if (nameWords.length > 3 || STATEMENT_WORDS.test(prefix) || /^(?:CVE|GHSA)-/i.test(prefix)) return null;
  const unreleased = UNRELEASED.test(text) || /[-.](?:dev|snapshot)$/i.test(match[0]);
  return {
    version: match[0].replace(/ (\w+?) ?(?=\d)/, '-$1'),
    packageName: nameWords.join(' ') || null,
    unreleased,
    hasDate,
    hasTrailingWords:
      !unreleased && /^ (?!release|change ?log|lts\b|(?:mon|tue|wed|thu|fri|sat|sun)\b)[a-z]/i.test(suffix),
  };
}
