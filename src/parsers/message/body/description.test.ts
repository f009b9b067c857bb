import { expect, test } from 'vitest';
import { parsePullRequest } from '../parse-message.ts';

const getDescription = (body: string) => parsePullRequest({ body }, { repository: null }).description;

test('keeps only the filled-in sections of a template with bold headings', () => {
  const body = [
    '<!-- Thanks!\nSome tips. -->',
    '**What type of PR is this?**\n> Uncomment only one, leave it on its own line:\n>\n> /kind bug',
    '**What this PR does / why we need it**: Stops the leak.',
    '**Which issue this PR fixes** *(optional, in `fixes #<issue number>` format, will close that issue when PR gets merged)*: fixes #',
    '**Special notes for your reviewer**:\nNONE\n/assign @ada\ncc @bob @cy',
    '**Release note**:\n```release-note\nNo more leak.\n```',
    'Signed-off-by: Ada <ada@example.org>',
  ].join('\n\n');
  expect(getDescription(body)).toBe('### What this PR does / why we need it\n\nStops the leak.');
});

test('keeps only the filled-in sections of a template with Markdown headings', () => {
  const body = [
    '#### What type of PR is this?\n/kind bug',
    '#### What this PR does / why we need it:\n##### Before\nIt leaked.',
    '#### Which issue(s) this PR is related to:\n<!-- advice -->\nFixes #4',
    '#### Does this PR introduce a user-facing change?\n```release-note\nNo more leak.\n```',
    '#### Additional documentation e.g., KEPs, usage docs, etc.:\n```docs\n\n```',
  ].join('\n\n');
  expect(getDescription(body)).toBe(
    '### What this PR does / why we need it\n\n##### Before\n\nIt leaked.\n\n### Which issue(s) this PR is related to\n\nFixes #4',
  );
});

test.each([
  '<!-- Reviewable:start -->\n---\nThis change is on another site.\n<!-- Reviewable:end -->',
  '---\n[![Analytics](https://example.org/pixel)]()',
  '## Pull Request Guidelines\n\n1. Read the guide.\n1. Write a note.',
  '## Screenshots\n\n## Tests\n\nN/A',
  'Dependabot will resolve any conflicts with this PR as long as you leave it.\n\nIts commands are these.',
  'Co-authored-by: Bob <bob@example.org>\nChange-Id: I0123',
])('omits %j', (footer) => {
  expect(getDescription(`Why.\n\n${footer}`)).toBe('Why.');
});

test.each([
  'Under <10% of <script>alert(1)</script> and {x}',
  '/healthz moves to another port',
  '**Before**\n\n| a | b |\n|---|---|',
  '```html\n<!-- kept -->\n\n\n/sig node\n# not a heading\n```',
  'A comment opens with `<!--` and ends with `-->`, or <!-- never ends',
  '#12: Stop the leak\n#13: Stop another',
])('keeps %j unchanged', (body) => {
  expect(getDescription(body)).toBe(body);
});
