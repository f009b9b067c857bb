import type { Ecosystem } from '../../model/dependency.ts';
import { parseCargoToml } from './cargo.ts';
import { parseGoMod } from './go-mod.ts';
import type { Manifest } from './manifest.ts';
import { parsePackageJson, parsePnpmWorkspace } from './npm.ts';
import { parsePyproject } from './pyproject.ts';

export interface ManifestFormat {
  ecosystem: Ecosystem;
  /** The package's manifest, then other files that configure a workspace. */
  fileNames: [string, ...string[]];
  /** Whether the format has workspaces. If not, only the package's own directory is read. */
  hasWorkspaces: boolean;
  /** Whether projects also use other files, such as Gopkg.toml or setup.py, so that absence proves nothing. */
  hasAlternatives: boolean;
}

export const MANIFEST_FORMATS: ManifestFormat[] = [
  { ecosystem: 'go', fileNames: ['go.mod'], hasWorkspaces: false, hasAlternatives: true },
  { ecosystem: 'npm', fileNames: ['package.json', 'pnpm-workspace.yaml'], hasWorkspaces: true, hasAlternatives: false },
  { ecosystem: 'cargo', fileNames: ['Cargo.toml'], hasWorkspaces: true, hasAlternatives: false },
  { ecosystem: 'python', fileNames: ['pyproject.toml'], hasWorkspaces: false, hasAlternatives: true },
];

/** By file name. Each parser throws if its input is invalid. */
export const MANIFEST_PARSERS = new Map<string, (text: string) => Manifest>([
  ['go.mod', parseGoMod],
  ['package.json', parsePackageJson],
  ['pnpm-workspace.yaml', parsePnpmWorkspace],
  ['Cargo.toml', parseCargoToml],
  ['pyproject.toml', parsePyproject],
]);
