import { getLatestRelease } from '../../history/releases/release-queries.ts';
import { findStatedSeries, resolveVersion, suggestTag } from '../../history/releases/resolve-version.ts';
import { findTag } from '../../history/releases/tag-lookup.ts';
import { renderLink, markup, type Content } from '../../site/templates/markup.ts';
import type { LoadedSite } from './load-history.ts';

const MAX_TAG_LENGTH = 250;

export interface RequestedTags {
  /** A tag, or the input if it is unknown. */
  from: string;
  to: string;
  isValid: boolean;
  /** Says how an inexact version was resolved, or which one is unknown. */
  notice: Content;
}

/** Returns the `from` and `to` parameters. Tags have no spaces, but an unescaped `+` in a query decodes to one. */
export const readRequestedVersions = (): string[] =>
  ['from', 'to'].map((name) =>
    (new URLSearchParams(location.search).get(name) ?? '').trim().replaceAll(' ', '+').slice(0, MAX_TAG_LENGTH),
  );

/** Resolves `inputs` to tags. `to` defaults to the latest release, and `from` to the release before `to`. */
export function resolveRequestedTags({ index, releases, project, urls }: LoadedSite, inputs: string[]): RequestedTags {
  const series = findStatedSeries(inputs, releases) ?? project.packages[0]?.series;
  const bounds = inputs.map((input) => {
    const resolved = input && resolveVersion(input, releases, series);
    const tag = input && (index.release(resolved ?? suggestTag(input, releases, series))?.tag ?? '');
    return { input, tag, isKnown: resolved !== undefined };
  });
  const [from = '', to = ''] = bounds.map(({ tag }) => tag);
  const start = from || (index.release(index.release(to)?.since ?? null)?.tag ?? to);
  const end = to || (getLatestRelease(index, index.release(start)?.series ?? '')?.tag ?? start);
  const unknownInputs = new Set(bounds.flatMap(({ input, isKnown }) => (isKnown ? [] : input)));
  if (unknownInputs.size === 0) {
    const readings = bounds
      .filter(({ input }) => input && findTag(input, releases) === undefined)
      .map(({ input, tag }) => `${input} is read as ${tag}.`);
    const notice = readings.length > 0 && markup`<p class="muted" id="resolved">${readings.join(' ')}</p>`;
    return { from: start, to: end, isValid: true, notice };
  }
  const [shownFrom = start, shownTo = end] = bounds.map(({ input, isKnown }) => (isKnown ? undefined : input));
  const notice = markup`
    <p class="callout warning" role="alert"><b>There is no release ${[...unknownInputs].join(' or ')}.</b> 
      Did you mean ${renderLink(urls.compare(start, end), `${start} to ${end}`)}? Or pick a release above.</p>`;
  return { from: shownFrom, to: shownTo, isValid: false, notice };
}
