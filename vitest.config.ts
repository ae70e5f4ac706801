import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration, type TestUserConfig } from 'vitest/config';

const integrationTests = '**/*.integration.test.ts';
const cores = availableParallelism();

function tier({ exclude = [], setupFiles = [], ...own }: TestUserConfig): TestProjectInlineConfiguration {
  return {
    // Node 20 has no `await using`, so it is compiled away.
    oxc: { target: 'node20' },
    test: {
      exclude: ['**/node_modules/**', 'dist/**', ...exclude],
      // Loading the server or the agent takes longer than most files' tests, so a worker does it once for all its files.
      isolate: false,
      setupFiles: ['testing/setup/shared-worker.ts', setupFiles].flat(),
      chaiConfig: { truncateThreshold: 600 },
      // Generous, since no test is about speed.
      testTimeout: 300_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 60_000 } },
      ...own,
    },
  };
}

export default defineConfig({
  test: {
    reporters: ['minimal'],
    experimental: { fsModuleCache: true, fsModuleCachePath: '.build/vitest' },
    // Integration tests often wait, so it takes more workers than cores to keep the cores busy.
    maxWorkers: cores + 1,
    projects: [
      tier({
        name: 'unit',
        include: ['**/*.test.ts'],
        exclude: [integrationTests],
        setupFiles: 'testing/setup/unit-tier.ts',
        maxWorkers: cores,
        sequence: { groupOrder: 1 },
      }),
      tier({
        name: 'integration',
        include: [integrationTests],
        globalSetup: 'testing/setup/build-first.ts',
        maxConcurrency: 2,
        sequence: { groupOrder: 2 },
      }),
    ],
  },
});
