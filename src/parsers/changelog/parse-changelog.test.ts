// All sample text is invented.
import { describe, expect, it } from 'vitest';
import { parseChangelog } from './parse-changelog.ts';

const REPOSITORY = 'https://forge.example/acme/rocket';
const PR_LINK = `[#12](${REPOSITORY}/pull/12)`;
const COMMIT_LINK = `[\`abc1234\`](${REPOSITORY}/commit/abc1234def)`;

const parseSections = (text) => parseChangelog('CHANGELOG.md', text);
const parseBody = (body) => parseSections(`## 1.0.0\n\n${body}`)[0];
const listVersions = (text) => parseSections(text).map(({ version }) => version);

describe('sections', () => {
  it.each([
    ['## [1.2.0] - 2020-01-02', { version: '1.2.0', packageName: null, unreleased: false }],
    ['## <small>[1.2.0](https://forge.example/v1.1.0...v1.2.0) (2020-01-02)</small>', { version: '1.2.0' }],
    ["## 2020-01-02, Version 1.2.0 'Oak' (LTS), @ada", { version: '1.2.0', packageName: null }],
    ['## 2020.01.02, Version 1.2.0', { version: '1.2.0' }],
    ['## 2020.01.02', { version: '2020.01.02' }],
    ['# @acme/lexer@1.2.0-rc.1', { version: '1.2.0-rc.1', packageName: '@acme/lexer' }],
    ['# lexer-2.0.0', { version: '2.0.0', packageName: 'lexer' }],
    ['# api/v2.0.0', { version: 'v2.0.0', packageName: 'api' }],
    ['CHANGES FROM 1.1 TO 1.2', { version: '1.2' }],
    ['# v8', { version: 'v8' }],
    ['Rocket 1.2 RC1 release notes\n======', { version: '1.2-RC1', packageName: 'Rocket' }],
    ['## v1.2.0 (TBC)', { version: 'v1.2.0', unreleased: true }],
    ['## [Unreleased]', { version: null, unreleased: true }],
    ['## main / unreleased', { version: null, unreleased: true }],
    ['## Latest Changes', { version: null, unreleased: true }],
    ['1.2.0 (2020-Jan-02)', { version: '1.2.0' }],
    ['# Changelog', { version: null, unreleased: true }],
    ['v1.2.0 - January 2, 2020', { version: 'v1.2.0' }],
    ['* Noteworthy changes in release 1.2 (2020-01-02) [stable]', { version: '1.2' }],
    ['=== 1.2.0 / 2020-01-02', { version: '1.2.0' }],
  ])('reads the heading %j', (heading, expected) => {
    expect(parseSections(`${heading}\n\n- Add fins`)).toMatchObject([{ ...expected, entries: [{ text: 'Add fins' }] }]);
  });

  it('opens no section at a heading that only mentions a version, or in code', () => {
    const headings = ['Downloads for v2.0.0', 'Changelog since v1.0.0', 'Upgrade to Fuel 3.5', 'Fuel 3.6'];
    const text = `# v2.0.0\n\n${headings.map((title) => `## ${title}\n\n`).join('')}\`\`\`\n# 9.9.9\n\`\`\`\n\n# v1.0.0`;
    expect(listVersions(text)).toEqual(['v2.0.0', 'v1.0.0']);
  });

  it('finds no release in a narrative', () => {
    expect(listVersions('# Our story\n\nRocket 0.2\n\nIt flew.\n\nRocket 0.3\n\nIt landed.')).toEqual([]);
  });

  it('nests underlined headings in a plain-text release', () => {
    const text = 'Version 1.1\n\nOrdinary changes\n====\n\n*\u00a0Add fins\n\nVersion 1.0\n\n* Launch';
    expect(parseChangelog('NEWS', text)).toMatchObject([{ entries: [{ text: 'Add fins' }] }, { version: '1.0' }]);
  });

  it('ends an unclosed fence at the next release', () => {
    expect(listVersions('## 2.0.0\n\n```\ncode\n\n## 1.0.0\n')).toEqual(['2.0.0', '1.0.0']);
  });

  it('takes the version from the file name if no heading has one', () => {
    expect(parseChangelog('releases/1.2.0.md', '- Add fins')).toMatchObject([{ version: '1.2.0', unreleased: false }]);
  });

  it('keeps prose as the introduction, without the date', () => {
    expect(parseBody('Released on 2020-01-02.\n\nA faster\nlaunch.\n\n- Add fins')).toMatchObject({
      introduction: 'A faster launch.',
      pointsElsewhere: false,
    });
    expect(parseBody('See [the blog](https://blog.example).').pointsElsewhere).toBe(true);
  });

  it.each([
    '- [Fixes](#fixes)\n  - [More](#more)',
    '### Downloads\n\n- rocket.tar.gz',
    'file | sha512 hash\n--- | ---\nrocket.tar.gz | abc',
    '### New Contributors\n\n- Ada',
    'Thanks to all who contributed:\n\n- Ada',
    '### Dependencies\n\n#### Removed\n- example.org/zip: v1.0.0 → v1.1.0\n\n#### Added\n_Nothing has changed._',
    '- Updated dependencies [abc1234]:\n  - lexer@1.0.0',
    '<!--\n- Add fins\n-->',
  ])('leaves out %j', (body) => {
    expect(parseBody(body)).toMatchObject({ entries: [], introduction: '' });
  });

  it('reads RELEASE.md only if it lists releases', () => {
    const instructions = '- Tag it\n\n## 1.2.0\n\n- An example\n';
    expect(parseChangelog('RELEASE.md', instructions)).toEqual([]);
    expect(parseChangelog('RELEASE.md', '# Release 1.1\n- Add fins\n# Release 1.0\n- Launch')).toHaveLength(2);
  });

  it("takes an index page's version from its directory", () => {
    expect(parseChangelog('releases/1.2.0/index.md', '- Add fins')).toMatchObject([{ version: '1.2.0' }]);
  });

  it('ends a section at the heading of older releases, and reads those', () => {
    const text = '## 2.0\n- Add fins\n## Previous releases\n- Old news\n### 1.9 Falcon\n- Add wings';
    expect(parseSections(text)).toMatchObject([
      { version: '2.0', entries: [{ text: 'Add fins' }] },
      { version: '1.9', entries: [{ text: 'Add wings' }] },
    ]);
  });

  it('leaves the sentence that introduces a list out of the introduction, and keeps its flag', () => {
    expect(parseBody('A big release. It has\nthese breaking changes:\n\n- The fins are shorter now.')).toMatchObject({
      introduction: 'A big release.',
      entries: [{ text: 'The fins are shorter now.', actionRequired: true }],
    });
  });

  it('flags no entry for a sentence that only mentions breaking changes', () => {
    const { entries } = parseBody('It has fixes and a few breaking changes:\n\n- The fins are shorter now.');
    expect(entries).toMatchObject([{ actionRequired: false }]);
  });

  it('reads a list of names as one entry, with the sentence that introduces it', () => {
    expect(parseBody('A big release. The following flags are stable:\n\n- `--fins`\n- `--wings`')).toMatchObject({
      introduction: 'A big release.',
      entries: [{ text: 'The following flags are stable:\n\n- `--fins`\n- `--wings`' }],
    });
  });

  it('reads a paragraph that ends with a reference as an entry, if the section has no list', () => {
    expect(parseBody('A small release.\n\nIt takes back\nthe fins (#12).')).toMatchObject({
      introduction: 'A small release.',
      entries: [{ text: 'It takes back the fins.', numbers: [12] }],
    });
  });

  it("makes the text under the title of a line the introduction of that line's first release", () => {
    const text = '# Changelog for v1.2\n## Speed\nIt is fast.\n- Very\n## v1.2.1\n- Fix fins\n## v1.2.0\n- Add fins';
    expect(parseSections(text)).toMatchObject([
      { version: 'v1.2.1', introduction: '' },
      { version: 'v1.2.0', introduction: '**Speed**\n\nIt is fast.\n\n- Very', entries: [{ text: 'Add fins' }] },
    ]);
  });

  it('reads CRLF line endings and a byte order mark', () => {
    expect(parseSections('\uFEFF## 1.0.0\r\n\r\n- Add\r\n  fins\r\n')[0].entries).toMatchObject([
      { text: 'Add fins', line: 3 },
    ]);
  });
});

