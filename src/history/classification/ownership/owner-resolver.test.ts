import { describe, expect, it } from 'vitest';
import { type FacetTestOptions, runAssignFacets } from '../../../../test/support/facets.ts';

const classifyPaths = (paths: string[], options: FacetTestOptions) =>
  runAssignFacets([{ sigs: ['nimbus', 'engine'] }, { paths }], options).last;
const getSigs = (path: string, owners: Record<string, string>) => classifyPaths([path], { owners }).sigs;

describe('OWNERS', () => {
  const owners = {
    pkg: 'labels: [sig/engine, area/core]',
    'pkg/store': 'labels: [sig/storage]',
    'pkg/log': 'approvers: [ada]',
  };

  it('uses the nearest file that names a SIG, and reports the reason', () => {
    expect(classifyPaths(['pkg/store/a/disk.go'], { owners })).toMatchObject({
      sigs: ['storage'],
      sigSource: 'owners',
      sigReason: 'most changed files are under pkg/store',
    });
    expect(getSigs('pkg/log/log.go', owners)).toEqual(['engine']);
    expect(getSigs('pkgs/log.go', owners)).toEqual([]);
  });

  it.each(['approvers: [sig-widget-chairs]', 'labels: [sig/widget]', 'filters: {".*": {reviewers: [sig-widget]}}'])(
    'ignores a root rule that covers every change: %s',
    (root) => {
      expect(getSigs('main.go', { ...owners, '': root })).toEqual([]);
      expect(getSigs('pkg/a.go', { ...owners, '': root })).toEqual(['engine']);
    },
  );

  it("ignores a repetition of the root's group, unless no_parent_owners is set", () => {
    const group = 'approvers: [sig-design-approvers]';
    expect(getSigs('ui/a.ts', { '': group, ui: group })).toEqual([]);
    expect(getSigs('ui/a.ts', { '': group, ui: `${group}\noptions: {no_parent_owners: true}` })).toEqual(['design']);
  });

  it('ignores a SIG that owns nearly every file', () => {
    const files = ['README.md', 'pkg/store/disk.go', ...Array.from({ length: 60 }, (_, index) => `pkg/${index}.go`)];
    expect(classifyPaths(['pkg/1.go'], { owners, files }).sigs).toEqual([]);
    expect(classifyPaths(['pkg/store/disk.go'], { owners, files }).sigs).toEqual(['storage']);
  });

  it('stops at no_parent_owners', () => {
    expect(getSigs('pkg/api/v1/a.go', { ...owners, 'pkg/api': 'options: {no_parent_owners: true}' })).toEqual([]);
  });

  it('applies filters to the path relative to the directory', () => {
    const filtered = {
      ...owners,
      'pkg/log': 'filters: {"^metrics/.*\\\\.go$": {labels: [sig/metrics]}, ".*": {labels: [sig/logs]}}',
    };
    expect(getSigs('pkg/log/metrics/a.go', filtered)).toEqual(['metrics']);
    expect(getSigs('pkg/log/old/metrics/a.go', filtered)).toEqual(['logs']);
  });

  it('uses SIG groups unless they are a small share of the owners', () => {
    expect(
      getSigs('net/a.go', { net: 'approvers: [sig-web-api-approvers, ada]\nreviewers: [sig-web-reviewers]' }),
    ).toEqual(['web']);
    expect(getSigs('net/a.go', { net: 'approvers: [a, b, c, d, e, f, g, sig-web]' })).toEqual([]);
  });

  it('assigns a directory to the SIG of the same name, unless an OWNERS file names that SIG', () => {
    const withSigDirectories = { ...owners, 'pkg/nimbus': 'approvers: [ada]', 'pkg/storage': 'approvers: [ada]' };
    expect(getSigs('pkg/nimbus/a.go', withSigDirectories)).toEqual(['nimbus']);
    expect(getSigs('pkg/storage/a.go', withSigDirectories)).toEqual(['engine']);
  });

  it('assigns both owners to a change that is split evenly', () => {
    expect(classifyPaths(['pkg/a.go', 'pkg/store/b.go'], { owners }).sigs).toEqual(['engine', 'storage']);
  });

  it('gives generated and vendored files a low weight', () => {
    const lowWeightPaths = [
      'pkg/zz_generated.go',
      'pkg/a/a.pb.go',
      'pkg/vendor/x/x.go',
      'pkg/b/BUILD',
      'pkg/a_test.go',
    ];
    expect(classifyPaths([...lowWeightPaths, 'pkg/store/disk.go'], { owners })).toMatchObject({
      sigs: ['storage'],
      sigReason: 'some changed files are under pkg/store',
    });
  });

  it('resolves moved files to their current path', () => {
    const fixtures = [{ paths: ['old/disk.go'] }, { paths: ['old/disk.go', 'pkg/store/disk.go'] }];
    expect(runAssignFacets(fixtures, { owners, files: ['pkg/store/disk.go'] }).changes[0]).toMatchObject({
      sigs: ['storage'],
      sigReason: 'changed files have since moved, and are under pkg/store',
    });
  });
});

describe('CODEOWNERS', () => {
  const codeOwners = '* @example/core\n/ui/ @example/web-reviewers @ada\n/ui/logo.svg @ada';

  it('assigns a file to the teams of the last matching rule', () => {
    expect(classifyPaths(['ui/a.ts'], { codeOwners })).toMatchObject({
      sigs: ['web'],
      sigSource: 'owners',
      sigReason: 'most changed files match /ui/ in CODEOWNERS',
    });
    expect(classifyPaths(['a.ts'], { codeOwners }).sigs).toEqual(['core']);
    expect(classifyPaths(['ui/logo.svg'], { codeOwners }).sigs).toEqual([]);
  });

  it('has lower precedence than OWNERS', () => {
    expect(classifyPaths(['ui/a.ts'], { codeOwners, owners: { ui: 'labels: [sig/design]' } }).sigs).toEqual(['design']);
  });

  it('ignores a default team that every rule repeats', () => {
    const repeated = '* @example/all\n/ui/ @example/all @example/web';
    expect(classifyPaths(['a.ts'], { codeOwners: repeated }).sigs).toEqual([]);
    expect(classifyPaths(['ui/a.ts'], { codeOwners: repeated }).sigs).toEqual(['web']);
  });

  it('gives a vendored file the weight of a test if a rule names its owner', () => {
    const paths = ['deps/parser/parse.c', 'docs/parser.md'];
    expect(classifyPaths(paths, { codeOwners: '/deps/parser/ @example/syntax' }).sigs).toEqual(['syntax']);
  });

  it('ignores a single team that owns every file', () => {
    expect(runAssignFacets([{ paths: ['a.ts'] }], { codeOwners: '* @example/maintainers' }).sigs).toEqual([]);
  });
});
