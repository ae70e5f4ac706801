import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scriptedServer } from '../../sdk/testing/scripted-server.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { keyFilePath, readOrCreateKeyFile } from '../key-file.ts';
import { baas, startBaas } from '../testing/baas.ts';

async function serve(cwd, env) {
  const server = startBaas(['serve', '--port', '0'], { cwd, env });
  const [curl, url] = await server.printed(/^curl (\S+)\/api\/process.*(?=\n)/m);
  const paste = () => JSON.parse(execSync(curl, { cwd, env: { PATH: process.env.PATH, ...env }, stdio: 'pipe' }));
  return { ...server, url, paste };
}

test('the printed curl line gets text and a picture, and the CLI finds the generated key', async () => {
  const cwd = scratchFolder();
  const server = await serve(cwd);
  const { result } = server.paste();

  expect(result).toMatchObject({ value: 'Hello from Chrome', error: null });
  expect(atob(result.screenshots.hello)).toMatch(/^\x89PNG/);
  expect(result.screenshots.hello.length).toBeLessThan(8000);
  expect(statSync(`${cwd}/config/baas/key.json`).mode & 0o777).toBe(0o600);
  expect(await baas(['run', '-', '--server', server.url], { cwd, input: '6 * 7' })).toMatchObject({ stdout: '42\n' });
  expect((await server.stop('SIGINT')).code).toBe(0);
});

test.each([
  ['the environment', { '.env': 'API_KEY=overruled' }, { API_KEY: 'chosen-by-me' }],
  ["PowerShell's .env", { '.env': Buffer.from('\ufeffAPI_KEY="chosen-by-me"\r\n', 'utf16le') }, {}],
])('a key from %s is never printed, and the line still works', async (_, files, env) => {
  const server = await serve(scratchFolder(files), env);
  const sessions = await fetch(`${server.url}/api/async/sessions`, {
    headers: { authorization: 'Bearer chosen-by-me' },
  });

  expect(sessions.status).toBe(200);
  expect(server.paste().result.value).toBe('Hello from Chrome');
  const { code, stdout, stderr } = await server.stop('SIGTERM');
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain('chosen-by-me');
});

test('a port that is in use is named', async () => {
  await using other = await scriptedServer();
  const { port } = new URL(other.url);
  expect(await baas(['serve', '--port', port])).toMatchObject({ code: 2, stderr: expect.stringContaining(port) });
});

test('servers that start together agree on one key, and a damaged file is not replaced', async () => {
  const path = keyFilePath({ HOME: scratchFolder() });
  expect(new Set(await Promise.all([1, 2, 3, 4].map(() => readOrCreateKeyFile(path)))).size).toBe(1);
  await expect(readOrCreateKeyFile(`${scratchFolder({ 'key.json': '{' })}/key.json`)).rejects.toThrow('is damaged');
});
