import type { Message } from '../message.ts';

/** Matches only known commands, because a line can also start with a path such as `/healthz`. */
const COMMAND =
  /^\/(remove-|un)?(sig|wg|committee|kind|area|milestone|priority|assign|cc|hold|approve|lgtm|label|triage|status|lifecycle|test|retest|ok-to-test|retitle|cherry-?pick|ref|shrug|fyi|close|release-note)(?:[-: \t]|$)(.*)/i;
/** A line that contains only @mentions. */
const MENTION_ONLY_LINE =
  /^(?:(?:cc|fyi|ptal|ping|attn|r\?)[:. ]*)?@[\w/-]+(?:[ ,]+@[\w/-]+){0,50}[ ,.]*(?:(?:ptal|fyi)[.!]?)?$/i;
const NOTE_LABEL = /^[/`]?release-note[- ](none|action-required)`?$/i;
const TEAM_MENTION = /(?<![\w/])@[\w-]{1,39}\/sig-([a-z][a-z0-9-]{0,60})/gi;
const TEAM_SUFFIX =
  /-(?:(?:pr-|api-)?(?:review(?:er)?s?|approvers)|misc|bugs?|feature-requests?|test-failures?|proposals?|maintainers|members|leads|owners)$/;
const LABEL_VALUE = /^[a-z0-9][\w./-]*$/;

/** `line` must be trimmed. */
export const isCommand = (line: string): boolean =>
  COMMAND.test(line) || MENTION_ONLY_LINE.test(line) || NOTE_LABEL.test(line);

/** Returns `node` for `sig/node`, `sig-node` or a team such as `org/sig-node-bugs`. */
export const normalizeSigName = (value: string): string =>
  value.replace(/^(?:[\w-]+\/)?sig[-/]/, '').replace(TEAM_SUFFIX, '');

export function findMentionedSigs(prose: string): string[] {
  if (!prose.includes('@')) return [];
  return [
    ...new Set(Array.from(prose.matchAll(TEAM_MENTION), ([, team = '']) => normalizeSigName(team.toLowerCase()))),
  ];
}

export interface Commands extends Pick<Message, 'sigs' | 'kinds' | 'areas' | 'milestone'> {
  /** `none` and `action-required`, from commands such as `/release-note-none`. */
  noteLabels: string[];
}

/** Returns the words of `argument` up to the first invalid label value. */
function parseLabelValues(argument: string): string[] {
  const words = argument
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) => word.replace(/\.$/, ''));
  const end = words.findIndex((word) => !LABEL_VALUE.test(word));
  return end < 0 ? words : words.slice(0, end);
}

/** Applies Prow commands in order. */
export function parseCommands(lines: string[]): Commands {
  const labels = { sig: new Set<string>(), kind: new Set<string>(), area: new Set<string>() };
  const noteLabels: string[] = [];
  let milestone: string | null = null;
  for (const line of lines) {
    const noteLabel = NOTE_LABEL.exec(line)?.[1];
    if (noteLabel) noteLabels.push(noteLabel.toLowerCase());
    const [, removePrefix, word = '', argument = ''] = COMMAND.exec(line) ?? [];
    const name = word.toLowerCase();
    if (name === 'milestone') milestone = /^\s*(?!clear\b)%?([\w.-]+)/.exec(argument)?.[1] ?? null;
    if (name !== 'sig' && name !== 'kind' && name !== 'area') continue;
    for (const value of parseLabelValues(argument)) {
      labels[name][removePrefix ? 'delete' : 'add'](
        name === 'sig' ? normalizeSigName(value) : value.replace(`${name}/`, ''),
      );
    }
  }
  return { sigs: [...labels.sig], kinds: [...labels.kind], areas: [...labels.area], milestone, noteLabels };
}
