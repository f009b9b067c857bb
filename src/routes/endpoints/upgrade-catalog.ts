import type { APIRoute } from 'astro';
import { createCatalog } from '../../site/upgrade/shard-files.ts';
import { getSite } from '../get-site.ts';

export const GET: APIRoute = async () => Response.json(createCatalog(await getSite()));