describe('entries', () => {
  it.each([
    [
      `Add fins (${PR_LINK}, [@ada](https://forge.example/ada)) [SIG Apps, API Machinery and Node]`,
      { prs: [12], authors: ['@ada'], sigs: ['Apps', 'API Machinery', 'Node'] },
    ],
    [
      `${PR_LINK} ${COMMIT_LINK} Thanks [@ada](https://forge.example/ada)! - Add fins`,
      { prs: [12], commits: ['abc1234def'], authors: ['@ada'] },
    ],
    [
      `\\[${COMMIT_LINK}] - **(SEMVER-MAJOR)** Add fins (Ada Quill) ${PR_LINK}`,
      { prs: [12], authors: ['Ada Quill'], actionRequired: true },
    ],
    [`Add fins by @ada in ${REPOSITORY}/pull/12`, { prs: [12], authors: ['@ada'] }],
    [`Add [fins](${REPOSITORY}/pull/12)`, { prs: [12] }],
    [`Add fins ([#12])\n\n[#12]: ${REPOSITORY}/issues/12`, { issues: [12] }],
    ['[BUGFIX] Add fins #12 #13', { kind: 'bug', numbers: [12, 13] }],
    [`[PERF #12](${REPOSITORY}/issues/12):\n  Add fins`, { issues: [12] }],
    ['Add fins. @ada #12', { text: 'Add fins.', authors: ['@ada'], numbers: [12] }],
    ['fix(tank): fuel leak (#12)', { text: 'fix(tank): fuel leak', kind: 'bug', area: 'tank' }],
    ['BC Break: Remove the fins', { text: 'Remove the fins', actionRequired: true }],
    [`Add fins. PR ${PR_LINK} by @ada.`, { text: 'Add fins.', prs: [12], authors: ['@ada'] }],
    ['Add fins (#12/#13, GH#14)', { numbers: [12, 13, 14] }],
    ['Add fins {pr}`12` {issue}`13`', { prs: [12], issues: [13] }],
    ['Add fins (#12)\n  They steer, unlike #13 did.', { text: 'Add fins\nThey steer, unlike #13 did.', numbers: [12] }],
    ['Add fins by @ada in acme/fuel#8', { text: 'Add fins (acme/fuel#8)', numbers: [], authors: ['@ada'] }],
    ['Security (Hardening)\n  - Add fins', { security: true }],
    ['Add fins\n\n  *See these issues:*\n  #12, #13.', { numbers: [12, 13] }],
    ['[SECURITY] Add fins', { security: true }],
    [
      'abc1234 feat!: Add two fins (!12)',
      { text: 'Add two fins', kind: 'feature', actionRequired: true, commits: ['abc1234'], prs: [12] },
    ],
    ['Add fins\n\n  *Ada Quill, Bo Reed*', { authors: ['Ada Quill', 'Bo Reed'] }],
    ['**wings**:\n  - Add fins', { area: 'wings', line: 4 }],
  ])('lifts the fields of %j', (item, expected) => {
    expect(parseBody(`- ${item}`).entries).toMatchObject([{ text: 'Add fins', ...expected }]);
  });

  it.each([
    'Fix a leak introduced in #12',
    'Accept `#12` and `(@ada)`',
    'Support @Input',
    'Accept `{pr}` and `fins`',
    '[Add fins](docs/fins.md)',
    '[3D fins](https://docs.example/fins)',
    'Add fins (Linux only)',
    'No action required: keys are migrated.',
  ])('lifts nothing from %j', (text) => {
    expect(parseBody(`- ${text}`).entries).toMatchObject([{ text, numbers: [], authors: [], actionRequired: false }]);
  });

  it('ignores the numbers of other repositories', () => {
    const body = `- Add fins (${PR_LINK})\n- Add wings (${PR_LINK})\n- Use [new fuel](https://forge.example/acme/fuel/pull/7) (acme/fuel#8)`;
    expect(parseBody(body).entries[2]).toMatchObject({ prs: [], numbers: [] });
  });

  it('lifts a trailing name where most entries have one', () => {
    const { entries } = parseBody('- Add fins (Ada Quill)\n- Add wings (Bo Reed)\n- Add fuel (Ada Quill)');
    expect(entries[1]).toMatchObject({ text: 'Add wings', authors: ['Bo Reed'] });
    expect(parseBody('- Add fins (Apple Silicon)\n- Add wings').entries[0].text).toBe('Add fins (Apple Silicon)');
  });

  it('keeps paragraphs, code and nested lists', () => {
    const { entries } = parseBody(
      '- Add\n  fins. (#12)\n\n  ```sh\n  # 2.0.0\n  - run (#13)\n  ```\n\n  - left\n  - right\n- Next',
    );
    expect(entries).toMatchObject([
      { text: 'Add fins.\n\n```sh\n# 2.0.0\n- run (#13)\n```\n\n- left\n- right', numbers: [12] },
      { text: 'Next' },
    ]);
  });

  it.each([
    ['### 🐞 Bug fixes', { kind: 'bug', area: null }],
    ['**Documentation improvements**', { kind: 'documentation' }],
    ['SECURITY:', { security: true, area: null }],
    ['### Major Changes', { kind: 'breaking-change', actionRequired: true }],
    ['### Non-breaking changes', { actionRequired: false }],
    ['### Removed', { kind: 'deprecation', actionRequired: true }],
    ['### Deprecations (removal in 2.0)', { kind: 'deprecation', actionRequired: false }],
    ['### Urgent Upgrade Notes\n\n#### (Read this first)', { actionRequired: true, area: null }],
    ['### Features\n\n#### Security', { kind: 'feature', area: 'Security', security: false }],
    ['### package `client`', { kind: null, area: 'client' }],
  ])('classifies the entries under %j', (heading, expected) => {
    expect(parseBody(`${heading}\n\n- Add fins`).entries).toMatchObject([expected]);
  });

  it('reads a described change under its own heading as one entry', () => {
    const body = `### Notable Changes\n\n#### Fins\n\nThey steer.\n\nContributed by Ada Quill in ${PR_LINK}.`;
    expect(parseBody(body).entries).toMatchObject([
      { text: '**Fins**\n\nThey steer.', prs: [12], authors: ['Ada Quill'] },
    ]);
  });

  it('reads the rows of a commit table', () => {
    const body = `### wings\n| Commit | Type | Description |\n| -- | -- | -- |\n| ${COMMIT_LINK} | fix | align fins |`;
    expect(parseBody(body).entries).toMatchObject([
      { text: 'align fins', kind: 'bug', area: 'wings', commits: ['abc1234def'] },
    ]);
  });

  it('merges an entry that is listed twice', () => {
    const { entries } = parseBody('### Action Required\n- Add fins (#12)\n### Features\n- Add fins (#12)');
    expect(entries).toMatchObject([{ kind: 'feature', actionRequired: true }]);
  });
});

