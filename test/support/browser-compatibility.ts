import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import type { CompatData, Identifier } from '@mdn/browser-compat-data';
import ts from 'typescript';
import { transformWithOxc } from 'vite';

const compatData: CompatData = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The oldest supported version, by MDN's browser name. */
export type BrowserVersions = Record<'chrome' | 'firefox' | 'safari', number>;

/** The entry files and all that they import at run time. */
function listModules(program: ts.Program) {
  const modules = new Set(program.getRootFileNames().map((file) => program.getSourceFile(file)!));
  for (const module of modules) {
    for (const statement of module.statements) {
      const isImport = ts.isImportDeclaration(statement) && !statement.importClause?.isTypeOnly;
      if (!isImport && !(ts.isExportDeclaration(statement) && !statement.isTypeOnly)) continue;
      const specifier = (statement.moduleSpecifier as ts.StringLiteral | undefined)?.text;
      if (specifier?.startsWith('.')) modules.add(program.getSourceFile(resolve(dirname(module.fileName), specifier))!);
    }
  }
  return [...modules];
}

const listTypeNames = (type: ts.Type): string[] =>
  type.isUnionOrIntersection()
    ? type.types.flatMap(listTypeNames)
    : [type.symbol?.name ?? '', ...(type.getBaseTypes() ?? []).flatMap(listTypeNames)];

/** MDN's entry for a standard global or member that `node` names. */
function findFeature(node: ts.Identifier, program: ts.Program): Identifier | undefined {
  const checker = program.getTypeChecker();
  const { parent, text: name } = node;
  const isDestructured = ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node;
  const symbol = isDestructured
    ? checker.getTypeAtLocation(parent.parent).getProperty(name)
    : checker.getSymbolAtLocation(node);
  const declaration = symbol?.declarations?.find((one) => program.isSourceFileDefaultLibrary(one.getSourceFile()));
  if (!declaration) return undefined;

  const { api, javascript } = compatData;
  const builtins = javascript['builtins']!;
  const owner = ts.findAncestor(
    declaration.parent,
    (one) => ts.isInterfaceDeclaration(one) || ts.isVariableDeclaration(one) || ts.isModuleDeclaration(one),
  );
  if (!owner) return builtins[name] ?? api[name] ?? api['Window']![name];

  // MDN lists the members of a DOM mixin under each interface that includes it.
  const receiver = ts.isPropertyAccessExpression(parent) ? checker.getTypeAtLocation(parent.expression) : undefined;
  const key = ts.isVariableDeclaration(owner) ? `${name}_static` : name;
  return [owner.name.getText(), ...(receiver ? listTypeNames(receiver) : [])]
    .map((typeName) => typeName.replace(/^Readonly|Constructor$|(?<=^Iterator)Object(?:Constructor)?$/, ''))
    .map((typeName) =>
      typeName.replace(/^\w+\d+(?:Clamped)?Array$/, (array) => (builtins[array]?.[key] ? array : 'TypedArray')),
    )
    .map((typeName) => (builtins[typeName] ?? api[typeName] ?? builtins['Intl']![typeName])?.[key])
    .find(Boolean);
}

const isSupported = ({ __compat }: Identifier, versions: BrowserVersions) =>
  Object.entries(versions).every(([browser, version]) =>
    [__compat!.support[browser as keyof BrowserVersions]!]
      .flat()
      .some(
        ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }) =>
          !flags &&
          !prefix &&
          !alias &&
          parseFloat(String(added).replace('≤', '')) <= version &&
          !(parseFloat(String(removed)) <= version),
      ),
  );

/** Whether the compiler finds nothing to rewrite for these browsers. */
async function isSyntaxSupported(file: string, versions: BrowserVersions) {
  const compile = async (target: string[]) =>
    (await transformWithOxc(readFileSync(file, 'utf8'), file, { target })).code;
  const targets = Object.entries(versions).map(([browser, version]) => `${browser}${version}`);
  return (await compile(targets)) === (await compile(['esnext']));
}

/** Lists the APIs and syntax that `entryFiles` and their imports use and that one of the browsers lacks. */
export async function findUnsupportedFeatures(entryFiles: string[], versions: BrowserVersions) {
  const program = ts.createProgram(entryFiles, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    allowImportingTsExtensions: true,
    types: [],
  });
  const findings: string[] = [];
  for (const module of listModules(program)) {
    const fileName = basename(module.fileName);
    const visitNode = (node: ts.Node) => {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return;
      if (ts.isIdentifier(node)) {
        const feature = findFeature(node, program);
        if (feature && !isSupported(feature, versions)) findings.push(`${fileName}: ${node.text}`);
      }
      ts.forEachChild(node, visitNode);
    };
    visitNode(module);
    if (!(await isSyntaxSupported(module.fileName, versions))) findings.push(`${fileName}: syntax`);
  }
  return findings;
}
