import { defineMergebookCollections } from './content.ts';

export const collections = { ...defineMergebookCollections() };
