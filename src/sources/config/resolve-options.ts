import { resolve } from 'node:path';
import { optionsSchema, type IntegrationOptions } from '../../config/options.ts';
import type { Config } from '../../config/schema.ts';
import type { Reporter } from '../../model/reporter.ts';
import { validateInput } from '../files/validate-input.ts';
import { loadConfig } from './load-config.ts';
import { resolveConfigPaths } from './read-config.ts';

const OPTIONS_NAME = 'mergebook options';

/**
 * Applies `options` to the configuration file, as the command applies its flags: an option replaces the file's key,
 * except that `maps` and `components` add to the file's. Paths in `options` are relative to `directory`.
 */
export async function resolveOptions(
  options: IntegrationOptions,
  directory: string,
  reporter: Pick<Reporter, 'warn'>,
): Promise<{ config: Config; includeUnpushed: boolean; routePrefix: string }> {
  const {
    config: file,
    includeUnpushed,
    routePrefix,
    ...settings
  } = validateInput(options, optionsSchema, () => OPTIONS_NAME);
  const { sources, maps, site, ...resolved } = resolveConfigPaths(settings, directory, OPTIONS_NAME);
  const flags = { config: file && resolve(directory, file), sources, maps, site, github: options.github, directory };
  const overrides = Object.entries(resolved).filter(([key]) => options[key as keyof IntegrationOptions] !== undefined);
  const fileConfig = await loadConfig(flags, reporter);
  const components = { ...fileConfig.components, ...resolved.components };
  return {
    config: { ...fileConfig, ...Object.fromEntries(overrides), components },
    includeUnpushed,
    routePrefix: routePrefix.replace(/^\/|\/$/g, ''),
  };
}
