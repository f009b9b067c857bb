import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { MergebookError } from '../../model/errors.ts';

const MEGABYTE = 2 ** 20;

/** As UTF-8 or as the byte-order mark says, with `\n` for line ends. With `fatal`, invalid bytes throw. */
export const decodeText = (bytes: Uint8Array, { fatal = false } = {}): string =>
  new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal }).decode(bytes).replace(/\r\n?/g, '\n');

/** Reads a file, or standard input for `-`. Throws the result of `createLimitError` if it exceeds `maxByteCount`. */
export async function readBytes(
  file: string,
  maxByteCount: number,
  createLimitError: () => MergebookError,
): Promise<Buffer> {
  const refuseOver = (size: number): void => {
    if (size > maxByteCount) throw createLimitError();
  };
  const chunks: Buffer[] = [];
  try {
    if (file !== '-') refuseOver((await stat(file)).size);
    let size = 0;
    for await (const chunk of (file === '-' ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      refuseOver((size += chunk.length));
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof MergebookError
      ? error
      : new MergebookError(`Cannot read ${file}: ${(error as Error).message}`);
  }
  return Buffer.concat(chunks);
}

/** Reads a text file, or standard input for `-`. */
export async function readText(file: string, limitInMegabytes: number): Promise<string> {
  const bytes = await readBytes(
    file,
    limitInMegabytes * MEGABYTE,
    () => new MergebookError(`${file} is over the limit of ${limitInMegabytes} MB for this kind of file. Split it up.`),
  );
  try {
    return decodeText(bytes, { fatal: true });
  } catch {
    throw new MergebookError(
      `${file === '-' ? 'Standard input' : file} has characters that are not UTF-8. Save it as UTF-8.`,
    );
  }
}
