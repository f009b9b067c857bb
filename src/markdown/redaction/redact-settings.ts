const MASK = '***';

/** `name=`, `name: ` or `--name `, where the name may be quoted. */
const ASSIGNMENT_PATTERN = /(?<![\w.-])(?:([\w.-]+)\\?["']?\s*[=:]+\s*|(-[\w.-]+)["',]*\s+(?![\s-]))/g;
const SECRET_NAME_PATTERN =
  /pass|pwd|secret|token|key|cred|auth(?!orization-|or\b)|cookie|session|sig(?:n|\b)|salt|dsn|private|webhook|licen|header|^value$|^-[up]$|^--user$/i;
const PATH_NAME_PATTERN = /(?:file|path|dir|mode)$/i;
const VARIABLE_NAME_PATTERN = /^[A-Z][A-Z\d_]+$/;
const HARMLESS_VALUE_PATTERN = /^["']?(?:true|false|[01])["']?(?:[\s,}]|$)/i;
/** A shell word, which may have quoted parts. An unclosed quote extends to the end of the line. */
const SHELL_WORD_PATTERN = /^(?:"(?:\\.|[^"\\])*"?|'[^']*'?|\\.|[^\s"'])*/;

const CREDENTIAL_PATTERNS = [
  // The user information of a URL, or an e-mail address.
  /(?<=:\/\/)\S+(?=@)|(?<![^\s="'])[^\s="'@]+(?<!\*)(?=@[\w-]+[.(:])/g,
  /(?<=\b(?:Bearer|Basic)\s+)[^\s"']+/gi,
  /(?<=\s-p)[^\s-]\S*/g,
  // A generated key: a long run that mixes letters and digits.
  /(?<![a-z\d+])(?=[a-z+]*\d)(?=[\d+]*[a-z])[a-z\d+]{20,}[\w+/=.-]*/gi,
];

const isSecretName = (name: string): boolean =>
  VARIABLE_NAME_PATTERN.test(name) || (SECRET_NAME_PATTERN.test(name) && !PATH_NAME_PATTERN.test(name));

/**
 * Masks what may be a secret in one short line of a configuration or a command: the values of variables and of settings
 * with names such as `token`, credentials in URLs and headers, and generated keys. Also removes control characters.
 */
export function redactSettings(line: string): string {
  const text = CREDENTIAL_PATTERNS.reduce(
    (result, pattern) => result.replace(pattern, MASK),
    line.replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, ' '),
  );
  let [output, offset] = ['', 0];
  for (const { 0: assignment, 1: key, 2: flag, index } of text.matchAll(ASSIGNMENT_PATTERN)) {
    const valueStart = index + assignment.length;
    const rest = text.slice(valueStart);
    if (index < offset || !rest || !isSecretName(key ?? flag ?? '') || HARMLESS_VALUE_PATTERN.test(rest)) continue;
    // In YAML and INI an unquoted value may contain spaces, and so may a flag in a YAML list.
    const endsWithLine =
      key !== undefined && (/[:\s]/.test(assignment) || !/^["']|^\S*(?:$|\s+(?:-|\w+=|\\$))/.test(rest));
    output += text.slice(offset, valueStart) + MASK;
    offset = endsWithLine ? text.length : valueStart + (SHELL_WORD_PATTERN.exec(rest)?.[0].length ?? 0);
  }
  return output + text.slice(offset);
}
