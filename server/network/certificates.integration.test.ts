import { writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { apiOf } from '../http/testing/api.ts';
import { readConfig } from '../index.ts';
import { certify, hasOpenSsl3 } from './testing/certificates.ts';
import { listen } from './testing/servers.ts';

async function serveTls(identity) {
  const page = `<h1>Staging</h1><iframe></iframe><script>if (top === self) frames[0].location = '//localhost:' + location.port</script>`;
  const site = await listen(
    createServer(identity, (_request, response) => response.setHeader('content-type', 'text/html').end(page)),
  );
  return { ...site, url: `https://${site.authority}` };
}

describe.runIf(hasOpenSsl3)('certificates', () => {
  test('ignoreHTTPSErrors opens a self-signed site, for that request alone, and the error suggests it', async () => {
    await using site = await serveTls(certify(scratchFolder(), 'site'));
    await using server = await startTestServer();
    const { call } = apiOf(server);
    const program = `navigate('${site.url}'); [text('h1'), text('h1', 'iframe:iframe')]`;

    const ignoring = await call('/api/process', { program, ignoreHTTPSErrors: true });
    expect(ignoring.body.result.value).toEqual(['Staging', 'Staging']);
    expect((await call('/api/process', { program })).body.result.failure).toMatchObject({
      code: 'NAVIGATION_FAILED',
      message: expect.stringContaining('ERR_CERT_AUTHORITY_INVALID'),
      hint: expect.stringMatching(/BAAS_CA_FILE.*ignoreHTTPSErrors/),
    });

    expect((await call('/api/convert', { url: site.url, ignoreHTTPSErrors: true })).text).toContain('# Staging');
    expect((await call('/api/convert', { url: site.url })).body.hint).toMatch(/BAAS_CA_FILE.*ignoreHTTPSErrors/);
  });

  test('BAAS_CA_FILE trusts what its authorities have signed, and nothing else', async () => {
    const dir = scratchFolder();
    const authority = certify(dir, 'company', { isAuthority: true });
    const stranger = certify(dir, 'stranger');
    writeFileSync(join(dir, 'all.pem'), `${certify(dir, 'other', { isAuthority: true }).cert}\n${authority.cert}`);
    await using signed = await serveTls(certify(dir, 'staging', { issuer: 'company' }));
    // Anyone can send the authority's certificate along with one of their own.
    await using forged = await serveTls({ ...stranger, cert: `${stranger.cert}${authority.cert}` });
    await using server = await startTestServer({ BAAS_CA_FILE: join(dir, 'all.pem') });
    const { call } = apiOf(server);
    const open = async (url: string) =>
      (await call('/api/process', { program: `navigate('${url}'); text('h1')` })).body.result;
    const convert = async (url: string) => (await call('/api/convert', { url, fallbackToBrowser: false })).status;

    expect([(await open(signed.url)).value, await convert(signed.url)]).toEqual(['Staging', 200]);
    expect(() => readConfig({ BAAS_CA_FILE: join(dir, 'stranger.pem') })).toThrow(/CN=stranger.*site's certificate/);
    expect((await open(forged.url)).error).toContain('ERR_CERT_AUTHORITY_INVALID');
    expect(await convert(forged.url)).toBe(422);
    expect((await open(`https://localhost:${signed.port}`)).failure.hint).toContain('not valid for this name');
  });
});

test('a BAAS_CA_FILE that is missing or holds no certificate stops the start', () => {
  const file = join(scratchFolder(), 'ca.pem');
  expect(() => readConfig({ BAAS_CA_FILE: file })).toThrow(/BAAS_CA_FILE.*no such file/);
  writeFileSync(file, 'hello');
  expect(() => readConfig({ BAAS_CA_FILE: file })).toThrow(/BAAS_CA_FILE.*no certificate/);
});
