const UNSAFE = /[^\p{L}\p{M}\p{N}_.@+-]|^[._]|\.$/gu;

const escapeCharacter = (character: string): string => `~${character.codePointAt(0)?.toString(16) ?? ''}~`;

/** File systems allow 255 bytes, and a feed adds its extension. */
const MAX_SEGMENT_BYTES = 250;

/** A name that is too long for one directory continues in subdirectories. */
const splitLongSegment = (segment: string): string =>
  new TextEncoder().encode(segment).length > MAX_SEGMENT_BYTES ? segment.replace(/.{60}(?=.)/gu, '$&~/~') : segment;

/** Maps each name to one path segment, or to several if `nested`, that is safe on any file system and in a URL. */
export function createSlugger(names: string[], { nested }: { nested: boolean }): (name: string) => string {
  const foldCase = (name: string): string => name.normalize('NFKC').toLowerCase();
  const spellings = Map.groupBy(names, foldCase);
  return (name) => {
    // macOS and Windows would put names that differ only in case into one directory.
    const hasCollision = (spellings.get(foldCase(name))?.length ?? 0) > 1 || name !== name.normalize();
    const toSegment = (part: string): string => {
      const safe = part.replace(UNSAFE, escapeCharacter).replace(/\.(?=html?$|xml$)/i, escapeCharacter);
      return splitLongSegment(hasCollision ? safe.replace(/[^ -@[-~]/gu, escapeCharacter) : safe);
    };
    return (nested ? name.split('/') : [name]).map(toSegment).join('/');
  };
}
