import { existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { BaasClient } from '../../sdk/index.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { serveSite } from '../../testing/site.ts';
import { baas, startBaas } from '../testing/baas.ts';
import { overHttp, overStdio } from './testing/clients.ts';

let site;
beforeAll(async () => {
  site = await serveSite({
    '/': `<label>Name <input></label>
      <button onclick="document.querySelector('p').textContent = 'Hello, ' + document.querySelector('input').value">Greet</button>
      <p></p>`,
  });
});
afterAll(() => site.close());

const transports = {
  stdio: (cwd) => overStdio(['--project', cwd], { cwd: scratchFolder() }),
  async http(cwd) {
    const [url] = await startBaas(['serve', '--port', '0'], { cwd, env: { API_KEY: 'k'.repeat(32) } }).printed(
      /http:\/\/[\d.:]+/,
    );
    return overHttp(url, 'k'.repeat(32));
  },
};

test.each(Object.keys(transports))('the official client browses, converts and tests over %s', async (transport) => {
  const project = scratchFolder({
    'qa/tests/greet.md': '1. Visit /\n2. Verify "Goodbye" is shown\n',
    'qa/suites/polite.yaml': 'tests: [greet.md]',
    'qa/config.yaml': 'commandTimeout: 1s\nvideo: false',
  });
  const { call, run, client } = await transports[transport](project);
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(7);
  expect(JSON.stringify(tools).length).toBeLessThan(6000);

  expect((await run(`var who = 'Ada'; navigate('${site.url}')`)).text).toBe(`Done.\nPage: ${site.url}/`);
  const [, button] = /button "Greet" \[(ref=\w+)\]/.exec((await call('snapshot')).text);
  const greeted = await run(`fill('label=Name', who); click('${button}'); getInnerText('p')`, { snapshot: true });
  expect(greeted.text).toMatch(/^Hello, Ada\nPage: .*\n.*textbox "Name"/s);
  const [picture] = (await call('screenshot')).images;
  expect([picture.mimeType, picture.data.slice(0, 4)]).toEqual(['image/jpeg', '/9j/']);
  expect(await run("clik('p')")).toMatchObject({
    isError: true,
    text: expect.stringMatching(/UNKNOWN_FUNCTION.*click/s),
  });

  expect((await call('list_commands')).text).toContain('fill(selector, text)');
  expect((await call('list_commands', { search: 'upload a file' })).text).toMatch(/^uploadFile\(/);
  expect((await call('convert_document', { base64: btoa('<h1>Tides</h1><p>High at six.</p>') })).text).toContain(
    '# Tides',
  );

  const steps = ['Visit /', 'Type "Bo" into "Name"', 'Click "Greet"', 'Verify "Hello, Bo" is shown'];
  const heard = [];
  const passed = await call('run_test', { steps, url: site.url }, { onprogress: ({ message }) => heard.push(message) });
  expect(passed.text).toContain('1 test passed');
  expect(heard).toEqual(expect.arrayContaining(steps));
  const failed = await call('run_test', { url: site.url });
  expect(failed.text).toContain('Stopped at: Step 2: Verify "Goodbye" is shown');
  expect(failed.text).toContain('Rerun: baas qa qa/suites/polite.yaml');
  expect(await call('read_digest')).toEqual(failed);
  const folder = dirname(/Report: (.*)/.exec(failed.text)[1]);
  await vi.waitUntil(() => existsSync(join(folder, 'review.json')), { timeout: 60_000 });
  expect((await run("getInnerText('p')")).text).toMatch(/^Hello, Ada/);
  const typeSecret = async (name) =>
    (await call('run_test', { steps: [`Type "{{secret:${name}}}" into "Name"`], url: site.url })).text;
  expect(await typeSecret('PATH')).toContain(`no secret is used on ${site.url}`);
  writeFileSync(join(project, 'qa/config.yaml'), `targets: { site: { url: "${site.url}" } }`);
  expect(await typeSecret('API_KEY')).toContain('API_KEY holds a key of baas itself');
  expect(await typeSecret('PATH')).toContain('only if a file in qa/ already names it');
});

describe('baas mcp', () => {
  test('closes its session on a shared server, and tells of one that was lost', async () => {
    await using server = await startTestServer();
    const direct = new BaasClient(server);
    const { run, client } = await overStdio(['--server', server.url], { env: { BAAS_API_KEY: server.apiKey } });
    expect(await direct.sessions()).toEqual([]);
    const replies = await Promise.all([run('var n = 1'), run('n += 1'), run('n * 10')]);
    expect(replies[2].text).toMatch(/^20\n/);
    expect((await run('typeof n', { fresh: true })).text).toMatch(/^undefined\n/);

    const [{ ID }, ...others] = await direct.sessions();
    expect(others).toEqual([]);
    await direct.session(ID).close();
    expect(await run('1')).toMatchObject({ isError: true, text: expect.stringContaining('blank browser') });
    expect((await run('1')).isError).toBe(false);
    await client.close();
    expect(await direct.sessions()).toEqual([]);
  });

  test("keeps replies short and free of the project's secrets, and outlives a cancelled call", async () => {
    const project = scratchFolder({ '.env': 'PIN=right-secret' });
    const cwd = scratchFolder({ '.env': 'PIN=other' });
    const { run, call, client } = await overStdio(['--project', project, '--secret', 'PIN'], { cwd });
    expect(client.getInstructions()).toContain('with: PIN');
    expect((await run("[getSecret('PIN'), getSecret('PIN').length]")).text).toMatch(/^\["<secret>",12\]/);
    expect(
      (await run("for (let i = 0; i < 500; i++) log('y'.repeat(99)); 'x'.repeat(99_000)")).text.length,
    ).toBeLessThan(14_000);
    await expect(
      call('run_program', { program: "sleep('1h')", timeout: '2h' }, { signal: AbortSignal.timeout(500) }),
    ).rejects.toThrow();
    expect((await run('0')).text).toMatch(/^0\n/);
  });

  test('reads documents in parts, from the folders that it was given and no others', async () => {
    const long = '😀'.repeat(9999).concat('a😀 and the rest');
    const project = scratchFolder({ 'long.txt': long, '.env': 'A=b' });
    const [shared, other] = [scratchFolder({ 'a.csv': 'x,y\n1,2\n' }), scratchFolder({ 'a.md': '1. Visit /' })];
    symlinkSync(join(other, 'a.md'), join(project, 'link.md'));
    const { call } = await overStdio(['--files', shared], { cwd: project });

    const [, first, offset] = /^(.*)\n\[.* offset (\d+)\.\]$/s.exec(
      (await call('convert_document', { path: 'long.txt' })).text,
    );
    const { text: second } = await call('convert_document', { path: 'long.txt', offset: Number(offset) });
    expect([offset, (first + second).trim()]).toEqual(['19999', long]);
    expect((await call('convert_document', { path: join(shared, 'a.csv') })).text).toContain('| 1 | 2 |');
    const refused = { isError: true, text: expect.stringContaining('is hidden, or is outside') };
    for (const path of ['.env', 'link.md', join(other, 'a.md')])
      expect(await call('convert_document', { path })).toMatchObject(refused);
    expect(await call('run_test', { tests: [other], url: site.url })).toMatchObject(refused);
    expect((await call('read_digest', { run: '../run.json' })).text).toContain('expected the id of a run');
  });

  test('keeps one browser for a client of the revision without sessions', async () => {
    const { run } = await overStdio([], { revision: '2026-07-28' });
    await run('var n = 1');
    expect((await run('n + 1')).text).toMatch(/^2\n/);
  });

  test('exits when its input ends, and names a folder that is missing', async () => {
    expect(await baas(['mcp'])).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(await baas(['mcp', '--project', 'nowhere'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no folder'),
    });
  });
});
