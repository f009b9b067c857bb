import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import type { Dependency } from '../../model/dependency.ts';
import type { Manifest } from './manifest.ts';
import { formatRequirement, requirementSchema, type Requirement } from './toml-requirement.ts';

const requirementsSchema = z.record(z.string(), requirementSchema).default({});
const tablesSchema = z.object({ dependencies: requirementsSchema, 'build-dependencies': requirementsSchema });
const patternsSchema = z.array(z.string()).default([]);
const cargoSchema = tablesSchema.extend({
  package: z.object({ name: z.string().optional() }).optional(),
  target: z.record(z.string(), tablesSchema).default({}),
  workspace: z
    .object({ members: patternsSchema, exclude: patternsSchema, dependencies: requirementsSchema })
    .optional(),
});

/** `package` is the real name of a renamed dependency. */
const toDependency = (key: string, requirement: Requirement): Dependency => [
  requirement.package ?? key,
  formatRequirement(requirement),
];

/** Returns the regular and build dependencies of all targets. Throws if `text` is invalid. */
export function parseCargoToml(text: string): Manifest {
  const fields = cargoSchema.parse(parseToml(text));
  const { workspace } = fields;
  return {
    name: fields.package?.name,
    dependencies: [fields, ...Object.values(fields.target)]
      .flatMap((tables) => [...Object.entries(tables.dependencies), ...Object.entries(tables['build-dependencies'])])
      .map(([key, requirement]) => (requirement.workspace ? { key } : toDependency(key, requirement))),
    members: workspace && [...workspace.members, ...workspace.exclude.map((pattern) => `!${pattern}`)],
    shared: new Map(
      Object.entries(workspace?.dependencies ?? {}).map(([key, requirement]) => [key, toDependency(key, requirement)]),
    ),
  };
}
