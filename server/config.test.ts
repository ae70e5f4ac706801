import { expect, test } from 'vitest';
import { ConfigError, readConfig } from './config.ts';

test('an unset or blank setting has its default', () => {
  expect(readConfig({ PORT: ' ', HOST: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 8090,
    headful: false,
    onError: 'stop',
    cacheTtlMs: 86_400_000,
  });
});

test('settings are read as people write them', () => {
  const env = {
    HOST: '[::1]',
    BROWSER_HEADFUL: 'TRUE',
    BAAS_DENY_HOSTS: 'a.test, b.test:80,',
    REQUEST_DEBUG: 'x',
    API_KEY: 'key\n',
  };
  expect(readConfig(env)).toMatchObject({
    host: '::1',
    headful: true,
    denyHosts: ['a.test', 'b.test:80'],
    logLevel: 'debug',
    apiKey: 'key',
  });
});

test.each([
  ['PORT', '80a'],
  ['PORT', '70000'],
  ['HOST', 'http://example.test'],
  ['BROWSER_HEADFUL', 'maybe'],
  ['BAAS_ON_ERROR', 'ignore'],
  ['BAAS_MAX_RUNS', '0'],
  ['BAAS_QUEUE_TIMEOUT', 'soon'],
  ['BAAS_BROWSER_MAX_AGE', '5ms'],
  ['BAAS_ALLOW_HOSTS', '10.0.0.0/99'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(ConfigError);
  expect(() => readConfig({ [name]: value })).toThrow(name);
});

test.each(['PROXY_HOST', 'REDIS_URL', 'API_KEY'])('a bad %s is not quoted, since it may hold a password', (name) => {
  const read = () => readConfig({ [name]: 'gopher://me:pässword@host' });
  expect(read).toThrow(name);
  expect(read).not.toThrow('pässword');
});

test('a storage URL with a password is refused without being quoted', () => {
  const read = () => readConfig({ STORAGE_SERVICE_URL: 'https://me:quince@files.test' });
  expect(read).toThrow('STORAGE_SERVICE_API_KEY');
  expect(read).not.toThrow('quince');
});
