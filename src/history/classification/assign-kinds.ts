import type { Change } from '../../model/change.ts';
import type { FacetValue } from '../../model/project.ts';
import { formatDisplayName } from './display-name.ts';
import { type FacetInput, type FacetConfig, isFreeTextOrigin } from './classification.ts';
import { inferKind } from './infer-kind.ts';
import { classifyWithInheritance } from './inheritance.ts';
import { getDeclaredNames, toId, buildNameIndex } from './name-index.ts';

/** The section order of Kubernetes' release notes, extended with other projects' kinds. `*` is any other kind. */
const KIND_ORDER = [
  ...['breaking-change', 'deprecation', 'api-change', 'feature', 'enhancement', 'improvement', 'performance', 'design'],
  ...['documentation', 'failing-test', 'bug', 'regression', '*', 'cleanup', 'flake'],
];

const DEFAULT_ALIASES = getDeclaredNames({
  feature: { aliases: ['feat'] },
  documentation: { aliases: ['doc', 'docs'] },
  bug: { aliases: ['fix', 'bugfix'] },
});

/** Returns the built-in kinds and those of the configuration, with their aliases. */
export const getDeclaredKinds = ({ kinds }: Pick<FacetConfig, 'kinds'>): [name: string, id: string][] => [
  ...KIND_ORDER.flatMap((id): [string, string][] => (id === '*' ? [] : [[id, id]])),
  ...DEFAULT_ALIASES,
  ...getDeclaredNames(kinds),
];

const getKindRank = (id: string): number => KIND_ORDER.indexOf(KIND_ORDER.includes(id) ? id : '*');

/** Assigns kinds to `changes` in place, and returns the kinds in use, in release page order. */
export function assignKinds(changes: Change[], input: FacetInput, config: FacetConfig): FacetValue[] {
  const occurrences = changes.flatMap(({ id, kinds }) =>
    kinds.map((name) => ({ name, isFreeText: isFreeTextOrigin(input.kindOrigins?.get(id)) })),
  );
  for (const name of input.notes?.flatMap(({ kinds = [] }) => kinds) ?? [])
    occurrences.push({ name, isFreeText: false });
  const { resolveIds } = buildNameIndex(occurrences, getDeclaredKinds(config));

  const classifications = classifyWithInheritance<'stated' | 'inferred'>(changes, {
    getExplicit(change) {
      const ids = resolveIds(change.kinds);
      const isFromMap = input.kindOrigins?.get(change.id) === 'map';
      return isFromMap || ids.length > 0 ? { ids, source: 'stated', reason: null } : undefined;
    },
    // A revert does not inherit kinds: the revert of a feature is not a feature.
    getParentIds: (change) => (change.undoes.length > 0 ? [] : change.originals),
    getFallback(change) {
      if (!config.infer || change.undoes.length > 0 || /^revert\b/i.test(change.title)) return null;
      const inferred = inferKind(change, input.paths.get(change.id) ?? []);
      return inferred && { ...inferred, ids: resolveIds(inferred.ids) };
    },
  });

  const usedIds = new Set<string>();
  for (const [change, classification] of classifications) {
    change.kinds = classification?.ids ?? [];
    change.kindSource = classification?.ids.length ? classification.source : null;
    change.kindReason = classification?.reason ?? null;
    for (const id of change.kinds) usedIds.add(id);
  }
  for (const note of input.notes ?? []) {
    note.kinds &&= resolveIds(note.kinds);
    for (const id of note.kinds ?? []) usedIds.add(id);
  }
  const names = new Map(Object.entries(config.kinds).map(([id, { name }]) => [toId(id), name]));
  return [...usedIds]
    .sort()
    .sort((a, b) => getKindRank(a) - getKindRank(b))
    .map((id) => ({ id, name: names.get(id) ?? formatDisplayName(id), description: null }));
}
