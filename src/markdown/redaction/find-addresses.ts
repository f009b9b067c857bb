import type { Edit } from './text-view.ts';

const LOCAL_CHARACTER = String.raw`[\p{L}\p{M}\p{N}_.%+-]`;
const ADDRESS = String.raw`(?<!${LOCAL_CHARACTER})(${LOCAL_CHARACTER}+(?:\[bot\])?)@((?:[\p{L}\p{M}\p{N}-]+\.)+(?:xn--[a-z\d-]+|\p{L}{2,}))(?![\p{L}\p{N}])`;
const ADDRESS_IN_TEXT = new RegExp(String.raw`( ?<(?:mailto:)?|mailto:)?${ADDRESS}(>?)`, 'gu');
/** `getty@tty1.service` and `logo@2x.png` are names of files, and `action@v1.2.beta` is a version. */
const NOT_A_DOMAIN = /\.(?:service|socket|timer|mount|slice|target|png|jpe?g|gif|svg|webp)$|^v?\d+\.\d+\./i;

/** The edits that remove the e-mail addresses from `text`. */
export function findAddresses(text: string): Edit[] {
  if (!/[^\s(@]@/.test(text)) return [];
  return [...text.matchAll(ADDRESS_IN_TEXT)].flatMap(
    ({ index, 0: all, 1: open = '', 2: user, 3: domain = '', 4: close = '' }) => {
      const end = index + all.length;
      const isRemote = user === 'git' && /^[:/]\S/.test(text.slice(end, end + 2));
      if (isRemote || NOT_A_DOMAIN.test(domain)) return [];
      const bracket = open.replace('mailto:', '');
      if (bracket && close) return { start: index, end, replacement: '' };
      return { start: index + bracket.length, end: end - close.length, replacement: '(address removed)' };
    },
  );
}
