export interface GitLogCommit {
  commit: string;
  /** ISO 8601 in UTC. */
  date?: string;
  authorName?: string;
  message: string;
  line: number;
}

/** Each allows for the lines that `--graph` draws, and for what `--decorate` and `--parents` add. */
const COMMIT_LINE = /^([*|/\\ _.-]{0,200})commit ([0-9a-f]{7,64})(?: [0-9a-f]{7,64})*(?: \(.*\))?\s*$/;
const FIRST_FIELD = /^(?:Merge:|Author:|Reflog:|tree |gpg:|Good |No signature)/;
const ONE_LINE = /^[*|/\\ _.-]{0,200}([0-9a-f]{7,64}) (?:\([^()]*\) )?(.*)$/;
const AUTHOR = /^(?:Author:|author )(.*)/;
/** `--format=raw` puts the time after the name. */
const RAW_TIME = / (\d{9,11} [+-]\d{4})$/;
const DATE = /^(?:Author|Commit)?Date:(.*)/;
const INDENT = /^(?: {4}|\t)/;

/** A date that names no time zone is left out, since it would be read differently from place to place. */
function toIso(text: string): string | undefined {
  const seconds = /^(\d{9,11})(?: [+-]\d{4})?$/.exec(text)?.[1];
  const unambiguous = /(?:[+-]\d\d:?\d\d|Z)$|^\d{4}-\d\d-\d\d$/.test(text);
  const time = seconds ? Number(seconds) * 1000 : unambiguous ? Date.parse(text) : NaN;
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().replace('.000Z', 'Z');
}

/** `lines` are the fields, a blank line, the indented message, and whatever `--stat`, `--patch` or notes add. */
function readEntry(lines: string[]): Omit<GitLogCommit, 'commit' | 'line'> {
  const blank = lines.findIndex((line) => line.trim() === '');
  const fields = blank < 0 ? lines : lines.slice(0, blank);
  const rest = lines.slice(fields.length + 1);
  const end = rest.findIndex((line) => line.trim() !== '' && !INDENT.test(line));
  const message = (end < 0 ? rest : rest.slice(0, end))
    .map((line) => line.replace(INDENT, ''))
    .join('\n')
    .trim();

  const [author = ''] = fields.flatMap((line) => AUTHOR.exec(line)?.[1] ?? []);
  const [name = '', rawDate = ''] = author.split(RAW_TIME);
  const date = toIso((fields.flatMap((line) => DATE.exec(line)?.[1] ?? []).at(-1) ?? rawDate).trim());
  const authorName = name.replace(/<.*/, '').trim();
  return { message, ...(date && { date }), ...(authorName && { authorName }) };
}

function readOneLineLog(lines: string[]): GitLogCommit[] {
  const commits = lines.flatMap((text, index) => {
    const [, commit, message = ''] = ONE_LINE.exec(text) ?? [];
    return commit ? [{ commit, message, line: index + 1 }] : [];
  });
  return commits.length * 2 > lines.filter((line) => /\w/.test(line)).length ? commits : [];
}

/** The commits in the output of `git log`, in any of its built-in formats for people. Empty for other text. */
export function parseGitLog(lines: string[]): GitLogCommit[] {
  const starts = lines.flatMap((text, index) => {
    const [, graph = '', commit] = COMMIT_LINE.exec(text) ?? [];
    const isStart = commit && (graph === '' || graph.includes('*')) && !graph.startsWith('    ');
    return isStart && FIRST_FIELD.test(lines[index + 1]?.slice(graph.length) ?? '')
      ? [{ index, width: graph.length, commit }]
      : [];
  });
  if (starts.length === 0) return readOneLineLog(lines);
  return starts.map(({ index, width, commit }, position) => {
    const entry = lines.slice(index + 1, starts[position + 1]?.index).map((line) => line.slice(width));
    return { commit, line: index + 1, ...readEntry(entry) };
  });
}
