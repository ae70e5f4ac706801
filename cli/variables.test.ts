import { expect, onTestFinished, test, vi } from 'vitest';
import { settingGroups } from '../scripts/generate/settings.ts';
import { readConfig } from '../server/index.ts';
import { checkVariables } from './variables.ts';

async function warningsOf(env: NodeJS.ProcessEnv) {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  await checkVariables(env);
  return write.mock.calls.map(([text]) => String(text).trim());
}

test.each([
  ['BAAS_DENY_HOST', 'BAAS_DENY_HOSTS'],
  ['baas_allow_hosts', 'BAAS_ALLOW_HOSTS'],
  ['BAAS_APIKEY', 'API_KEY'],
  ['BAAS_REDIS_URL', 'REDIS_URL'],
])('%s is refused for %s', async (name, meant) => {
  await expect(checkVariables({ [name]: 'a' })).rejects.toThrow(
    new RegExp(`${name} is not a setting. Use \\w*${meant}\\.`),
  );
});

test('a server that is started as a library refuses a misspelt variable too', () => {
  expect(() => readConfig({ BAAS_DENY_HOST: '127.0.0.1' })).toThrow('Use BAAS_DENY_HOSTS.');
});

test('any other unknown variable is named, and no documented one is', async () => {
  const documented = Object.values(settingGroups).flatMap((group) => group.map(({ name }) => [name, 'a']));
  const env = { ...Object.fromEntries(documented), BAAS_COLOUR: 'red', BAAS_PORT: 'tcp://10.0.0.1:8090' };
  expect(await warningsOf(env)).toEqual([
    'warning: BAAS_COLOUR is not a setting, and is ignored.',
    'warning: BAAS_PORT is not a setting, and is ignored.',
  ]);
});
