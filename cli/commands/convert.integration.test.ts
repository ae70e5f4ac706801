import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { articlePage, serve } from '../../server/http/documents/testing/setup.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { startTestServer } from '../../testing/server.ts';
import { baas } from '../testing/baas.ts';

const csv = 'Port;Height\r\nCádiz;3,1\r\n';
const table = '| Port | Height |\n| --- | --- |\n| Cádiz | 3,1 |\n';

test('a file becomes Markdown without a browser', async () => {
  const cwd = scratchFolder();
  writeFileSync(`${cwd}/tides.csv`, csv, 'latin1');
  const env = { BROWSER_EXECUTABLE: `${cwd}/no-browser` };
  expect(await baas(['convert', 'tides.csv'], { cwd, env })).toEqual({
    code: 0,
    stdout: table,
    stderr: 'warning: The text does not declare its encoding, and was read as windows-1252.\n',
  });
  expect(await baas(['convert', '-', '--format', 'csv', '-o', 'out.md'], { cwd, input: csv })).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect(readFileSync(`${cwd}/out.md`, 'utf8')).toBe(table);
});

test('a URL is fetched, here or by the server that is named', async () => {
  const site = await serve({ '/': articlePage });
  const { stdout } = await baas(['convert', site.url, '--article', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    format: 'html',
    title: 'High water',
    markdown: expect.not.stringContaining('Shop'),
  });
  await using server = await startTestServer({ BAAS_DENY_HOSTS: site.host });
  const refused = await baas(['convert', site.url], { env: { BAAS_URL: server.url, BAAS_API_KEY: server.apiKey } });
  expect(refused.stderr).toContain('BAAS_DENY_HOSTS');
});

test('a bad document exits with 1, and a bad argument with 2', async () => {
  const cwd = scratchFolder();
  writeFileSync(`${cwd}/cut.pdf`, '%PDF-1.7\n1 0 obj');
  expect(await baas(['convert', 'cut.pdf'], { cwd })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('damaged'),
  });
  expect(await baas(['convert', 'gone.pdf'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no such file'),
  });
  expect(await baas(['convert', 'cut.pdf', '-o', './cut.pdf'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('would replace'),
  });
});
