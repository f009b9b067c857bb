import { streamGit } from './run-git.ts';

/** `content` is null if the blob exceeds the size limit. */
export interface Blob {
  hash: string;
  content: Buffer | null;
}

/** Yields the blobs with `hashes` from one git process, omitting missing ones. Oversized ones are never buffered. */
export async function* streamBlobs(
  directory: string,
  hashes: Iterable<string>,
  maxBytes: number,
): AsyncGenerator<Blob> {
  const input = [...new Set(hashes)].map((hash) => `${hash}\n`).join('');
  if (input === '') return;
  let header = '';
  let current: { hash: string; size: number; remaining: number; parts: Buffer[] } | null = null;
  for await (const chunk of streamGit(directory, ['cat-file', '--batch', '--buffer'], { input })) {
    for (let offset = 0; offset < chunk.length;) {
      if (current) {
        const part = chunk.subarray(offset, offset + current.remaining);
        offset += part.length;
        current.remaining -= part.length;
        if (current.size <= maxBytes) current.parts.push(part);
        if (current.remaining > 0) continue;
        const { hash, size, parts } = current;
        current = null;
        yield { hash, content: size <= maxBytes ? Buffer.concat(parts, size) : null };
        continue;
      }
      const lineEnd = chunk.indexOf('\n', offset);
      header += chunk.toString('ascii', offset, lineEnd < 0 ? chunk.length : lineEnd);
      if (lineEnd < 0) break;
      offset = lineEnd + 1;
      const [hash = '', , size] = header.split(' ');
      header = '';
      // A line feed follows the content.
      if (size !== undefined) current = { hash, size: Number(size), remaining: Number(size) + 1, parts: [] };
    }
  }
}
