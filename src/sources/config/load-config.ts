import { resolve } from 'node:path';
import { UsageError } from '../../model/errors.ts';
import type { Reporter } from '../../model/reporter.ts';
import { discoverConfig } from './discover-config.ts';
import { readConfig, resolveFileConfig, resolveSource } from './read-config.ts';
import { siteSchema, type Config } from '../../config/schema.ts';

export interface ConfigFlags {
  config?: string | undefined;
  sources: string[];
  maps: string[];
  github?: boolean | undefined;
  site?: string | undefined;
  /** Where the search for a configuration file starts. By default, the current directory. */
  directory?: string;
}

function validateSiteFlag(site: string): string {
  const [issue] = siteSchema.safeParse(site).error?.issues ?? [];
  if (issue) throw new UsageError(`--site ${issue.message}.`);
  return site;
}

/** Reads the optional configuration and applies the flags. `flags.sources` replace its list; `flags.maps` add to it. */
export async function loadConfig(flags: ConfigFlags, reporter?: Pick<Reporter, 'warn'>): Promise<Config> {
  const config =
    flags.config === undefined
      ? await discoverConfig(flags, reporter)
      : resolveFileConfig(await readConfig(flags.config), flags.config);
  const maps = [...config.maps, ...flags.maps.map((path) => resolve(path))];
  const site = flags.site === undefined ? config.site : validateSiteFlag(flags.site);

  return {
    ...config,
    ...(site && { site: new URL(site).href.replace(/\/*$/, '/') }),
    sources: flags.sources.length > 0 ? flags.sources.map((source) => resolveSource('.', source)) : config.sources,
    // Later maps win, so a repeated directory keeps its last position.
    maps: maps.filter((path, index) => maps.lastIndexOf(path) === index),
    github: flags.github ?? config.github,
  };
}
