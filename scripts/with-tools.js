// `node scripts/with-tools.js COMMAND...` installs a checkout's missing packages, then runs COMMAND with them on PATH.
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkPlatform } from '../src/cli/launcher/check-platform.js';
import { installMissingPackages } from './install-packages.js';

checkPlatform();

const root = fileURLToPath(new URL('..', import.meta.url));
const searchPath = [dirname(process.execPath), join(root, 'node_modules', '.bin'), process.env['PATH']];
const env = { ...process.env, PATH: searchPath.join(delimiter), ASTRO_TELEMETRY_DISABLED: '1' };

installMissingPackages(root, env);
// execve does not search PATH; env(1) does.
process.execve?.('/usr/bin/env', ['env', ...process.argv.slice(2)], env);
