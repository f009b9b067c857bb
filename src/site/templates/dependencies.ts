import { groupDependencyChanges } from '../../history/dependencies/diff-dependencies.ts';
import type { DependencyChange } from '../../model/dependency.ts';
import { joinMarkup, markup, type Content, type Markup } from './markup.ts';

const MAX_NAMES_IN_WARNING = 5;

function renderChange({ name, from, to }: DependencyChange): Markup {
  const versions = [from, to].map((version) => version !== null && markup`<code>${version}</code>`);
  return markup`${name} ${joinMarkup(versions, ' → ')}`;
}

/** Renders the collapsed list of `changes`, or nothing if it is empty. */
export function renderDependencies(changes: DependencyChange[]): Content {
  const groups = groupDependencyChanges(changes);
  const counts = groups.map((group) => `${group.changes.length} ${group.label.toLowerCase()}`).join(', ');
  const lists = groups.map(
    (group) =>
      markup`<h3>${group.label}</h3><ul>${group.changes.map((change) => markup`<li>${renderChange(change)}</li>`)}</ul>`,
  );
  return (
    groups.length > 0 &&
    markup`
      <details id="dependency-changes" class="dependency-changes" data-pagefind-ignore>
        <summary><h2>Dependencies</h2> <span class="muted">${counts}</span></summary>
        ${lists}
      </details>`
  );
}

/** Renders a callout that names the downgraded dependencies, or nothing if there are none. */
export function renderDowngradeWarning(changes: DependencyChange[]): Content {
  const downgraded = changes.filter((change) => change.downgraded);
  const heading =
    downgraded.length === 1 ? 'A dependency is downgraded:' : `${downgraded.length} dependencies are downgraded:`;
  return (
    downgraded.length > 0 &&
    markup`
      <p class="callout warning dependency-changes"><b>${heading}</b> ${joinMarkup(downgraded.slice(0, MAX_NAMES_IN_WARNING).map(renderChange), ', ')}
        ${downgraded.length > MAX_NAMES_IN_WARNING && markup` and <a href="#dependency-changes">others</a>`}.</p>`
  );
}
