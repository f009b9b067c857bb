import { compareTokens, compareVersions, parseVersion, type Version } from '../releases/versions.ts';

/** An operator and a version in a requirement. */
const CONSTRAINT = /(<=?|!=|- )?\s?v?(\d+(?:\.\d+)*(?:[-.]?(?![xX]\b)[a-zA-Z\d][\w.-]*)?)/g;

/** Returns the highest version that `requirement` names as a lower bound or exactly. */
function findLowerBound(requirement: string): Version | undefined {
  return [...requirement.matchAll(CONSTRAINT)]
    .flatMap(([, upperBoundOperator, version]) => (upperBoundOperator ? [] : (parseVersion(`v${version}`) ?? [])))
    .sort(compareVersions)
    .at(-1);
}

/** Returns the module path of a Go replacement, or the alias of an npm package. Otherwise `''`. */
const getSourcePrefix = (requirement: string): string => /^(?:npm:.+@|\S+\/\S+ )/.exec(requirement)?.[0] ?? '';

/** Whether `to` requires a lower version than `from`. URLs and versions of different sources are not comparable. */
export function isDowngrade(from: string, to: string): boolean {
  const prefix = getSourcePrefix(from);
  if (prefix !== getSourcePrefix(to)) return false;
  const [before, after] = [from.slice(prefix.length), to.slice(prefix.length)];
  if (/[/:#]/.test(before + after)) return false;
  const [oldBound, newBound] = [findLowerBound(before), findLowerBound(after)];
  if (!oldBound || !newBound) return false;
  if (after.startsWith('>')) {
    // A lower minimum alone still admits the old version.
    const [, operator, maximum] = /(<=?)\s?([\w.-]+)/.exec(after) ?? [];
    const upperBound = parseVersion(`v${maximum ?? ''}`);
    return upperBound !== null && compareVersions(upperBound, oldBound) < (operator === '<' ? 1 : 0);
  }
  const { componentCount } = newBound;
  // `1.2` admits 1.2.3.
  return componentCount < oldBound.componentCount
    ? compareTokens(newBound.numbers.slice(0, componentCount), oldBound.numbers.slice(0, componentCount)) < 0
    : compareVersions({ ...newBound, build: [] }, { ...oldBound, build: [] }) < 0;
}
