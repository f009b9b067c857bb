import { FACETS, FLAGS, type Facet, type Flag } from '../format.ts';

export const SORT_ORDERS = ['best', 'oldest', 'newest'] as const;

/** The search state stored in the URL. Facets are combined with AND, and the values of one facet with OR. */
export interface Query {
  text: string;
  facets: Record<Facet, string[]>;
  flags: Flag[];
  order: (typeof SORT_ORDERS)[number];
}

/** The parameter names of relnotes.k8s.io, accepted for link compatibility. */
const PARAMETER_ALIASES = new Map([
  ['q', 'markdown'],
  ['release', 'releaseVersions'],
  ['sig', 'sigs'],
  ['kind', 'kinds'],
  ['area', 'areas'],
]);

export function parseQuery(parameters: URLSearchParams): Query {
  const getValues = (name: string): string[] => {
    const values = [name, PARAMETER_ALIASES.get(name)].flatMap((key) => (key ? parameters.getAll(key) : []));
    return [...new Set(values)].filter((value) => value.trim() !== '');
  };
  return {
    text: getValues('q')[0] ?? '',
    facets: Object.fromEntries(FACETS.map((facet) => [facet, getValues(facet)])) as Query['facets'],
    flags: FLAGS.filter((flag) => getValues(flag).some((value) => !/^(?:0|false|no)$/i.test(value))),
    order: SORT_ORDERS.find((order) => order === parameters.get('sort')) ?? 'best',
  };
}

export function serializeQuery({ text, facets, flags, order }: Query): URLSearchParams {
  const parameters = new URLSearchParams(text === '' ? {} : { q: text });
  for (const facet of FACETS) for (const value of facets[facet]) parameters.append(facet, value);
  for (const flag of flags) parameters.set(flag, '1');
  if (order !== 'best') parameters.set('sort', order);
  return parameters;
}

export const createTextQuery = (text: string): Query => parseQuery(new URLSearchParams({ q: text }));

export const isFiltered = ({ facets, flags }: Query): boolean =>
  flags.length > 0 || FACETS.some((facet) => facets[facet].length > 0);
