import { z } from 'zod';
import { forgeTypeSchema } from '../model/project.ts';

const text = z.string().trim().min(1);
const createListSchema = (description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(text).default([]).describe(description);

const COLOR_ERROR = 'must be a colour in quotes, such as "#326ce5"';
const SITE_ERROR = 'must be a URL with no user, query or fragment, such as https://example.org/notes/';

const LINK_URL_PATTERN = /^(?:https?:\/\/|\/)/i;
const LINK_URL_ERROR = 'must start with "https://", "http://" or "/"';

export const siteSchema = z
  .string(SITE_ERROR)
  .regex(/^https?:\/\/[^\s/?#@\\]+(?:\/[^?#\\]*)?$/i, { error: SITE_ERROR, abort: true })
  .refine((site) => URL.canParse(site), SITE_ERROR);

const kindSettings = z.strictObject({
  name: text.optional().describe('The heading that it gets on a release page.'),
  aliases: createListSchema('Other spellings that mean this kind.'),
});

const sigSettings = z.strictObject({
  name: text.optional().describe('The name that readers see.'),
  description: text.optional().describe('A sentence for its page.'),
  aliases: createListSchema('Other spellings that mean this SIG.'),
  paths: createListSchema('Directories or globs. A change to them belongs to this SIG, whatever its message says.'),
  hidden: z.boolean().default(false).describe('Leave this SIG out. Its changes stay.'),
});

export const configSchema = z.strictObject({
  $schema: text.optional().describe('Where an editor finds this schema.'),
  title: text.optional().describe("The project's name. By default, the repository's."),
  description: text.optional().describe('A sentence for the home page and for search engines.'),
  logo: text.optional().describe('An image file for the header and the browser tab.'),
  accent: z
    .string(COLOR_ERROR)
    .regex(/^#(?:[0-9a-fA-F]{3}){1,2}$/, COLOR_ERROR)
    .optional()
    .describe('The colour of links and charts, such as "#326ce5".'),
  css: createListSchema('Style sheets to load after the built-in one.'),
  links: z
    .array(z.strictObject({ label: text, url: text.regex(LINK_URL_PATTERN, LINK_URL_ERROR) }))
    .default([])
    .describe('Further links in the header, such as one back to the documentation.'),
  components: z
    .strictObject({ Head: text, Header: text, Footer: text, NoteEntry: text })
    .partial()
    .default({})
    .describe('Astro components that replace the built-in ones, by name.'),
  site: siteSchema.optional().describe('Where the site will be published, with its base path.'),
  content: text.default('content').describe('The directory of hand-written MDX, which holds releases/ and pages/.'),
  descriptions: z.boolean().default(true).describe('Show descriptions. Without them a site is smaller.'),

  sources: createListSchema(
    'Git directories or URLs, message dumps and release-notes JSON. By default, the current repository.',
  ),
  maps: createListSchema("Directories of editors' maps."),
  changelogs: z
    .union([z.boolean(), z.array(text).min(1)], 'must be true, false or a list of paths')
    .default(true)
    .describe(
      "Files or globs, from the repository's root. By default, found by name. False reads no changelog or note fragment.",
    ),
  advisories: createListSchema('Directories of security advisories in OSV JSON.'),
  github: z.boolean().default(false).describe('Fetch descriptions and labels from GitHub.'),
  labels: z
    .record(text, text)
    .default({})
    .describe('What other GitHub labels mean, such as "enhancement: kind/feature".'),
  forge: z
    .strictObject({
      type: forgeTypeSchema.optional().describe('By default, inferred from the URL.'),
      url: z
        .url({ protocol: /^https?$/ })
        .optional()
        .describe("The repository's home page. By default, the remote's."),
    })
    .default({})
    .describe('Where links to pull requests, issues and commits lead.'),

  tags: createListSchema('Globs for the version tags that count. By default, all of them.'),
  branches: createListSchema(
    'Globs for the release branches. By default, names such as release-1.2, stable/1.2 and 1.2.x.',
  ),
  oldestRelease: text.optional().describe('Leave out the releases before this tag, with their changes.'),
  paths: createListSchema('Directories or globs. Only changes that touch one of them are shown.'),
  packages: z
    .record(text, z.union([text, z.array(text).min(1)]))
    .default({})
    .describe('The directories of each package, by tag prefix ("v" for none). By default, found from manifests.'),
  ignoreAuthors: createListSchema('Authors whose changes are left out, such as "dependabot[bot]".'),

  infer: z.boolean().default(true).describe('Guess SIGs and kinds that nobody stated. Owners count either way.'),
  facet: z
    .strictObject({ singular: text, plural: text })
    .default({ singular: 'SIG', plural: 'SIGs' })
    .describe('What this project calls the owner of a change: team, component, package.'),
  sigs: z.record(text, sigSettings).default({}).describe('Settings for each SIG, by its id.'),
  kinds: z.record(text, kindSettings).default({}).describe('Settings for each kind, by its id.'),
});

/** The configuration with the flags applied. Its paths to files and directories are absolute, and `site` ends in `/`. */
export type Config = z.infer<typeof configSchema> & {
  /** Absolute path of the configuration file that was read. Absent if there is none. */
  configFile?: string;
  /** Absolute paths of further configuration files, which contributed only their `maps`. */
  otherConfigFiles?: string[];
};
