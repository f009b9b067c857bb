import { parse as parseToml } from 'smol-toml';
import { z } from 'zod';
import type { Dependency } from '../../model/dependency.ts';
import type { Manifest } from './manifest.ts';
import { formatRequirement, requirementSchema } from './toml-requirement.ts';

const stringsSchema = z.array(z.string()).default([]);
const pyprojectSchema = z.object({
  project: z
    .object({
      name: z.string().optional(),
      dynamic: stringsSchema,
      dependencies: z.array(z.string()).optional(),
      'optional-dependencies': z.record(z.string(), stringsSchema).default({}),
    })
    .optional(),
  tool: z
    .object({
      poetry: z
        .object({
          dependencies: z.record(z.string(), z.union([z.array(requirementSchema), requirementSchema])).optional(),
        })
        .optional(),
    })
    .optional(),
});

/** Extras that conventionally hold development tools. */
const DEVELOPMENT_EXTRA =
  /(?:^|[-_])(?:dev|devel|develop|development|tests?|testing|docs?|lint|linting|typing|mypy|coverage|benchmarks?)(?:$|[-_])/i;
/** The name and the extras of a PEP 508 requirement. */
const REQUIREMENT_PREFIX = /^\s*([a-z\d][\w.-]*)\s*(?:\[[^\]]*\]\s*)?/i;

/** Normalizes as PEP 503 specifies. */
const normalizeName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

function parseRequirement(requirement: string): Dependency {
  const [prefix, name] = REQUIREMENT_PREFIX.exec(requirement) ?? [];
  if (!prefix || !name) throw new SyntaxError('A requirement does not start with a name.');
  const rest = requirement.slice(prefix.length);
  // A URL may contain a semicolon, so only white space ends it.
  const version = /^@\s*(\S+)/.exec(rest)?.[1] ?? rest.replace(/;.*/s, '').replace(/[\s()]/g, '');
  return [normalizeName(name), version.startsWith('file:') ? null : version || '*'];
}

/** Returns the dependencies and extras of PEP 621, or else Poetry's dependencies. Throws if `text` is invalid. */
export function parsePyproject(text: string): Manifest {
  const { project, tool } = pyprojectSchema.parse(parseToml(text));
  const name = project?.name && normalizeName(project.name);
  const poetryDependencies = tool?.poetry?.dependencies;
  if (poetryDependencies && !project?.dependencies) {
    const dependencies = Object.entries(poetryDependencies).flatMap(([key, requirements]) =>
      key === 'python'
        ? []
        : [requirements].flat().map((requirement): Dependency => [normalizeName(key), formatRequirement(requirement)]),
    );
    return { name, dependencies };
  }
  if (!project || project.dynamic.includes('dependencies')) return { name, dependencies: null };
  const extras = Object.entries(project['optional-dependencies']).flatMap(([extra, requirements]) =>
    DEVELOPMENT_EXTRA.test(extra) ? [] : requirements,
  );
  return { name, dependencies: [...(project.dependencies ?? []), ...extras].map(parseRequirement) };
}
