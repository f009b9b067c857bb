import { readFile } from 'node:fs/promises';
import type { APIRoute } from 'astro';
import settings from 'virtual:mergebook/settings';

const { logo, accent } = settings;

const DEFAULT_ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="${accent ?? '#2f55d4'}"/><path d="M11 8v16m0-16q0 9 11 9" fill="none" stroke="#fff" stroke-width="2.5"/><path d="M11 8h0m0 16h0m11-7h0" stroke="#fff" stroke-width="7" stroke-linecap="round"/></svg>`;

/** Browsers detect raster formats themselves, but not SVG. */
const contentType = logo === null || /\.svg$/i.test(logo) ? 'image/svg+xml' : 'application/octet-stream';

export const GET: APIRoute = async () =>
  new Response(logo === null ? DEFAULT_ICON : await readFile(logo), { headers: { 'Content-Type': contentType } });
