import { expect, test } from 'vitest';
import { Models } from '../model/client.ts';
import { makeProject } from '../testing/project.ts';
import { chooseTarget, readConfig } from './config.ts';

async function read(yaml) {
  await using project = await makeProject(yaml === undefined ? {} : { 'qa/config.yaml': yaml });
  return await readConfig(project.dir);
}

test.each([undefined, '', '# nothing yet\n'])('the config %j pins the defaults', async (yaml) => {
  expect(await read(yaml)).toMatchObject({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    timezone: 'UTC',
    maxActions: 30,
  });
});

test('reads keys and values as people spell them', async () => {
  const config = await read(
    'Viewport: 390x844\ntime_zone: Europe/Paris\ntimeout: 90 seconds\nmodels:\n  local: {vision: No}\ntargets:\n  app:\n    URL: localhost:3000',
  );
  expect(config).toMatchObject({
    viewport: { width: 390, height: 844 },
    timezone: 'Europe/Paris',
    timeout: 90_000,
    models: { local: { vision: false } },
    targets: { app: { url: 'http://localhost:3000/' } },
  });
});

test.each([
  ['tagrets: {}', /"tagrets" is not known. Known here: .*targets/],
  ['timezone: Mars/Base', /timezone: expected a time zone/],
  ['targets: {app: {url: "ftp://x"}}', /targets.app.url: expected an address/],
  ['targets: {app: {login: a}}', /targets.app.url: missing/],
  ['logins: {admin: {check: x}}', /logins.admin: give either test or program/],
  ['locale: de\nvariables:\n  email:', /config.yaml:3: variables.email: it is empty/],
  ['version: 2', /reads version 1/],
  ['maxActions: 0', /maxActions: expected a whole number/],
])('refuses %j, naming the file and the key', async (yaml, message) => {
  await expect(read(yaml)).rejects.toThrow(message);
  await expect(read(yaml)).rejects.toThrow('qa/config.yaml');
});

test('an address replaces that of the target and keeps its settings', async () => {
  const one = await read('targets: {app: {url: "http://a.test", login: admin}}');
  expect(chooseTarget(one, { url: 'http://b.test' })).toMatchObject({ url: 'http://b.test/', login: 'admin' });
  const two = await read('targets: {a: {url: "http://a.test"}, b: {url: "http://b.test", login: staff}}');
  expect(chooseTarget(two, { name: 'B' }).login).toBe('staff');
  expect(chooseTarget(two, { url: 'http://b.test/x' }).login).toBe('staff');
  expect(() => chooseTarget(two, {})).toThrow('not clear which app');
  expect(() => chooseTarget(two, { name: 'c' })).toThrow('no target "c"');
});

test('a model entry is laid over the environment, and a missing key matters only when it is needed', async () => {
  const config = await read(
    'models:\n  big: {model: large, url: "http://127.0.0.1:1/v1", keyVariable: BIG_KEY}\n  small: {model: tiny}',
  );
  const models = new Models(config, { OLLAMA_URL: 'http://127.0.0.1:1', OLLAMA_MODEL: 'usual' });
  expect(models.choose().model.name).toBe('usual');
  expect(models.choose('small').model.name).toBe('tiny');
  expect(models.choose('big')).toMatchObject({ hint: 'Set BIG_KEY.' });
  expect(() => models.choose('huge')).toThrow('no model "huge"');
});
