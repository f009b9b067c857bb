import type { MessageNote } from '../message.ts';

/** Types of conventional commits, of `release-note:TYPE` fences and of GitLab's `Changelog:` trailer, by kind. */
const TYPES_BY_KIND = {
  feature: ['feat', 'feature', 'enhancement', 'improvement', 'added', 'new-resource', 'new-data-source'],
  bug: ['fix', 'bug', 'bugfix', 'fixed'],
  performance: ['perf', 'performance'],
  deprecation: ['deprecation', 'deprecated', 'removed'],
  documentation: ['docs', 'doc'],
  cleanup: ['chore', 'ci', 'test', 'tests', 'style', 'build', 'refactor'],
};
const KIND_BY_TYPE = new Map(
  Object.entries(TYPES_BY_KIND).flatMap(([kind, types]) => types.map((type) => [type, kind])),
);

export const getKindsForType = (type: string): string[] => [KIND_BY_TYPE.get(type.toLowerCase()) ?? []].flat();

/** A tag in brackets, a ticket number, a gitmoji code, an emoji or a separator. */
const DECORATION = String.raw`\[[^\]]{1,60}\]|\([^()]{1,60}\)|[A-Z][A-Z\d]{1,15}-\d{1,9}\b|#\d{1,9}\b|:[\w+-]{1,40}:|[^\p{L}\p{N}\[("'${'`'}]`;
const DECORATIONS = new RegExp(`^(?:${DECORATION}){0,16}`, 'u');
/** Matches only standard types, so that `kubelet: fix x` is not a conventional commit. */
const SUBJECT =
  /^(feat|feature|fix|bugfix|perf|revert|docs?|chore|ci|tests?|style|build|refactor)(?:\(([^()]*)\))?(!)?: +(\S.*)$/i;
const INTERNAL_KINDS = new Set(['cleanup', 'documentation']);

/** Whether a note is about work that users do not notice. */
export const isInternal = ({ kinds, actionRequired }: MessageNote): boolean =>
  !actionRequired && kinds.some((kind) => INTERNAL_KINDS.has(kind));

/** Splits a scope such as `css, ssr` into area ids. */
export const splitScope = (scope: string | null): string[] =>
  (scope?.toLowerCase().split(',') ?? [])
    .map((area) => area.trim())
    .filter((area) => area !== '' && area !== '*' && !area.startsWith('#'));

/** Parses `type(scope)!: subject`, after any decorations. */
export function parseConventionalCommit(title: string): MessageNote | null {
  const [, type, scope = null, breakingMarker, text = ''] = SUBJECT.exec(title.replace(DECORATIONS, '')) ?? [];
  if (!type) return null;
  const areas = splitScope(scope);
  return {
    text,
    kinds: getKindsForType(type),
    area: areas.length > 0 ? (scope?.trim() ?? null) : null,
    actionRequired: breakingMarker !== undefined,
    security: areas.includes('security'),
  };
}
