import { inject } from 'vitest';
import type { SharedFixtures } from './global-setup.ts';

/** Fetches an expensive fixture that all test files share. The first request creates it, and later ones wait for it. */
export async function getSharedFixture<Name extends keyof SharedFixtures>(name: Name): Promise<SharedFixtures[Name]> {
  const response = await fetch(`${inject('sharedUrl')}/${name}`);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
