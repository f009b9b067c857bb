import { getSharedFixture } from './shared-fixtures.ts';

/**
 * Returns the sample site, built once per run and served under a base path. Tests must not modify it. `url` is the home
 * page, `directory` the build output and `repository` the source. Tests refer to the changes in
 * scripts/sample/named-changes.ts.
 */
export const getSampleSite = () => getSharedFixture('sampleSite');
