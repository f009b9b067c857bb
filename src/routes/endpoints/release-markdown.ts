import type { APIRoute, GetStaticPaths } from 'astro';
import { createExportContext } from '../../exporters/markdown/export-context.ts';
import { compileTemplate } from '../../exporters/markdown/render-template.ts';
import { getTemplateVariables } from '../../exporters/markdown/template-variables.ts';
import source from '../../exporters/markdown/templates/kubernetes.liquid?raw';
import { getHandWrittenText } from '../../site/release-text.ts';
import { getReleasePaths } from '../get-release-paths.ts';
import { getSite } from '../get-site.ts';

export const getStaticPaths: GetStaticPaths = async () => {
  const site = await getSite();
  const render = compileTemplate({ name: 'kubernetes', source });
  const context = createExportContext(site.index, site, { getHandWritten: (tag) => getHandWrittenText(site, tag) });
  return getReleasePaths(site, ({ tag }) => render(getTemplateVariables(context, { to: tag })));
};

export const GET: APIRoute<{ getText: () => string }> = ({ props }) =>
  new Response(props.getText(), { headers: { 'Content-Type': 'text/markdown; charset=utf-8' } });
