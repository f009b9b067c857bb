import { parse as parseYaml } from 'yaml';
import { z } from 'zod';
import type { Dependency } from '../../model/dependency.ts';
import type { InheritedDependency, Manifest } from './manifest.ts';

const versionsSchema = z.record(z.string(), z.string()).nullish();
const patternsSchema = z.array(z.string()).nullish();
const workspaceSchema = z.object({
  packages: patternsSchema,
  catalog: versionsSchema,
  catalogs: z.record(z.string(), versionsSchema).nullish(),
});
const packageJsonSchema = z.object({
  name: z.string().optional(),
  private: z.unknown().optional(),
  dependencies: versionsSchema,
  optionalDependencies: versionsSchema,
  peerDependencies: versionsSchema,
  workspaces: z.union([z.array(z.string()).transform((packages) => ({ packages })), workspaceSchema]).nullish(),
});

const LOCAL_VERSION = /^(?:workspace:(?![~^<>=]*\d)|link:|portal:|file:(?!.*\.t(?:ar\.)?gz$)|\.\.?\/)/;

const toDependency = (name: string, version: string): Dependency => [
  name,
  LOCAL_VERSION.test(version) ? null : version.replace(/^workspace:/, '').trim() || '*',
];

function readWorkspace({ packages, catalog, catalogs }: z.infer<typeof workspaceSchema>): Partial<Manifest> {
  const entries = Object.entries({ default: catalog, ...catalogs }).flatMap(([catalogName, versions]) =>
    Object.entries(versions ?? {}).map(
      ([name, version]) => [`${catalogName} ${name}`, toDependency(name, version)] as const,
    ),
  );
  return { members: packages ?? undefined, shared: new Map(entries) };
}

/** Returns the regular, optional and peer dependencies. Throws if `text` is invalid. */
export function parsePackageJson(text: string): Manifest {
  const fields = packageJsonSchema.parse(JSON.parse(text));
  const versions = { ...fields.peerDependencies, ...fields.dependencies, ...fields.optionalDependencies };
  const dependencies = Object.entries(versions).map(([name, version]): Dependency | InheritedDependency =>
    version.startsWith('catalog:')
      ? { key: `${version.slice('catalog:'.length) || 'default'} ${name}` }
      : toDependency(name, version),
  );
  return {
    name: fields.name,
    isPrivate: fields.private === true,
    dependencies,
    ...readWorkspace(fields.workspaces ?? {}),
  };
}

/** Returns the members and catalogs of pnpm-workspace.yaml. Throws if `text` is invalid. */
export function parsePnpmWorkspace(text: string): Manifest {
  // The failsafe schema keeps the version 1.10 a string.
  const fields: unknown = parseYaml(text, { schema: 'failsafe', customTags: ['null'], merge: true, logLevel: 'error' });
  return { dependencies: [], ...readWorkspace(workspaceSchema.parse(fields ?? {})) };
}
