import { printServerUrl } from '../listen.ts';
import { readBasePath } from '../output/base-path.ts';
import { serveSite } from '../serve-site.ts';

/** Serves a built site until the process is stopped. */
export async function previewSite(directory: string, port: number | undefined): Promise<void> {
  const { url } = await serveSite(directory, { base: readBasePath(directory), port: port ?? 'default' });
  printServerUrl(url);
}
