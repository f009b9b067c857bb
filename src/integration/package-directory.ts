import { fileURLToPath } from 'node:url';

/** Where mergebook itself is installed. It may be read-only. */
export const PACKAGE_DIRECTORY: string = fileURLToPath(new URL('../..', import.meta.url));
