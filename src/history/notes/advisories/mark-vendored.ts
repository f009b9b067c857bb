import { isForeignPath } from '../../../parsers/changelog/find-changelogs.ts';
import type { LinkedSection } from '../sections/link-sections.ts';

const VENDORED_PATH = /^(?:[^/]+\/)?_?(?:vendor(?:ed)?|(?:third|3rd)[-_]?party|deps|extern(?:als?)?)\/([^/]+)\//;

/** Returns the names of vendored libraries, without those that also name a source file or a package of the project. */
function findVendoredNames(paths: Iterable<string[]>): Set<string> {
  const [vendoredNames, ownNames] = [new Set<string>(), new Set<string>()];
  for (const changedPaths of paths) {
    for (const path of changedPaths) {
      const name = VENDORED_PATH.exec(path)?.[1];
      const ownName = /^(?:src|lib|packages|crates)\/([^/.]+)/.exec(path)?.[1];
      if (name) vendoredNames.add(name.toLowerCase());
      else if (ownName && !isForeignPath(path)) ownNames.add(ownName.toLowerCase());
    }
  }
  return vendoredNames.difference(ownNames);
}

/** Sets `origin` on the advisories whose area or title prefix is a vendored library. `paths` is by change id. */
export function markVendoredAdvisories(sections: LinkedSection[], paths: Map<string, string[]>): void {
  let vendoredNames: Set<string> | undefined;
  const isVendored = (area: string | null): boolean =>
    area !== null && (vendoredNames ??= findVendoredNames(paths.values())).has(area.toLowerCase());
  for (const { notes, advisories } of sections) {
    const ids = new Set(
      notes.flatMap(({ advisoryIds, area }) => (advisoryIds.length > 0 && isVendored(area) ? advisoryIds : [])),
    );
    for (const advisory of advisories) {
      const titlePrefix = /^([\w.-]+)(?::| [-–]) /.exec(advisory.title ?? '')?.[1] ?? null;
      if (ids.has(advisory.id) || isVendored(titlePrefix)) advisory.origin = 'dependency';
    }
  }
}
