import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseFrontmatter } from 'astro/markdown';
import type { z } from 'zod';
import { MergebookError } from '../model/errors.ts';
import {
  pageFrontMatterSchema,
  releaseFrontMatterSchema,
  type HandWrittenContent,
  type HandWrittenFile,
} from '../site/hand-written.ts';
import { isBuiltInPath } from '../site/urls.ts';
import { listFiles } from '../sources/files/list-files.ts';
import { readText } from '../sources/files/read-text.ts';
import { validateInput } from '../sources/files/validate-input.ts';

const LIMIT_IN_MEGABYTES = 16;

/** Astro itself reads only UTF-8, and finds no front matter if lines end in a lone CR. */
export const readMdxSource = (file: string): Promise<string> => readText(file, LIMIT_IN_MEGABYTES);

function splitFrontMatter(file: string, source: string): ReturnType<typeof parseFrontmatter> {
  try {
    return parseFrontmatter(source);
  } catch (error) {
    throw new MergebookError(`${file}: the front matter is invalid. ${(error as Error).message}`);
  }
}

async function readFile<T>(directory: string, file: string, schema: z.ZodType<T>): Promise<HandWrittenFile<T>> {
  const { frontmatter, content } = splitFrontMatter(file, await readMdxSource(file));
  const data = validateInput(frontmatter, schema, () => file);
  return { id: relative(directory, file).replace(/\.mdx?$/, ''), file, data, body: content.trim() };
}

/** Astro reads a `.md` file itself, so `readMdxSource` cannot convert it. */
function checkMarkdownFile(file: string, siblings: string[]): void {
  if (siblings.includes(`${file}x`)) throw new MergebookError(`${file}x has the same name.`);
  if (/\0|\r(?!\n)/.test(readFileSync(file, 'utf8')))
    throw new MergebookError('Save it as UTF-8, with LF or CRLF line ends.');
}

/** A `.md` file may belong to another site generator, so an invalid one is passed to `warn` and left out. */
async function readDirectory<T>(
  directory: string,
  schema: z.ZodType<T>,
  warn?: (text: string) => void,
): Promise<HandWrittenFile<T>[]> {
  const files = (existsSync(directory) ? await listFiles(directory) : null) ?? [];
  const entries: HandWrittenFile<T>[] = [];
  for (const file of files) {
    if (file.endsWith('.mdx')) entries.push(await readFile(directory, file, schema));
    if (!file.endsWith('.md')) continue;
    try {
      const entry = await readFile(directory, file, schema);
      checkMarkdownFile(file, files);
      entries.push(entry);
    } catch (error) {
      if (!(error instanceof MergebookError)) throw error;
      warn?.(`${file} is left out: ${error.message.replace(`${file}: `, '')}`);
    }
  }
  return entries;
}

/** Reads and validates the front matter of `releases/` and `pages/` in `contentDirectory`. */
export async function readHandWrittenContent(
  contentDirectory: string,
  warn?: (text: string) => void,
): Promise<HandWrittenContent> {
  const releases = await readDirectory(join(contentDirectory, 'releases'), releaseFrontMatterSchema, warn);
  const pages = await readDirectory(join(contentDirectory, 'pages'), pageFrontMatterSchema, warn);
  const conflict = pages.find(({ id }) => isBuiltInPath(id));
  if (conflict)
    throw new MergebookError(`${conflict.file}: mergebook uses the URL /${conflict.id}/ itself. Rename the file.`);
  return { releases, pages };
}
