import { findByIdentifier } from './exact-lookup.ts';
import type { IndexReader } from './index-reader.ts';

export interface InlineFilters {
  /** The query text without its filters. */
  text: string;
  values: Record<'author' | 'sig', string[]>;
  /** Names each filter whose value the site lacks. */
  messages: string[];
}

/** Extracts `@login` and `sig/node` from `text`. A renamed facet also works under its own label: `team/node`. */
export async function extractInlineFilters(text: string, reader: IndexReader): Promise<InlineFilters> {
  const sigLabel = (await reader.manifest).facets.find(({ facet }) => facet === 'sig')?.label ?? 'SIG';
  const isSigPrefix = (prefix = ''): boolean => ['sig', sigLabel.toLowerCase()].includes(prefix.toLowerCase());
  const hasValue = async (facet: 'author' | 'sig', value: string): Promise<boolean> =>
    (await reader.lookUp(facet, value)).length > 0;
  const filters: InlineFilters = { text: '', values: { author: [], sig: [] }, messages: [] };

  // A whole query may name a value that has spaces: `@Zoe Doe`, `SIG API Machinery`.
  const [, prefix, sigName = ''] = /^([^ /:-]+)[ /:-](.+)$/.exec(text) ?? [];
  const wholeValue = isSigPrefix(prefix) ? sigName.replaceAll(' ', '-') : /^@(.+)$/.exec(text)?.[1];
  const wholeFacet = isSigPrefix(prefix) ? 'sig' : 'author';
  if (wholeValue && (await hasValue(wholeFacet, wholeValue))) {
    filters.values[wholeFacet].push(wholeValue);
    return filters;
  }

  // A quoted phrase is one token, so it holds no filter.
  const tokens = text.match(/(?:["“][^"“”]+["”]|\S)+/g) ?? [];
  const keptTokens = await Promise.all(
    tokens.map(async (token) => {
      const [, login, tokenPrefix, sig] = /^(?:@([^\s/]+)|([^/:]+)[/:]([\p{L}\p{N}_./@-]+))$/u.exec(token) ?? [];
      const [facet, value] = isSigPrefix(tokenPrefix) ? (['sig', sig] as const) : (['author', login] as const);
      if (!value) return token;
      if (await hasValue(facet, value)) return { facet, value };
      // `@Input` and `package/index.js` are search terms where the site mentions them.
      if ((await findByIdentifier(token, reader)).length > 0) return token;
      return { message: facet === 'sig' ? `There is no ${sigLabel} ${value} here` : `No change here is by ${token}` };
    }),
  );
  filters.text = keptTokens.filter((token) => typeof token === 'string').join(' ');
  for (const token of keptTokens.filter((token) => typeof token !== 'string')) {
    if (token.facet) filters.values[token.facet].push(token.value);
    else filters.messages.push(`${token.message}, so that filter was not applied.`);
  }
  return filters;
}
