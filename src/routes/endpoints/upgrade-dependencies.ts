import type { APIRoute, GetStaticPaths } from 'astro';
import type { DependencySet } from '../../model/dependency.ts';
import { getDependencyCatalog } from '../../site/upgrade/dependency-files.ts';
import { getSite } from '../get-site.ts';

export const getStaticPaths: GetStaticPaths = async () => {
  const site = await getSite();
  const { version } = getDependencyCatalog(site);
  return (site.dependencies?.sets ?? []).map((set, index) => ({
    params: { name: `${version}-${index}` },
    props: { set },
  }));
};

export const GET: APIRoute<{ set: DependencySet }> = ({ props }) => Response.json(props.set);
