import { posix } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Ecosystem } from '../../model/dependency.ts';
import { MANIFEST_PARSERS } from './formats.ts';
import { resolveDependencies } from './resolve-dependencies.ts';

const parseFile = (path: string, text: string) => MANIFEST_PARSERS.get(posix.basename(path))!(text);

function resolveVersions(ecosystem: Ecosystem, files: Record<string, string | object>, directory = '') {
  const manifests = new Map(
    Object.entries(files).map(([path, content]) => [
      path,
      parseFile(path, typeof content === 'string' ? content : JSON.stringify(content)),
    ]),
  );
  const set = resolveDependencies({
    directory,
    paths: [...manifests.keys()],
    getManifest: (path) => manifests.get(path),
  });
  return set?.[ecosystem] && Object.fromEntries(set[ecosystem]);
}

it('go.mod: reads indirect requirements and applies replacements', () => {
  const text = `// A comment (with a parenthesis
    module example.org/widget
    go 1.30
    tool ()
    require "example.org/quoted" v1.0.0
    require(
      example.org/indirect v0.2.0 // indirect
      example.org/pinned v1.5.0
      example.org/forked v1.0.0
      example.org/unaffected v1.1.0
      example.org/widget/api v0.0.0
    )
    exclude example.org/quoted v0.9.0
    retract [v1.0.0, v1.0.5]
    replace (
      example.org/pinned v1.5.0 => example.org/pinned v1.4.0
      example.org/pinned => example.org/pinned v1.3.0
      example.org/forked => example.org/fork v1.0.1
      example.org/unaffected v1.0.0 => example.org/unaffected v0.1.0
      example.org/widget/api => ./api
      example.org/unused => example.org/unused v1.0.0
    )`;
  expect(resolveVersions('go', { 'go.mod': text.replaceAll('\n', '\r\n') })).toEqual({
    'example.org/quoted': 'v1.0.0',
    'example.org/indirect': 'v0.2.0',
    'example.org/pinned': 'v1.4.0',
    'example.org/forked': 'example.org/fork v1.0.1',
    'example.org/unaffected': 'v1.1.0',
    'example.org/widget/api': null,
  });
});

describe('package.json', () => {
  it('reads all but development dependencies', () => {
    const manifest = {
      dependencies: { a: '^1.2.0', sibling: 'workspace:*', pinned: 'workspace:^2.0.0', alias: 'npm:@acme/b@1.2.3' },
      optionalDependencies: { c: '' },
      peerDependencies: { a: '^1', d: '>=3' },
      devDependencies: { e: '1.0.0' },
    };
    expect(resolveVersions('npm', { 'package.json': manifest })).toEqual({
      a: '^1.2.0',
      sibling: null,
      pinned: '^2.0.0',
      alias: 'npm:@acme/b@1.2.3',
      c: '*',
      d: '>=3',
    });
  });

  const workspace = {
    'package.json': { private: true, dependencies: { builder: '1' } },
    'pnpm-workspace.yaml': 'packages: [libs/*, "!libs/old"]\ncatalog: {a: 1.10}\ncatalogs: {next: {a: ^2.0.0}}',
    'libs/one/package.json': { name: 'one', dependencies: { a: 'catalog:', two: '^1.0.0' } },
    'libs/two/package.json': { name: 'two', dependencies: { a: 'catalog:next' } },
    'libs/old/package.json': { dependencies: { excluded: '1' } },
    'libs/demo/package.json': { private: true, dependencies: { unpublished: '1' } },
  };

  it("resolves a package's catalog versions", () => {
    expect(resolveVersions('npm', workspace, 'libs/one')).toEqual({ a: '1.10', two: '^1.0.0' });
  });

  it('combines the published members for the whole repository', () => {
    expect(resolveVersions('npm', workspace)).toEqual({ a: '1.10 | ^2.0.0', two: null });
  });

  it('removes credentials from URLs, and keeps the rest', () => {
    const dependencies = {
      a: 'git+https://ada:s3cret@example.org/a.git#v1',
      b: 'https://example.org/b.tgz?signature=s3cret',
      c: 'git+ssh://git@example.org/c.git',
    };
    expect(resolveVersions('npm', { 'package.json': { dependencies } })).toEqual({
      a: 'git+https://example.org/a.git#v1',
      b: 'https://example.org/b.tgz',
      c: 'git+ssh://git@example.org/c.git',
    });
  });
});

it('Cargo.toml: reads inherited, renamed, build and target dependencies', () => {
  const files = {
    'Cargo.toml':
      '[workspace]\nmembers = ["./crates/*"]\n[workspace.dependencies]\nlog = { package = "logger", version = "0.4" }\nunused = "1"',
    'crates/core/Cargo.toml': `
      package = { name = "core", version.workspace = true }
      build-dependencies.compiler = "1.0"
      dev-dependencies.bench = "1"
      target.'cfg(unix)'.dependencies.sys = { version = "0.2", optional = true }
      [dependencies]
      log.workspace = true
      local = { path = "../local" }
      edge = { git = "https://example.org/edge", tag = "v2" }`,
  };
  const expected = { logger: '0.4', local: null, edge: 'https://example.org/edge#v2', compiler: '1.0', sys: '0.2' };
  expect(resolveVersions('cargo', files, 'crates/core')).toEqual(expected);
  expect(resolveVersions('cargo', files)).toEqual(expected);
});

describe('pyproject.toml', () => {
  const resolvePython = (text: string) => resolveVersions('python', { 'pyproject.toml': text });

  it('reads PEP 621, with the extras that are not for development', () => {
    const text = `[project]
      name = "widget"
      dependencies = ["Some_Lib[fast] (>= 1.2, <2)", "any", "n>=1; os_name == 'nt'", "n>=2; os_name != 'nt'",
        "direct @ https://ada:s3cret@example.org/d.zip ; os_name == 'nt'"]
      optional-dependencies = { socks = ["proxy~=1.5"], all = ["widget[socks]"], dev = ["linter"], docs = ["theme"] }`;
    expect(resolvePython(text)).toEqual({
      'some-lib': '>=1.2,<2',
      any: '*',
      n: '>=1 | >=2',
      direct: 'https://example.org/d.zip',
      proxy: '~=1.5',
      widget: null,
    });
  });

  it('reads Poetry', () => {
    const text = `[tool.poetry.dependencies]
      python = "^3.14"
      A = "^1.0"
      b = [{ version = "1", python = "<3.15" }, { version = "2", python = ">=3.15" }]
      [tool.poetry.group.dev.dependencies]
      c = "1"`;
    expect(resolvePython(text)).toEqual({ a: '^1.0', b: '1 | 2' });
  });

  it.each(['[tool.linter]', '[project]\ndynamic = ["dependencies"]'])(
    'treats the dependencies of %j as unknown',
    (text) => {
      expect(resolvePython(text)).toBeUndefined();
    },
  );
});

it.each([
  ['go.mod', 'module a\nrequire (\n  b v1.0.0'],
  ['go.mod', 'module a\nrequire b'],
  ['go.mod', 'module a\n<<<<<<< HEAD'],
  ['go.mod', ''],
  ['package.json', '{"dependencies": {"a": 1}}'],
  ['Cargo.toml', '[dependencies'],
  ['pyproject.toml', 'project.dependencies = [">=1"]'],
])('rejects an invalid %s: %j', (path, text) => {
  expect(() => parseFile(path, text)).toThrow();
});
