import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { certify, hasOpenSsl3 } from '../../server/network/testing/certificates.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { projectWith, useAgent } from '../testing/harness.ts';

const { run } = useAgent();
const tests = { Opens: ['Verify "Staging" is shown'] };
const env = { PW: 'p@ss:w/rd', BYPASS: 'let-me-in' };

/** It notes each request. With `demandsLogin`, one without a password gets 401. */
async function serve(body, { demandsLogin = false, server = createServer() } = {}) {
  const seen = [];
  server.on('request', ({ url, headers }, response) => {
    seen.push({ url, ...headers });
    if (demandsLogin && !headers.authorization) response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    else response.setHeader('content-type', 'text/html').end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { seen, host, url: `http://${host}` };
}

const config = (url, access, more = '') =>
  `targets:\n  staging:\n    url: ${url}\n${more}    access:\n      ${access.join('\n      ')}\n`;

test("a target's password and headers go to the app and to no other origin, and into no file", async () => {
  const [payment, api] = [await serve('<h1>Staging</h1>'), await serve('')];
  const app = await serve(`<h1>Staging</h1><img src="${payment.url}"><img src="${api.url}">`, { demandsLogin: true });
  const access = [
    'basic auth:',
    '  username: qa',
    '  password: {{secret:PW}}',
    'headers:',
    '  X-Bypass: Key {{secret:BYPASS}}',
    `credentialOrigins: ${api.url}`,
  ];
  await using project = await projectWith(tests, {}, config(app.url, access, `    origins: [${payment.url}]\n`));

  expect((await run(project, { app, env })).outcome).toBe('passed');
  expect(app.seen).toContainEqual(
    expect.objectContaining({ authorization: `Basic ${btoa(`qa:${env.PW}`)}`, 'x-bypass': 'Key let-me-in' }),
  );
  expect([api.seen[0]['x-bypass'], payment.seen[0]['x-bypass']]).toEqual(['Key let-me-in', undefined]);
  expect(JSON.stringify(await project.read(''))).not.toMatch(/let-me-in|p@ss/);

  expect((await run(project, { app: payment, env })).outcome).toBe('passed');
  expect(JSON.stringify(payment.seen)).not.toContain('let-me-in');
  await run(project, { app: payment, env, target: 'staging' });
  expect(JSON.stringify(payment.seen)).toContain('let-me-in');
  expect((await run(project, { app })).outcome).toBe('broken: The secret PW is not set.');
});

test("a target's proxy is used, with a password of any characters", async () => {
  const [proxy, app] = [await serve('<h1>Staging</h1>'), await serve('<h1>Direct</h1>')];
  await using project = await projectWith(tests, {}, config(app.url, [`proxy: http://qa:{{secret:PW}}@${proxy.host}`]));
  expect((await run(project, { app, env })).outcome).toBe('passed');
  expect(proxy.seen[0]).toMatchObject({ url: `${app.url}/`, 'proxy-authorization': `Basic ${btoa(`qa:${env.PW}`)}` });
  expect(app.seen).toEqual([]);
});

test.runIf(hasOpenSsl3)('a self-signed certificate is refused with the setting that accepts it', async () => {
  const { host } = await serve('<h1>Staging</h1>', { server: createTlsServer(certify(scratchFolder(), 'site')) });
  const app = { url: `https://${host}` };
  await using strict = await projectWith(tests);
  expect((await run(strict, { app })).first.nextStep).toContain('ignoreHTTPSErrors');
  await using lenient = await projectWith(tests, {}, config(app.url, ['ignoreHTTPSErrors: true']));
  expect((await run(lenient, { app })).outcome).toBe('passed');
});
