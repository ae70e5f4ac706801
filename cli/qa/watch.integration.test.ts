import { expect, test } from 'vitest';
import { startForge } from '../../examples/github/index.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { baas, startBaas } from '../testing/baas.ts';

test('baas serve watches from its start, and a second watcher of the same tickets is refused', async () => {
  await using forge = await startForge();
  const cwd = scratchFolder();
  const env = { ...forge.env, WATCH_QUERY: 'repo:acme/shop label:qa', WATCH_TARGET: forge.url };
  const server = startBaas(['serve', '--port', '0'], { cwd, env });
  await server.printed(/^Watching GitHub at /m);
  // With no ticket to test, it never calls its server.
  const watchOnce = () =>
    baas(['watch', '--once', '--server', forge.url], { cwd, env: { ...env, BAAS_API_KEY: 'unused' } });
  expect(await watchOnce()).toMatchObject({ code: 2, stderr: expect.stringContaining('is watching already') });
  expect((await server.stop()).code).toBe(0);
  expect((await watchOnce()).code).toBe(0);
});
