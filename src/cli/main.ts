import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { ConfigFlags } from '../sources/config/load-config.ts';
import type { Config } from '../config/schema.ts';
import { MergebookError } from '../model/errors.ts';
import type { CheckOptions } from '../pipeline/check/read-submission.ts';
import { SummaryReporter } from '../pipeline/summary-reporter.ts';
import type { BuildFlags } from './commands/build.ts';
import type { ExportOptions } from './commands/export.ts';
import type { InitFlags } from './commands/init.ts';
import type { NextVersionOptions } from './commands/next-version.ts';
import { getHelpExamples } from './help-examples.ts';
import { TerminalOutput } from './terminal-output.ts';

type InputFlags = Omit<ConfigFlags, 'sources'> & { quiet?: boolean };

const terminal = new TerminalOutput();
const reporter = new SummaryReporter(terminal);

const program = new Command('mergebook')
  .description(manifest.description)
  .version(manifest.version)
  .addHelpText('after', getHelpExamples('mergebook'))
  .showHelpAfterError('Run it with --help to see how it is called.')
  .exitOverride()
  .hook('preAction', (_, subcommand) => void (terminal.isQuiet = subcommand.opts<InputFlags>().quiet ?? false));

async function loadCommandConfig(sources: string[], flags: InputFlags): Promise<Config> {
  const { loadConfig } = await import('../sources/config/load-config.ts');
  return loadConfig({ ...flags, sources }, reporter);
}

const createPortOption = (): Option =>
  new Option('--port <PORT>', 'the port on 127.0.0.1 (default: 4321, or any that is free)').argParser((port) => {
    if (/^\d+$/.test(port) && Number(port) < 2 ** 16) return Number(port);
    throw new InvalidArgumentError('It must be a number from 0 to 65535.');
  });

const createConfigOption = (): Option =>
  new Option('--config <FILE>', 'the configuration (default: the nearest mergebook.yaml)');

const addCommand = (name: Parameters<typeof getHelpExamples>[0]): Command =>
  program.command(name).addHelpText('after', getHelpExamples(name));

const addCommandWithInput = (name: 'build' | 'export' | 'dev'): Command =>
  addCommand(name)
    .argument('[SOURCE...]', 'a git directory or URL, a message dump (- is standard input), or release-notes JSON')
    .addOption(createConfigOption())
    .addOption(
      new Option('--maps <DIR>', "a directory of editors' maps; may be repeated")
        .argParser((directory, all: string[]) => [...all, directory])
        .default([], 'none'),
    )
    .option('--github', 'fetch descriptions and labels from GitHub')
    .option(
      '--include-unpushed',
      `read unpushed commits and local-only branches${name === 'build' ? '' : ' (always on)'}`,
    )
    .option('--site <URL>', 'where the site will be published, with its base path')
    .option('-q, --quiet', 'show only warnings and errors');

// Each command is loaded when it is called, so that none pays for the others' libraries.
addCommandWithInput('build')
  .description('build the site')
  .option('--out <DIR>', 'where to write the site', 'dist')
  .action(async (sources: string[], flags: InputFlags & BuildFlags) => {
    const { buildSite } = await import('./commands/build.ts');
    await buildSite(await loadCommandConfig(sources, flags), flags, reporter);
  });

addCommandWithInput('export')
  .description('write the history as data or as a changelog')
  .addOption(
    new Option('--format <FORMAT>', 'what to write')
      .choices(['json', 'markdown', 'mdx', 'notes-json'])
      .makeOptionMandatory(),
  )
  .option('--out <PATH>', 'the file, or for mdx the directory (default: standard output)')
  .option('--from <TAG>', 'with --to, the release to upgrade from')
  .option('--to <REF>', 'one release, or the release to upgrade to; a branch or commit gives a draft')
  .option(
    '--uses <PATH>',
    'with --from, list first the notes that name what a file or directory uses; may be repeated',
    (path, paths: string[] | undefined) => [...(paths ?? []), path],
  )
  .option('--tag <NAME>', 'the name of the draft (default: the next version)')
  .option('--template <FILE>', 'a Liquid template, or kubernetes (default), keep-a-changelog or github')
  .option('--prepend <FILE>', 'add the release to this changelog (default: --to HEAD)')
  .action(async (sources: string[], flags: InputFlags & ExportOptions) => {
    const { exportHistory } = await import('./commands/export.ts');
    await exportHistory(await loadCommandConfig(sources, flags), flags, reporter);
  });

addCommand('check')
  .description('tell whether a pull request has a usable release note')
  .option('--base <REF>', 'check the commits and fragments since REF (default: the default branch)')
  .option('--message-file <FILE>', 'check a commit message or a description (- is standard input)')
  .addOption(createConfigOption())
  .action(async (flags: Pick<InputFlags, 'config'> & CheckOptions) => {
    const { checkPullRequest } = await import('./commands/check.ts');
    process.exitCode = await checkPullRequest(await loadCommandConfig([], { ...flags, maps: [] }), flags, reporter);
  });

addCommand('next-version')
  .description('print the tag of the next release')
  .option('--to <REF>', 'the branch or commit to release', 'HEAD')
  .option('--package <NAME>', 'in a monorepo, the package (default: the main one)')
  .option('--github', 'fetch descriptions and labels from GitHub')
  .addOption(createConfigOption())
  .action(async (flags: Pick<InputFlags, 'config' | 'github'> & NextVersionOptions) => {
    const { printNextVersion } = await import('./commands/next-version.ts');
    await printNextVersion(await loadCommandConfig([], { ...flags, maps: [] }), flags, reporter);
  });

addCommandWithInput('dev')
  .description("run Astro's dev server, which shows each edit at once")
  .addOption(createPortOption())
  .action(async (sources: string[], flags: InputFlags & { port?: number }) => {
    const { serveDevSite } = await import('./commands/dev.ts');
    await serveDevSite({ ...flags, sources }, reporter);
  });

addCommand('preview')
  .description('serve the built site under its base path')
  .option('--out <DIR>', 'where the site was written', 'dist')
  .addOption(createPortOption())
  .action(async ({ out, port }: { out: string; port?: number }) => {
    const { previewSite } = await import('./commands/preview.ts');
    await previewSite(out, port);
  });

addCommand('init')
  .description('write a configuration and a GitHub Pages workflow')
  .option('--package <SPEC>', 'what the workflow installs (default: a copy of this mergebook)')
  .option('--check', "also write a workflow that checks each pull request's release note")
  .action(async (flags: InitFlags) => {
    const { initRepository } = await import('./commands/init.ts');
    await initRepository(flags);
  });

/** The wordings of Node, git, Astro and Pagefind. */
const DISK_FULL_PATTERN =
  /\b(?:ENOSPC|EDQUOT|EFBIG|SIGXFSZ|No space left on device|Disk quota exceeded|File too large)\b/;

/** Prints `error`, and returns the exit status. */
function reportError(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { syscall, message, stack } = error as NodeJS.ErrnoException;
  const diskFullCode = DISK_FULL_PATTERN.exec(message)?.[0];
  if (diskFullCode)
    terminal.fail(`There is no space left on the disk (${diskFullCode}). Free some space and try again.`);
  else if (error instanceof MergebookError || syscall) terminal.fail(message);
  else terminal.fail(`This is a bug in mergebook. Please report it with these lines:\n${stack ?? String(error)}`);
  return error instanceof MergebookError ? error.exitStatus : 1;
}

await program.parseAsync().catch((error: unknown) => process.exit(reportError(error)));
