import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

const WITH_KAFKA = { globalSetup: 'test/support/global-setup.ts' };
const INTEGRATION = ['test/integration/**/*.test.ts'];
const LONG = ['test/{long,scenarios}/**/*.test.ts'];

/** The limits only end a test that hangs, and so leave room for a slow machine. */
const project = (name: string, settings: TestProjectInlineConfiguration['test']): TestProjectInlineConfiguration => ({
  test: {
    name,
    // node-rdkafka crashes in worker threads.
    pool: 'forks',
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
    ...settings,
  },
});

export default defineConfig({
  test: {
    // Many tests wait for a broker or a timer, so three keep two cores busy.
    maxWorkers: 3,
    globalSetup: 'test/support/build.ts',
    projects: [
      project('unit', { include: ['test/**/*.test.ts'], exclude: [...INTEGRATION, ...LONG] }),
      project('integration', { ...WITH_KAFKA, include: INTEGRATION }),
      project('long', { ...WITH_KAFKA, include: LONG, testTimeout: 900_000 }),
    ],
  },
});