describe('advisories', () => {
  it('reads a CVE section as an advisory and as an entry', () => {
    const { advisories, entries } = parseBody(
      '### CVE-2020-0001: Fuel leak\n\nUnlike CVE-2019-0002, it drips.\n\n**Fixed Versions**:\n  - rocket v1.0.0\n  - rocket v0.9.5\n\n' +
        '**CVSS Rating:** Medium (6.7) CVSS:3.1/AV:N/AC:L',
    );
    expect(advisories).toEqual([
      {
        id: 'CVE-2020-0001',
        title: 'Fuel leak',
        description: 'Unlike CVE-2019-0002, it drips.',
        rating: 'Medium',
        score: 6.7,
        vector: 'CVSS:3.1/AV:N/AC:L',
        fixedVersions: ['1.0.0', '0.9.5'],
        origin: 'project',
        line: 3,
      },
    ]);
    expect(entries).toMatchObject([{ security: true, advisoryIds: ['CVE-2020-0001'] }]);
  });

  it.each([
    ['(CVE-2020-0001) Seal the tank – High', [{ title: 'Seal the tank', rating: 'High', origin: 'project' }]],
    ['Bump zip to v1.2.0 to fix CVE-2020-0001', [{ origin: 'dependency' }]],
    ['Fix a leak (GHSA-2222-3333-cccc)', [{ id: 'GHSA-2222-3333-cccc' }]],
    ['Rocket is not affected by CVE-2020-0001', []],
  ])('reads the advisories of %j', (item, expected) => {
    expect(parseBody(`- ${item}`).advisories).toMatchObject(expected);
  });
});

