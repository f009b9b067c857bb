import { rmSync } from 'node:fs';

/** Retries, because a child process that was just killed may still add a file. @param {string} path @returns {void} */
export const removePath = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 5 });
