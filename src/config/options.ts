import { z } from 'zod';
import { configSchema } from './schema.ts';

const ROUTE_PREFIX_ERROR = 'must be a URL path of letters, digits, "-", "_" and ".", such as "history"';

/** The keys of mergebook.yaml, and those that the command takes as flags. */
export const optionsSchema = configSchema.extend({
  config: z.string().min(1).optional().describe('The configuration file. By default, the nearest mergebook.yaml.'),
  includeUnpushed: z.boolean().default(false).describe('Read unpushed commits and local-only branches.'),
  routePrefix: z
    .string()
    .regex(/^\/?(?:[\p{L}\p{N}][\p{L}\p{N}_.-]*(?:\/|$))*$/u, ROUTE_PREFIX_ERROR)
    .default('')
    .describe("The path under Astro's `base` at which the routes are injected."),
});

export type IntegrationOptions = z.input<typeof optionsSchema>;
export type ReadHistoryOptions = Omit<IntegrationOptions, 'routePrefix' | 'components'>;
