export interface Version {
  tag: string;
  series: string;
  line: string;
  /** At least major, minor and patch. */
  numbers: number[];
  /** The suffix tokens, such as `['rc', 10]`. Empty for a final release. */
  prerelease: (string | number)[];
  /** `prerelease` in a form that sorts a PEP 440 `.dev0` before the version that it leads to. */
  prereleaseOrder: (string | number)[];
  /** Tokens that distinguish builds of one version: `+k3s2`, `.post1`. */
  build: (string | number)[];
  /** The count of numbers in the tag: 2 for `v1.2`. */
  componentCount: number;
}

const SUFFIX = String.raw`([-._]?[a-z\d][\w.-]*)?(?:\+([\w.-]+))?(?:@[a-z][\w.-]*)?$`;
const PREFIX = String.raw`^(.*?[@/_-]|[a-z]*?)??v?`;
/** Each captures the series, the numbers, the suffix and the build. A trailing `@channel` is ignored. */
const VERSION_PATTERNS = [
  new RegExp(String.raw`${PREFIX}(\d+(?:\.\d+){1,3})(?!\d|\.\d|\.x$)${SUFFIX}`, 'i'),
  new RegExp(String.raw`${PREFIX}(\d{1,3}(?:_\d+){1,3})(?!\d|_\d|_x$)${SUFFIX}`, 'i'),
  /^(.*[@/_-](?=v)|r|release[/_-])?v?(\d{1,4})([-.]?(?:alpha|beta|rc)\.?\d*)?$/i,
];
/** `VERSION_PATTERNS` take quadratic time in the tag length. */
const MAX_TAG_LENGTH = 1000;
const FINAL_SUFFIX = /^(?:final|release|ga|stable|post|p|patch|hotfix|sp)$/;

const tokenize = (text = ''): (string | number)[] =>
  (text.toLowerCase().match(/\d+|[a-z]+/g) ?? []).map((token) => (/^\d/.test(token) ? Number(token) : token));

export const getNumbers = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);

/** Returns `series` without its trailing separator. */
export const getPrefixName = (series: string): string => series.replace(/[@/_-]$/, '');

/** `dev0` sorts before every word, and `a1.dev0` between `a0` and `a1`. */
function getPep440Order(tokens: (string | number)[]): (string | number)[] {
  const devIndex = tokens.indexOf('dev');
  if (devIndex < 0) return tokens;
  return [
    ...tokens.slice(0, Math.max(0, devIndex - 1)),
    Number(tokens[devIndex - 1] ?? 0) - 0.5,
    ...tokens.slice(devIndex + 1),
  ];
}

/** Parses semantic versions and common variants: `v8`, `v0.2`, `2.0.0rc9`, `2024.01.5`, `pkg@1.2.3`, `pkg-8_5_0`. */
export function parseVersion(tag: string): Version | null {
  if (tag.length > MAX_TAG_LENGTH) return null;
  // The upgrade view runs this, and its oldest browsers have no iterator helpers.
  let match: RegExpExecArray | null = null;
  for (const pattern of VERSION_PATTERNS) match ??= pattern.exec(tag);
  const [, series = '', digits, suffix = '', build] = match ?? [];
  if (!digits) return null;
  const components = digits.split(/[._]/);
  const tokens = tokenize(suffix);
  const isFinal = FINAL_SUFFIX.test(String(tokens[0]));
  const prerelease = isFinal ? [] : tokens;
  return {
    tag,
    series,
    line: series + components.slice(0, 2).join('.'),
    numbers: [0, 1, 2, 3].map((index) => Number(components[index] ?? 0)),
    prerelease,
    prereleaseOrder: suffix.startsWith('-') ? prerelease : getPep440Order(prerelease),
    build: [...(isFinal ? tokens : []), ...tokenize(build)],
    componentCount: components.length,
  };
}

export const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export function compareTokens(a: (string | number)[], b: (string | number)[]): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++) {
    const [x = 0, y = 0] = [a[index], b[index]];
    if (x === y) continue;
    if (typeof x !== typeof y) return typeof x === 'number' ? -1 : 1;
    return x < y ? -1 : 1;
  }
  return a.length - b.length;
}

/** Compares by series, then by version. Returns 0 for equivalent tags, such as `v1.2` and `1.2.0`. */
export const compareVersions = (a: Version, b: Version): number =>
  compareText(a.series, b.series) ||
  compareTokens(a.numbers, b.numbers) ||
  Number(a.prerelease.length === 0) - Number(b.prerelease.length === 0) ||
  compareTokens(a.prereleaseOrder, b.prereleaseOrder) ||
  compareTokens(a.build, b.build);
