import { expect, test } from 'vitest';
import { parsePullRequest } from '../parse-message.ts';

const parseBody = (body: string, title = 'A title') =>
  parsePullRequest({ title, body }, { repository: 'example/widget' });

test.each([
  ['fixes#12', ['#12'], []],
  ['fixesexample/tool#12', ['example/tool#12'], []],
  ['Closes: Example/Widget#12.', ['#12'], []],
  ['Resolves https://github.com/example/widget/issues/12#issuecomment-3', ['#12'], []],
  ['Fixes [#12](https://github.com/example/widget/issues/12)', ['#12'], []],
  ['Closes https://git.example.org/example/widget/-/issues/12', ['#12'], []],
  ['Fixes issue #1, #2 and #3; see #4', ['#1', '#2', '#3'], ['#4']],
  ['Fixes:\n- #1\n- #2\n\n#3 is next', ['#1', '#2'], ['#3']],
  ['Unblocks #1Fixes#2', ['#2'], ['#1']],
  ['**Which issue this PR fixes**:\n#12', ['#12'], []],
  ['**Which issue this PR fixes**: part of #12', [], ['#12']],
  ['Ref #1\nx-ref: GH-2\n/ref https://github.com/other/tool/pull/3', [], ['#1', '#2', 'other/tool#3']],
  ['Partially fixes #1 and does not close #2', [], ['#1', '#2']],
  ['Changes the prefix #12 added', [], ['#12']],
  ['See #12. Fixes #12', ['#12'], []],
  ['fixes #NONE, fixes #, fixes #12…, fixes #0', [], []],
  ['`fixes #1` ~~fixes #2~~ <!-- fixes #3 -->\n> fixes #4\n```\nfixes #5\n```\n\n    fixes #6', [], []],
  ['&#39; #12abc docs/a.md#12 https://example.org/page#12 tool#12 !12', [], []],
])('%j', (body, fixes, mentions) => {
  expect(parseBody(body)).toMatchObject({ fixes, mentions });
});

test('a title closes an issue, unless a revert quotes it', () => {
  expect(parseBody('', 'Fix #12').fixes).toEqual(['#12']);
  expect(parseBody('', 'Revert "Fix #12"')).toMatchObject({ fixes: [], mentions: ['#12'] });
});
