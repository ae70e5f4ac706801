import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Node 20 has no `await using`, so it is compiled away.
  oxc: { target: 'node20' },
  test: {
    chaiConfig: { truncateThreshold: 600 },
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', 'dist/**'],
    globalSetup: ['testing/build-first.ts'],
    // Generous, since tests start real browsers and none of them is about speed.
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
