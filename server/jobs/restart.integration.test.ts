import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { apiOf, patiently } from '../http/testing/api.ts';
import { spawnServer } from '../http/testing/server-process.ts';

async function settingsWith(BAAS_STATE_DIR: string) {
  await using placeholder = await serveSite({});
  const { port } = new URL(placeholder.url);
  return {
    PORT: port,
    API_KEY: 'a-key-for-both-servers',
    BAAS_STATE_DIR,
    BAAS_MAX_RUNS: '6',
    BAAS_DRAIN_TIMEOUT: '0s',
  };
}

test.each(['SIGTERM', 'SIGKILL'] as const)("after %s, the next server has the last one's jobs", async (signal) => {
  const folder = scratchFolder({});
  const settings = await settingsWith(folder);
  let visits = 0;
  await using site = await serveSite({ '/slow': (_, response) => ++visits > 2 && response.end('done') });
  await using first = await spawnServer(settings);
  const client = new BaasClient(first);
  const stateOf = (id: string) => expect.poll(async () => (await client.job(id)).state, patiently);
  const done = await client.queue('"private result"', { idempotencyKey: 'once' });
  await stateOf(done).toBe('completed');
  const slow = `navigate('${site.url}/slow')`;
  const [cut, retried] = [await client.queue(slow), await client.queue(slow, { retryIfInterrupted: true })];
  const waiting = await client.queue('6 * 7');
  await expect.poll(() => visits, patiently).toBe(2);
  await first.kill(signal);

  await using _second = await spawnServer(settings);
  await stateOf(waiting).toBe('completed');
  await stateOf(retried).toBe('completed');
  expect(await client.job(waiting)).toMatchObject({ result: { value: 42 } });
  expect(await client.job(cut)).toMatchObject({ state: 'interrupted' });
  expect(await client.queue('"private result"', { idempotencyKey: 'once' })).toBe(done);
  expect(await client.job(done)).toMatchObject({ result: { value: 'private result' } });
  expect(visits).toBe(3);
  expect(readFileSync(join(folder, readdirSync(folder)[0], done), 'latin1')).not.toContain('private');
});

test('a job that cannot be stored runs, with a warning', async () => {
  const settings = await settingsWith(join(scratchFolder({ file: '' }), 'file'));
  await using server = await startTestServer(settings);
  const { body } = await apiOf(server).call('/api/jobs', { program: '1' });
  expect(body.warnings).toEqual([expect.stringContaining('BAAS_STATE_DIR')]);
  await expect.poll(async () => (await new BaasClient(server).job(body.id)).state, patiently).toBe('completed');
});

// Only Linux has a second loopback address.
test.runIf(process.platform === 'linux')(
  'a server that shares a folder gets the jobs once the other has stopped',
  async () => {
    const settings = { ...(await settingsWith(scratchFolder({}))), BAAS_MAX_RUNS: '3', BAAS_WARM_CONTEXTS: '0' };
    await using site = await serveSite({ '/never': () => {} });
    await using first = await startTestServer(settings);
    await new BaasClient(first).queue(`navigate('${site.url}/never')`, { operationTimeout: '5m' });
    const waiting = await new BaasClient(first).queue('6 * 7');

    await using second = await startTestServer({ ...settings, HOST: '127.0.0.2' });
    const read = async () => (await apiOf(second).call(`/api/jobs/${waiting}`)).body;
    expect(await read()).not.toHaveProperty('state');
    const { body } = await apiOf(second).call('/api/jobs', { program: '1' });
    expect(body.warnings).toEqual([expect.stringContaining('BAAS_STATE_DIR')]);
    await first.close();
    await expect.poll(read, patiently).toMatchObject({ result: { value: 42 } });
  },
);

test('the jobs of another key are removed after a month, and a server without jobs leaves nothing', async () => {
  const [old, recent] = ['jobs-0123456789abcdef-1', 'jobs-0123456789abcdef-2'];
  const folder = scratchFolder({ [`${old}/a`]: '', [`${recent}/a`]: '', 'jobs-of-mine/a': '' });
  for (const name of [old, 'jobs-of-mine']) utimesSync(join(folder, name), 0, 0);
  await (await startTestServer({ ...(await settingsWith(folder)), BAAS_WARM_CONTEXTS: '0' })).close();
  expect(readdirSync(folder)).toEqual([recent, 'jobs-of-mine']);
});
