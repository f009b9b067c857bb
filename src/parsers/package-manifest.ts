import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { z } from 'zod';

export interface PackageManifest {
  name: string | null;
  version: string | null;
  /** False for a private package and for a manifest that only declares a workspace. */
  isPublished: boolean;
}

const fieldsSchema = z.object({
  name: z.string().nullable().catch(null),
  version: z.string().nullable().catch(null),
  private: z.boolean().catch(false),
});
const tomlSchema = z.object({
  package: fieldsSchema.optional(),
  project: fieldsSchema.optional(),
  tool: z.object({ poetry: fieldsSchema.optional() }).optional(),
});

function parseTomlFields(text: string): unknown {
  const tables = tomlSchema.parse(parseToml(text));
  return tables.package ?? tables.project ?? tables.tool?.poetry ?? {};
}

const PARSERS = new Map<string, (text: string) => unknown>([
  ['package.json', JSON.parse],
  ['deno.json', JSON.parse],
  ['composer.json', JSON.parse],
  ['Cargo.toml', parseTomlFields],
  ['pyproject.toml', parseTomlFields],
  ['Chart.yaml', parseYaml],
  ['pubspec.yaml', parseYaml],
]);
/** Manifests that mark a package's directory, and whose content is not read. */
const OTHER_MANIFEST = /^(?:go\.mod|pom\.xml|build\.gradle(?:\.kts)?|setup\.py|mix\.exs|.+\.(?:gemspec|[cf]sproj))$/;

const getFileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isParsableManifest = (path: string): boolean => PARSERS.has(getFileName(path));

export const isManifest = (path: string): boolean => isParsableManifest(path) || OTHER_MANIFEST.test(getFileName(path));

/** Returns null if `text` is invalid, as the manifest of a project template often is. */
export function parseManifest(path: string, text: string): PackageManifest | null {
  try {
    const fields = fieldsSchema.parse(PARSERS.get(getFileName(path))?.(text));
    return { name: fields.name, version: fields.version, isPublished: fields.name !== null && !fields.private };
  } catch {
    return null;
  }
}
