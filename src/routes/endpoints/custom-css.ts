import type { APIRoute, GetStaticPaths } from 'astro';
import settings from 'virtual:mergebook/settings';
import { readText } from '../../sources/files/read-text.ts';

const LIMIT_IN_MEGABYTES = 16;

export const getStaticPaths: GetStaticPaths = () =>
  settings.css.map((file, index) => ({ params: { index: String(index) }, props: { file } }));

/** The file is not bundled: `@import` and `url()` would let a repository's style sheet read files outside it. */
export const GET: APIRoute<{ file: string }> = async ({ props }) =>
  new Response(await readText(props.file, LIMIT_IN_MEGABYTES), { headers: { 'Content-Type': 'text/css' } });