describe('reStructuredText', () => {
  const parseItem = (item) => parseChangelog('CHANGES.rst', `1.0\n===\n\nFixes\n-----\n\n* ${item}`)[0].entries[0];

  it.each([
    [
      'Fix ``a`` in :func:`~rocket.launch`\n  (:ticket:`12`).',
      { text: 'Fix `a` in `rocket.launch()`.', issues: [12], kind: 'bug', line: 7 },
    ],
    ['See :ref:`the\n  guide <guide>`. :pr:`12` :issue:`13`', { text: 'See the guide.', prs: [12], issues: [13] }],
    [
      `\`#12 <${REPOSITORY}/issues/12>\`_: Add fins -- by :user:\`ada\``,
      { text: 'Add fins', issues: [12], authors: ['@ada'] },
    ],
    ['#12: Add fins.\n  Patch by Ada Quill', { text: 'Add fins.', numbers: [12], authors: ['Ada Quill'] }],
    ['Use `the guide`_.\n\n.. _the guide: https://docs.example', { text: 'Use [the guide](https://docs.example).' }],
    ['Run::\n\n      go ``now``\n\n  Done.', { text: 'Run:\n\n```\ngo ``now``\n```\n\nDone.' }],
    ['Run:\n\n  .. code-block:: sh\n     :linenos:\n\n     go', { text: 'Run:\n\n```sh\ngo\n```' }],
    [
      'Add fins.\n\n  .. note::\n     They are\n     sharp.\n\n  .. a comment',
      { text: 'Add fins.\n\n**Note:** They are sharp.' },
    ],
    ['Fix :cve:`2020-0001`.', { security: true, advisoryIds: ['CVE-2020-0001'] }],
  ])('converts %j', (item, expected) => {
    expect(parseItem(item)).toMatchObject(expected);
  });

  it('is recognised by its underlines, which would open a code fence in Markdown', () => {
    expect(parseChangelog('CHANGES', '1.0\n===\n\nAdded\n~~~~~\n\n- Fins')).toMatchObject([
      { entries: [{ text: 'Fins', kind: 'feature' }] },
    ]);
  });

  it('is recognised in a .txt file', () => {
    const text =
      '====\nRocket 1.2 release notes\n====\n\nUnreleased\n\nSee :doc:`intro`.\n\nFixes\n====\n\n* Fix ``a``';
    expect(parseChangelog('releases/1.2.txt', text)).toMatchObject([
      { version: '1.2', unreleased: true, introduction: 'See intro.', entries: [{ text: 'Fix `a`' }] },
    ]);
  });
});

it('a heading of nothing but punctuation is no release, and does not hang the parser', () => {
  const sections = parseChangelog('CHANGELOG.md', `## 1.0.0\n\n- A dial.\n\n## ${'='.repeat(390)}\n`);
  expect(sections.map(({ version }) => version)).toEqual(['1.0.0']);
});

it('leaves an image with a relative path out of the introduction', () => {
  const [section] = parseChangelog(
    'CHANGELOG.md',
    '## 2.0.0\n\n![Banner](../art/two.png)\n\nA big step.\n\n- Faster.\n',
  );
  expect(section.introduction).toBe('A big step.');
});

it('keeps the paragraphs and lists of an item whose marker is indented one column too far', () => {
  const { entries } = parseBody(
    `- First.\n - Second.\n\n  To opt out:\n  - Set a flag.\n  - Restart. (${PR_LINK})\n  - Third.`,
  );
  expect(entries.map(({ text, prs }) => [text, prs])).toEqual([
    ['First.', []],
    ['Second.\n\nTo opt out:\n- Set a flag.\n- Restart.', [12]],
    ['Third.', []],
  ]);
});
