import { expect, test } from 'vitest';
import { startModelEndpoint } from '../../llm/testing/endpoint.ts';
import { answer, scriptedServer } from '../../sdk/testing/scripted-server.ts';
import { baas } from '../testing/baas.ts';

async function doctor(env) {
  const { code, stdout } = await baas(['doctor', '--json'], { env });
  return { code, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

test('a working set-up passes, after a real program and a real question', async () => {
  await using endpoint = await startModelEndpoint({ answer: () => ({ ready: true }) });
  expect(await doctor(endpoint.env)).toMatchObject({ code: 0, program: { status: 'ok' }, model: { status: 'ok' } });
});

test('each fault is found by its own check', async () => {
  expect(await doctor({ PORT: 'many', BROWSER_EXECUTABLE: '/no/chrome' })).toMatchObject({
    code: 1,
    settings: { status: 'fail', detail: expect.stringContaining('PORT') },
    browser: { status: 'fail', detail: expect.stringContaining('/no/chrome') },
    program: { status: 'skip' },
    model: { status: 'skip' },
  });
});

test('a BAAS_URL that leads elsewhere fails, and the table says what to do', async () => {
  await using other = await scriptedServer(answer(404, 'Not here'));
  const { code, stdout } = await baas(['doctor', '--server', other.url]);

  expect(code).toBe(1);
  expect(stdout).toMatch(/^fail +program .*status 404: Not here\n +This is not an answer from BaaS/m);
});
