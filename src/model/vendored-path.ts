/** Below the root, a directory named `deps` or `external` is usually the project's own code. */
const VENDORED =
  /(?:^|\/)_?(?:vendor(?:ed)?|(?:third|3rd)[_-]?party|node_modules|Godeps)\/|^(?:deps|extern(?:als?)?)\//;

/** Whether `path` is inside a directory that holds copies of other projects. */
export const isVendored = (path: string): boolean => VENDORED.test(path);
