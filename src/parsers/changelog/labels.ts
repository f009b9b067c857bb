import { DATE, stripMarkup } from './version-heading.ts';

/** What the enclosing headings and labels state about an entry. */
export interface EntryContext {
  kind: string | null;
  area: string | null;
  actionRequired: boolean;
  security: boolean;
  /** `skip`: holds no notes. `kinds`: each child heading names a kind. */
  role: 'notes' | 'skip' | 'dependencies' | 'kinds';
}

export const ROOT_CONTEXT: EntryContext = {
  kind: null,
  area: null,
  actionRequired: false,
  security: false,
  role: 'notes',
};

/** The first match wins, so `Documentation improvements` is documentation. */
const KIND_PATTERNS = Object.entries({
  deprecation: /\b(?:deprecat\w+|removed|removals?)\b|^remove$/,
  'api-change': /\bapi changes?\b/,
  documentation: /\b(?:docs?|documentation)\b/,
  performance: /\b(?:perf|performance|optimi[sz]ations?)\b/,
  'failing-test': /^failing tests?$/,
  cleanup:
    /\b(?:clean ?ups?|chores?|refactor\w*|internals?|maint(?:enance)?|housekeeping|trivial)\b|^(?:ci|tests?|build(?: system)?|styles?)$/,
  bug: /\b(?:bugs?|bug ?fix(?:es)?|fix(?:e[sd])?)\b|^patch changes$/,
  regression: /^regressions?$/,
  feature:
    /\b(?:feat|enh|features?|added|additions?|enhancements?|improve(?:d|ments?)|new)\b|^minor changes$|\bsemver minor\b/,
});
const BREAKING = /(?<!\b(?:non|not|no) )\b(?:breaking|incompatib\w+|bc breaks?)\b|\bsemver major\b/;
const URGENT = /(?<!\bno )\b(?:actions? required|required actions?|urgent|upgrade notes?|before upgrading)\b/;
const SECURITY = /\b(?:security|vulnerabilit\w+|cves?)\b/;
const DEPENDENCIES = /\b(?:dependenc(?:y|ies)|deps|vendor(?:ed)?)\b/;
const SKIPPED =
  /^(?:table of )?contents$|^downloads?(?: for .*)?$|\b(?:check|sha\d*) ?sums?\b|^(?:new |all |first time |code )?(?:contributors|committers|authors)(?: to .*)?$|^(?:special )?thanks\b|^thank you|^(?:credits|acknowledge?ments)$|^(?:client|server|node) binaries$|^release unknown$/;
const ARCHIVE = /^(?:previous|older|earlier|past) (?:releases|versions)$/;
const GENERIC_WORDS =
  /\b(?:and|or|by|the|in|this|of|s|what|other|others|all|misc|miscellaneous|general|notable|major|minor|patch|semver|changes?|changed|changelog|commits|highlights?|notes?|release|summary|overview|kind|uncategori[sz]ed|merged|pull requests|backwards?|important|information|updates?)\b/g;

const normalizeLabel = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, ' ')
    .trim();

/** Whether `heading` introduces older releases, and so is no part of the release above it. */
export const isArchiveHeading = (heading: string): boolean => ARCHIVE.test(normalizeLabel(stripMarkup(heading)));

export const findKind = (label: string): string | null =>
  KIND_PATTERNS.find(([, pattern]) => pattern.test(label))?.[0] ?? null;

/** Whether `text` consists only of words that classify entries, as `Bug fixes` and `Other notable changes` do. */
export function isCategoryLabel(text: string): boolean {
  const label = normalizeLabel(stripMarkup(text));
  const patterns = [BREAKING, URGENT, SECURITY, DEPENDENCIES, SKIPPED, ...KIND_PATTERNS.map(([, pattern]) => pattern)];
  const remainder = patterns.reduce((rest, pattern) => rest.replace(pattern, '').trim(), label);
  return label !== '' && remainder.replace(GENERIC_WORDS, '').trim() === '';
}

/** The context of the entries under `heading`, which is nested in `parent`. */
export function applyLabel(parent: EntryContext, heading: string): EntryContext {
  const title = stripMarkup(heading).replace(DATE, '').replace(/:$/, '');
  const label = normalizeLabel(title);
  if (parent.role === 'skip' || SKIPPED.test(label) || ARCHIVE.test(label)) return { ...parent, role: 'skip' };
  if (parent.role === 'dependencies') return parent;
  if (label === 'changes by kind') return { ...parent, role: 'kinds' };

  // Code names an area, and a parenthesis only qualifies: `Deprecations (removal in 2.0)`.
  const isCode = /^(?:\w+ )?`[^`]+`$/.test(heading);
  const keywords = isCode ? '' : normalizeLabel(title.replace(/\((?!breaking)[^()]*\)/gi, '')) || label;
  const isBreaking = BREAKING.test(keywords) || title === 'Major Changes';
  const isRemoval = /\b(?:removed|removals?)\b|^remove$/.test(keywords) && !keywords.includes('deprecat');
  // Under `Features`, a `Security` or `Tests` heading names an area.
  const isSecurity = SECURITY.test(keywords) && [null, 'bug'].includes(parent.kind) && findKind(keywords) !== 'feature';
  const isUrgent = URGENT.test(keywords);
  const actionRequired = parent.actionRequired || isBreaking || isRemoval || isUrgent;
  const context = { ...parent, actionRequired, security: parent.security || isSecurity };

  if (parent.role === 'kinds') {
    const slug = label === '' || label === 'uncategorized' ? null : label.replaceAll(' ', '-');
    const isKindId = /^(?:enhancement|improvement|breaking change)$/.test(label);
    return { ...context, role: 'notes', kind: isKindId ? slug : (findKind(label) ?? slug) };
  }
  if (DEPENDENCIES.test(keywords) && isCategoryLabel(title.replace(/libraries|upgrades/i, ''))) {
    return { ...context, role: 'dependencies', kind: parent.kind ?? 'cleanup' };
  }
  const kind = isBreaking ? 'breaking-change' : findKind(keywords);
  if (kind && parent.kind === null) return { ...context, kind };
  const isArea = /^[\p{L}@]/u.test(title) && title.split(' ').length <= 4 && !/\d\.\d/.test(title);
  const isCategory = isBreaking || isSecurity || isUrgent || (parent.kind === null && isCategoryLabel(title));
  return isArea && !isCategory ? { ...context, area: title.replace(/^package /i, '') } : context;
}
