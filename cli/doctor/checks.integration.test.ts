import { expect, test } from 'vitest';
import { makeProject } from '../../agent/testing/project.ts';
import { startScriptedModel } from '../../agent/testing/scripted-model.ts';
import { startModelEndpoint } from '../../llm/testing/endpoint.ts';
import { answer, scriptedServer } from '../../sdk/testing/scripted-server.ts';
import { baas } from '../testing/baas.ts';

async function doctor(env, cwd) {
  const { code, stdout } = await baas(['doctor', '--json'], { env, cwd });
  return { code, ...Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.name, check])) };
}

test('a working set-up passes, after a real program and a real question', async () => {
  await using endpoint = await startScriptedModel({
    instead: ({ name }) => (name === 'ready' ? { ready: true } : undefined),
  });
  expect(await doctor(endpoint.env)).toMatchObject({
    code: 0,
    program: { status: 'ok' },
    model: { status: 'ok' },
    qa: { status: 'ok' },
  });
});

test('a model that answers, but that a run would not trust, fails', async () => {
  await using endpoint = await startModelEndpoint({ answer: () => ({ ready: true, claims: [] }) });
  await using project = await makeProject({ 'qa/config.yaml': 'learn: false' });
  expect(await doctor({ ...endpoint.env, BROWSER_EXECUTABLE: '/no/chrome' }, project.dir)).toMatchObject({
    model: { status: 'ok' },
    qa: { status: 'fail', detail: expect.stringContaining('misjudged a sample page') },
  });
  expect(Object.keys(await project.read(''))).toEqual(['qa/config.yaml']);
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
