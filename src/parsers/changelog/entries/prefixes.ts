import { applyLabel, type EntryContext, findKind, isCategoryLabel, ROOT_CONTEXT } from '../labels.ts';

const MAX_PREFIX_COUNT = 4;
const MARKER =
  /^(?:\*\*|__)?(?:\\?\[([A-Za-z -]{3,24})\\?\]|\(([A-Za-z -]{3,24})\)):?(?:\*\*|__)?:? +|^(?:\*\*|__)([A-Za-z -]{3,24})(?::(?:\*\*|__)|(?:\*\*|__):) +/;
const CONVENTIONAL_TYPE =
  /^(feat|feature|enh|fix|bug|bugfix|perf|maint|docs?|chore|ci|tests?|style|build|refactor|breaking|bc break|security|deprecated|added|fixed|removed|new)(?:\(([^()]{1,60})\))?(!)?: +/i;
/** These types also name areas, so they stay in the text. */
const AREA_TYPE = /^(?:maint|docs?|chore|ci|tests?|style|build|refactor)$/i;
/** With fewer words, a text needs its type to say what happened, as in `fix: memory leak`. */
const MIN_STATEMENT_WORD_COUNT = 3;
const SCOPE =
  /^(?:\*\*([^*]{1,60}?)(?::\*\*|\*\*:)|\\?\[(`?[\w@][\w@/. -]{0,40}`?)\\?\]|(`?[\w@][\w@/.,-]{0,40}`?(?: [A-Z]\w{0,15})?)(?: \(\w{1,20}\))?:) /;

/** Removes the prefixes that state a kind or a flag from `line`, and reads its scope. */
export function readPrefixes(line: string, parent: EntryContext): { text: string; context: EntryContext } {
  const context = { ...parent };
  const applyMarker = (label: string): void => {
    const marker = applyLabel(ROOT_CONTEXT, label);
    context.kind = marker.kind ?? (label === 'CHANGE' ? 'api-change' : context.kind);
    context.actionRequired ||= marker.actionRequired;
    context.security ||= marker.security;
  };
  let text = line;
  for (let count = 0; count < MAX_PREFIX_COUNT; count++) {
    const [marker, bracketed, parenthesized, bold] = MARKER.exec(text) ?? [];
    const label = bracketed ?? parenthesized ?? bold;
    if (!marker || !label || !isCategoryLabel(label)) break;
    // A lower-case `**deps:**` or `**test**:` is a scope.
    if (bold && /^[a-z]/.test(bold) && !/^(?:breaking|security)/.test(bold)) break;
    applyMarker(label);
    text = text.slice(marker.length);
  }

  const [prefix, type, scope, breakingMark] = CONVENTIONAL_TYPE.exec(text) ?? [];
  if (prefix && type) {
    context.actionRequired ||= breakingMark !== undefined;
    if (AREA_TYPE.test(type)) {
      return {
        text,
        context: { ...context, kind: context.kind ?? findKind(type.toLowerCase()), area: scope ?? context.area },
      };
    }
    applyMarker(type);
    const wordCount =
      text
        .slice(prefix.length)
        .replace(/https?:\S+|@\S+/g, '')
        .match(/\p{L}{3,}/gu)?.length ?? 0;
    if (wordCount < MIN_STATEMENT_WORD_COUNT) return { text, context: { ...context, area: scope ?? context.area } };
    text = (scope ? `**${scope}:** ` : '') + text.slice(prefix.length);
  }
  const [, boldScope, bracketedScope, plainScope] = SCOPE.exec(text) ?? [];
  const area = (boldScope ?? bracketedScope ?? plainScope)?.replace(/[`\\]/g, '');
  if (area && !/^(?:note|warning|upgrade|update|action required|breaking\b.*|CVE-.*|GHSA-.*)$/i.test(area))
    context.area = area;
  return { text, context };
}
