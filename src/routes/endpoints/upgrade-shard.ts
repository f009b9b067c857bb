import type { APIRoute, GetStaticPaths } from 'astro';
import { getShardFiles } from '../../site/upgrade/shard-files.ts';
import { getSite } from '../get-site.ts';

export const getStaticPaths: GetStaticPaths = async () =>
  getShardFiles(await getSite()).map(({ name, json }) => ({ params: { name }, props: { json } }));

export const GET: APIRoute<{ json: string }> = ({ props }) =>
  new Response(props.json, { headers: { 'Content-Type': 'application/json' } });
