import { defineConfig } from 'astro/config';
import mergebook from 'mergebook';
import { getSampleOptions } from './scripts/sample/sample-options.ts';

// `astro dev` and `astro build` in this checkout show the sample, an invented project.
export default defineConfig({ integrations: [mergebook(await getSampleOptions())] });
