#!/usr/bin/env node
// The `mergebook` command. It and the launcher are JavaScript, because Node strips no types under node_modules.
import module from 'node:module';
import { resolve } from 'node:path';
import { checkPlatform } from '../src/cli/launcher/check-platform.js';
import { ensureSupervised } from '../src/cli/launcher/supervisor.js';
import { getCacheDirectory } from '../src/process/cache-directory.js';

checkPlatform();
await ensureSupervised();
// Stripping types and compiling take half of a short command's time. The variable passes the cache to the build script.
process.env['NODE_COMPILE_CACHE'] ??= resolve(getCacheDirectory(), 'compiled');
module.enableCompileCache();
await import('../src/process/strip-types.js');
await import('../src/cli/main.ts');
