import type { Edit } from './text-view.ts';

/** Everything after a scheme, up to white space or the next URL. */
const URL_REMAINDER = /(?<=:\/\/)(?:[^\s:]|:(?!\/\/))+/g;
/** User information that is valid in a URL. */
const VALID_USER_INFO = /^[^/?#<>"`]+@/;
const USER_AND_COLON = /^([^:/?#[\]"`]*):/;
/** A port, or a placeholder for one, and the character after it. */
const PORT = /^(?:\d{1,5}|[$<{[(]{0,2}[\w-]{0,20}port[>}\])]{0,2}|%[dsv]|\*)([/?#"'`)\]>,;])/i;
const HOST_NAME = /\.|^localhost$|^[$<{%]/i;
/** An `@` that a host follows. That of a package scope, an image digest or a version does not match. */
const HOST_SEPARATOR = /@(?!sha\d+:|v?\d+(?:\.\d+){0,2}(?![\w.]))/g;
const IMAGE_DIGEST = /^sha\d+:/;
const QUERY_PARAMETER = /[?&][\w.-]+=/;

/** Go's MySQL driver has no scheme: `user:password@tcp(host)/database`. */
const DRIVER_PASSWORD = /(?<=(?<![\w.-])[\w.-]{1,64}:)\S{1,256}(?=@(?:tcp|unix)\()/;
const PASSWORD_PARAMETER = /(?<=[?&;](?:\w{1,20}[-_])?(?:ssl)?(?:password|passwd|pwd)=)[^\s&;"`<>]*[^\s&;"`<>'),.\]]/;
const TOKEN_PARAMETER =
  /(?<=[?&](?:(?:access|private|api|auth|client|refresh)[-_]?(?:token|key|secret)|token|secret)=)[\w.~%+/=-]+/;
const SECRET_VALUE = new RegExp(`${PASSWORD_PARAMETER.source}|${TOKEN_PARAMETER.source}`, 'gi');

/** The length of `user:password@` where the password may hold any character but white space, or 0. */
function measurePassword(remainder: string): number {
  const [prefix, user = ''] = USER_AND_COLON.exec(remainder) ?? [];
  if (prefix === undefined) return 0;
  const rest = remainder.slice(prefix.length);
  const afterPort = PORT.exec(rest)?.[1];
  if (
    afterPort &&
    (HOST_NAME.test(user) || !'/?#'.includes(afterPort) || QUERY_PARAMETER.test(rest.split('@', 1)[0] ?? ''))
  )
    return 0;

  let length = 0;
  for (const { index } of rest.matchAll(HOST_SEPARATOR)) {
    const isInPath = rest[index - 1] === '/' && (length > 0 || afterPort !== undefined);
    if (length > 0 && /[?&][\w.-]+=|["'`],/.test(rest.slice(length, index))) break;
    if (isInPath) break;
    length = index + 1;
  }
  return length && prefix.length + length;
}

function measureUserInfo(remainder: string): number {
  if (!remainder.includes('@')) return 0;
  const valid = VALID_USER_INFO.exec(remainder)?.[0] ?? '';
  const isPublic = valid === 'git@' || IMAGE_DIGEST.test(remainder.slice(valid.length));
  return isPublic ? 0 : Math.max(valid.length, measurePassword(remainder));
}

/** The edits that remove the user and password from each URL in `text`. */
export function findUserInfo(text: string): Edit[] {
  return [...text.matchAll(URL_REMAINDER)].flatMap(({ index, 0: remainder }) => {
    const length = measureUserInfo(remainder);
    return length > 0 ? { start: index, end: index + length, replacement: '' } : [];
  });
}

const findValues = (text: string, pattern: RegExp): Edit[] =>
  [...text.matchAll(pattern)].map(({ index, 0: value }) => ({
    start: index,
    end: index + value.length,
    replacement: 'removed',
  }));

/** The edits that remove tokens and passwords from the parameters of URLs and connection strings. */
export const findSecretParameters = (text: string): Edit[] =>
  text.includes('=') ? findValues(text, SECRET_VALUE) : [];

export const findDriverPasswords = (text: string): Edit[] =>
  /@(?:tcp|unix)\(/.test(text) ? findValues(text, new RegExp(DRIVER_PASSWORD, 'g')) : [];
