import { z } from 'zod';
import { applyLabel, ROOT_CONTEXT } from '../changelog/labels.ts';
import { parseFragmentText } from './fragment-entry.ts';
import { parseYaml } from './parse-yaml.ts';
import type { FragmentFormat } from './types.ts';

const changeSchema = z.object({
  kind: z.string().default(''),
  body: z.string(),
  component: z.string().optional(),
  project: z.string().optional(),
  custom: z.record(z.string(), z.string()).catch({}),
});

export const changieFormat: FragmentFormat = {
  matchesPath: (path) => /(?:^|\/)(?:\.changes\/[^/]+|changes\/unreleased)\/[^/]+\.ya?ml$/.test(path),
  parse(_path, text) {
    const change = parseYaml(text, changeSchema);
    if (change.problem) return { problem: change.problem };
    const { kind, body, component, project, custom } = change.value;
    const getCustomValues = (keyPattern: RegExp): string[] =>
      Object.entries(custom).flatMap(([key, value]) => (keyPattern.test(key) ? (value.match(/[\w-]+/g) ?? []) : []));
    const getNumbers = (keyPattern: RegExp): number[] =>
      getCustomValues(keyPattern)
        .filter((value) => /^\d{1,9}$/.test(value))
        .map(Number);
    const context = { ...applyLabel(ROOT_CONTEXT, kind), area: component ?? project ?? null };
    const entries = parseFragmentText('body.md', body, change.getLine(['body']), context).map((entry) => ({
      ...entry,
      prs: [...new Set([...getNumbers(/^(?:pr|pull)/i), ...entry.prs])],
      issues: [...new Set([...getNumbers(/^(?:issue|ticket)/i), ...entry.issues])],
      authors: [...new Set([...getCustomValues(/^author/i).map((login) => `@${login}`), ...entry.authors])],
    }));
    return { entries, packages: [] };
  },
};
