import { groupDependencyChanges } from '../../history/dependencies/diff-dependencies.ts';
import type { DependencyChange } from '../../model/dependency.ts';

/** Formats a code span, so that an npm scope is no mention and a version range no markup. */
export function formatCode(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

const formatChange = ({ name, from, to }: DependencyChange): string =>
  `- ${formatCode(name)}: ${[from, to].flatMap((version) => (version === null ? [] : formatCode(version))).join(' → ')}`;

/** Formats the Dependencies section. Returns '' if `changes` is empty. */
export function formatDependencies(changes: DependencyChange[]): string {
  const groups = groupDependencyChanges(changes).map(
    (group) => `### ${group.label}\n\n${group.changes.map(formatChange).join('\n')}`,
  );
  return groups.length > 0 ? ['## Dependencies', ...groups].join('\n\n') : '';
}
