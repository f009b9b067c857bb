import type { Dependency } from '../../model/dependency.ts';

/** A dependency whose version is declared at the workspace root, under `key` in `Manifest.shared`. */
export interface InheritedDependency {
  key: string;
}

/** The content of a manifest that concerns users of the package. Development dependencies are omitted. */
export interface Manifest {
  name?: string | undefined;
  isPrivate?: boolean | undefined;
  /** Null if the dependencies are declared elsewhere, such as in setup.py. */
  dependencies: (Dependency | InheritedDependency)[] | null;
  /** Glob patterns of the workspace members' directories. A leading `!` excludes. */
  members?: string[] | undefined;
  /** The dependencies that workspace members can inherit. */
  shared?: Map<string, Dependency> | undefined;
}
