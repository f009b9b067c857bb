import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where clones and GitHub responses are kept between builds. @returns {string} */
export function getCacheDirectory() {
  const { MERGEBOOK_CACHE, XDG_CACHE_HOME } = process.env;
  return MERGEBOOK_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'mergebook');
}
