import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { MergebookError } from '../../model/errors.ts';

type Path = readonly PropertyKey[];
/** Returns the location of a field, as in `maps/a.yaml:12`. */
export type Locate = (path: Path) => string;

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const TYPE_NAMES = new Map([
  ['string', 'text'],
  ['number', 'a number'],
  ['int', 'a whole number'],
  ['boolean', 'true or false'],
  ['array', 'a list'],
  ['object', 'a set of keys with values'],
  ['record', 'a set of keys with values'],
]);

function describeValue(value: unknown): string {
  if (value === null) return 'empty';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a set of keys with values';
  if (typeof value !== 'string') return JSON.stringify(value);
  return `the text ${JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)}`;
}

/** Each message follows the field's name. A schema's own message takes precedence. */
const formatIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is missing';
  switch (issue.code) {
    case 'invalid_type': {
      const advice = issue.expected === 'string' && typeof issue.input !== 'object' ? '. Put it in quotes' : '';
      return `must be ${TYPE_NAMES.get(issue.expected) ?? issue.expected}, but is ${describeValue(issue.input)}${advice}`;
    }
    case 'invalid_value':
      return `must be one of ${issue.values.map(String).join(', ')}, but is ${describeValue(issue.input)}`;
    case 'too_small':
      return issue.origin === 'number'
        ? `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`
        : 'must not be empty';
    case 'too_big':
      return `must be at most ${issue.maximum}`;
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
      const advice = known.length > 0 ? `. The nearest one is "${closest(issue.keys[0] ?? '', known)}"` : '';
      return `is not a known key${advice}`;
    }
    case 'invalid_format':
      return `must be a valid ${issue.format === 'url' ? 'URL' : issue.format}`;
    default:
      return `cannot be ${describeValue(issue.input)}`;
  }
};

const formatFieldName = (path: Path): string => (path.length > 0 ? `"${z.core.toDotPath(path)}"` : 'the document');

export const describeIssue = (path: Path, message: string, locate: Locate): string =>
  `${locate(path)}: ${formatFieldName(path)} ${message}.`;

/** Checks data from a user's file. */
export function validateInput<T>(data: unknown, schema: z.ZodType<T>, locate: Locate): T {
  const { success, data: value, error } = schema.safeParse(data, { error: formatIssue });
  if (success) return value;
  // An unknown key is reported first, because a typo also causes a missing key.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  if (!issue) throw error;
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  throw new MergebookError(describeIssue(path, issue.message, locate));
}
