// The policy only judges text and addresses: nothing here opens a connection or looks up a name.
import { networkInterfaces } from 'node:os';
import { expect, test } from 'vitest';
import { NetworkPolicy, parseUpstreamProxy } from './index.ts';

const local = (lists = {}) =>
  new NetworkPolicy({ listensOnLoopback: true, allowHosts: [], denyHosts: [], ...lists }).forCaller(true);
const shared = (lists = {}) => local({ listensOnLoopback: false, ...lists });

function verdict(policy, url) {
  try {
    policy.checkUrl(url);
    return 'allowed';
  } catch (error) {
    expect(error.code).toBe('URL_BLOCKED');
    return error.message;
  }
}

test('only web schemes and about:blank are allowed', () => {
  for (const url of ['https://a.example', 'data:text/html,hi', 'blob:https://a.example/1', 'about:blank#top']) {
    expect(verdict(local(), url)).toBe('allowed');
  }
  for (const url of ['file:///a', ' FILE:/a', 'view-source:http://a.example', 'about:version', 'javascript:1']) {
    expect(verdict(local(), url)).toMatch(/only http, https/);
  }
  expect(verdict(local(), 'a.example/path')).toMatch(/is not a URL/);
});

test.each(['localhost', 'app.localhost', 'LOCALHOST.', '0x7f.1', '2130706433', '0', '[::]', '[::ffff:10.0.0.1]'])(
  '%s is open to a local server and closed to a shared one',
  (host) => {
    expect(verdict(local(), `http://${host}:3000`)).toBe('allowed');
    expect(verdict(shared(), `http://${host}:3000`)).toMatch(/not in BAAS_ALLOW_HOSTS/);
  },
);

test('no entry allows a link-local address or our own port', () => {
  const policy = local({ allowHosts: ['*', '169.254.0.0/16', 'localhost:8090'] });
  const release = policy.denyOwnPort(8090);
  expect(verdict(policy, 'http://169.254.7.7')).toMatch(/link-local/);
  const own = Object.values(networkInterfaces()).flatMap((list) => list.filter(({ family }) => family === 'IPv4'));
  for (const host of ['localhost', '[::1]', '0.0.0.0', '127.9.9.9', ...own.map(({ address }) => address)]) {
    expect(verdict(policy, `http://${host}:8090`)).not.toBe('allowed');
  }
  expect(verdict(policy, 'http://1.1.1.1:8090')).toBe('allowed');
  release();
  expect(verdict(policy, 'http://localhost:8090')).toBe('allowed');
});

test.each([
  ['a.example', 'A.example.:81', 'b.a.example'],
  ['*.a.example', 'c.b.a.example', 'nota.example'],
  ['a.example:80', 'a.example', 'a.example:81'],
  ['Bücher.example', 'xn--bcher-kva.example', 'bucher.example'],
  ['10.1.0.0/16', '[::ffff:10.1.2.3]', '10.2.0.1'],
  ['fd12::/16', '[fd12::1]', '[fd13::1]'],
  ['::1', '[0::1]:5', '127.0.0.1'],
  ['[::1]:3000', 'localhost:3000', '[::1]:3001'],
  ['127.0.0.1:3000', '0.0.0.0:3000', '127.0.0.2:3000'],
])('denying %s covers %s and not %s, whatever is allowed', (entry, covered, other) => {
  const policy = shared({ allowHosts: ['*', entry], denyHosts: [` ${entry} `, ''] });
  expect(verdict(policy, `http://${covered}`)).toMatch(/BAAS_DENY_HOSTS/);
  expect(verdict(policy, `http://${other}`)).toBe('allowed');
});

test('a name keeps only the addresses that are allowed', () => {
  const policy = shared({ allowHosts: ['10.1.0.0/16', 'intranet.example:443'] });
  const addresses = ['10.2.0.1', '169.254.7.7', '10.1.0.1', '1.1.1.1'];
  expect(policy.allowedAddresses({ host: 'a.example', port: 443 }, addresses)).toEqual(['10.1.0.1', '1.1.1.1']);
  expect(policy.allowedAddresses({ host: 'intranet.example', port: 443 }, addresses)).toHaveLength(3);
  expect(() => policy.allowedAddresses({ host: 'intranet.example', port: 22 }, ['10.2.0.1'])).toThrow(/ALLOW_HOSTS/);
});

test.each([
  'https://a.example',
  'a.example/x',
  'a:0',
  'a:70000',
  'a:b',
  '10.0.0.0/33',
  '10.1/16',
  '8080',
  'a*.b',
  '.a',
])('the entry %s is an error that names its setting', (entry) => {
  expect(() => local({ denyHosts: [entry] })).toThrow(`BAAS_DENY_HOSTS has an entry that cannot be read: "${entry}"`);
});

test('proxy addresses are read with their credentials and shown without', () => {
  expect(parseUpstreamProxy('p.example:80')).toMatchObject({ protocol: 'http', port: 80, display: 'p.example:80' });
  expect(parseUpstreamProxy('socks5h://me%40corp:p/a:s#s@100%@[::1]/')).toEqual({
    protocol: 'socks5',
    host: '::1',
    port: 1080,
    credentials: { username: 'me@corp', password: 'p/a:s#s@100%' },
    display: 'socks5h://[::1]:1080',
  });
  for (const text of [
    '',
    'p.example',
    'ftp://me:hunter2@p:21',
    'http://me:hunter2@p:99999',
    'p:1:me:hunter2',
    `${'@'.repeat(5000)}p:1`,
  ]) {
    expect(() => parseUpstreamProxy(text)).toThrow(/^A proxy must be host:port, or an .* URL\.$/);
  }
});
