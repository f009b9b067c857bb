import { decodeHTML } from 'entities';
import { expect, test } from 'vitest';
import { mergeBackport, mergeRevert, readTestHistory } from '../../../../test/support/history.ts';
import { Repo } from '../../../../test/support/repo.ts';
import { createSiteHistory } from '../../site.ts';
import { toHtml } from '../markup.ts';
import { parseFixData, renderAmIFixed } from './am-i-fixed.ts';
import { renderFixStatus } from './fix-status.ts';
import { renderReleasedIn } from './released-in.ts';

const toText = (html: string) =>
  html
    .replace(/<time.*?<\/time>|<[^>]+>/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Change 2 is in v1.1.0 and not in v1.0.0. */
function createRepo() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(2, 'Change 2');
  repo.tag('v1.1.0');
  return repo;
}

async function renderAnswers(repo: Repo, possibleEquivalents: string[] = []) {
  const history = await readTestHistory(repo);
  const site = createSiteHistory(history, '/');
  const change = Object.assign(history.change(2), { possibleEquivalents });
  const dataset = toHtml(renderAmIFixed(site.index, change))
    .matchAll(/data-([\w-]+)="([^"]*)"/g)
    .map(
      ([, name, value]) =>
        [name!.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()), decodeHTML(value!)] as const,
    );
  const data = parseFixData(Object.fromEntries(dataset));
  return {
    rows: renderReleasedIn(site, change)
      .html.match(/<li>.*?<\/li>/gs)
      ?.map(toText),
    getStatus: (tag: string) => toText(renderFixStatus(site, history.release(tag), data).html),
  };
}

test('a change that a later line reverts says so, and no upgrade is advised', async () => {
  const repo = createRepo();
  mergeRevert(repo, 3, 2);
  repo.tag('v1.2.0');
  const { rows, getStatus } = await renderAnswers(repo);
  expect(rows).toEqual(['Reverted in v1.2.0 by #3', 'v1.1.0']);
  expect(getStatus('v1.0.0')).toBe(
    'No. v1.0.0 does not have it. It was reverted on purpose, so do not upgrade for it.',
  );
  expect(getStatus('v1.1.0')).toBe('Yes. v1.1.0 has it. It was later reverted on purpose.');
});

test('a backport that awaits the next patch is named', async () => {
  const repo = createRepo();
  repo.branch('release-1.0', 'v1.0.0');
  mergeBackport(repo, 3, [2]);
  const { rows, getStatus } = await renderAnswers(repo);
  expect(rows).toEqual(['v1.1.0', 'Merged for the next release on release-1.0 by backport #3']);
  expect(getStatus('v1.0.0')).toMatch(
    /^No\..* merged on release-1\.0 for the next patch release\..* today is v1\.1\.0\.$/,
  );
});

test('a release that has only a look-alike possibly has the change', async () => {
  const repo = createRepo();
  repo.branch('release-1.0', 'v1.0.0');
  repo.pr(3, 'Something similar');
  repo.tag('v1.0.1');
  const { rows, getStatus } = await renderAnswers(repo, ['3']);
  expect(rows).toEqual(['v1.1.0', 'Possibly in v1.0.1, see #3']);
  expect(getStatus('v1.0.1')).toMatch(/^Possibly, see #3/);
  expect(getStatus('v1.0.0')).toMatch(/^No\./);
});
