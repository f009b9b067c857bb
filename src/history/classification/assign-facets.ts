import type { Change } from '../../model/change.ts';
import type { Project } from '../../model/project.ts';
import { assignKinds } from './assign-kinds.ts';
import { assignSigs } from './assign-sigs.ts';
import type { FacetInput, FacetConfig } from './classification.ts';

/**
 * Assigns SIGs and kinds to `changes` in place, and returns those in use. `changes` must be oldest first and linked,
 * with `sigs` and `kinds` holding the stated values.
 */
export function assignFacets(
  changes: Change[],
  input: FacetInput,
  config: FacetConfig,
): Pick<Project, 'sigs' | 'kinds'> {
  return { sigs: assignSigs(changes, input, config), kinds: assignKinds(changes, input, config) };
}
