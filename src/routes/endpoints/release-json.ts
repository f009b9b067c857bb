import type { APIRoute, GetStaticPaths } from 'astro';
import { releaseToJson } from '../../exporters/json.ts';
import { getHandWrittenText } from '../../site/release-text.ts';
import { getReleasePaths } from '../get-release-paths.ts';
import { getSite } from '../get-site.ts';

export const getStaticPaths: GetStaticPaths = async () => {
  const site = await getSite();
  return getReleasePaths(site, (release) =>
    releaseToJson(site.index, site, release, getHandWrittenText(site, release.tag)),
  );
};

export const GET: APIRoute<{ getText: () => string }> = ({ props }) =>
  new Response(props.getText(), { headers: { 'Content-Type': 'application/json' } });
