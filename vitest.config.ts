import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,scripts,test}/**/*.test.ts'],
    // By default Vitest leaves a core free, which on two cores doubles the time.
    maxWorkers: '100%',
    globalSetup: 'test/support/global-setup.ts',
    // Tests run git, whole builds and a browser, and must pass on a busy machine with two cores.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
