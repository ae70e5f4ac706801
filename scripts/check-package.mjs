// Installs the packages in empty folders as their users would, and uses them there. Needs the npm registry and git.
// The git install sees only what is committed.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { root } from './checkout.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'baas-package-'));
const apiKey = 'key-of-the-package-check';

try {
  const sdkProject = await install('sdk', await pack(join(root, 'sdk')));
  const installed = readdirSync(join(sdkProject, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(installed, ['baas-sdk']);

  const sources = Object.entries({ tarball: await pack(root), git: `git+${pathToFileURL(root)}` });
  // Side by side, since an install mostly waits. Both must end before their folders are removed.
  const installs = sources.map(async ([name, source]) => [name, await install(name, source)]);
  await Promise.allSettled(installs);

  for (const [name, project] of await Promise.all(installs)) {
    await withServer(project, async (url) => {
      await useConsole(url);
      await useSdk(project, 'baas/sdk', url);
      await useSdk(sdkProject, 'baas-sdk', url);
    });
    console.log(
      `Installed from ${name}: baas serve has its console, and runs programs from baas/sdk and baas-sdk, whose types check.`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function run(cwd, command, args, env = {}) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env } });
  return stdout.trim();
}

async function pack(folder) {
  const printed = await run(folder, 'npm', ['pack', '--loglevel=warn', '--pack-destination', scratch]);
  return join(scratch, printed.split('\n').at(-1));
}

async function install(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  await run(project, 'npm', ['install', '--engine-strict', '--no-audit', '--no-fund', source]);
  return project;
}

async function withServer(project, use) {
  const server = spawn(join(project, 'node_modules/.bin/baas'), ['serve', '--port', '0'], {
    cwd: project,
    env: { ...process.env, API_KEY: apiKey, LOG_LEVEL: 'warn' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /listening on (\S+)/.exec(line)?.[1];
      if (url) return await use(url);
    }
    assert.fail('baas serve ended before it was listening.');
  } finally {
    server.kill();
    assert.deepEqual(await exited, [0, null]);
  }
}

async function useConsole(url) {
  const page = await (await fetch(`${url}/console`)).text();
  const files = page.match(/console\/assets\/[\w.-]+/g) ?? assert.fail(`The console names no files: ${page}`);
  for (const path of [...files, 'api/qa/runs']) {
    const reply = await fetch(`${url}/${path}`, { headers: { authorization: `Bearer ${apiKey}` } });
    assert.equal(reply.status, 200, `${path}: ${(await reply.text()).slice(0, 200)}`);
  }
}

/** Compiles a TypeScript file with everyday settings and none of Node's types, and runs it. */
async function useSdk(project, specifier, url) {
  const source = `import { BaasClient, program } from '${specifier}';
const client = new BaasClient();
await client.run(program\`log(\${'hello'})\`);
await using session = await client.createSession();
await session.navigate('data:text/html,<h1>Installed</h1>');
const text: string = await session.text('h1', { timeout: '5s' });
console.log(text);
`;
  writeFileSync(join(project, 'use.mts'), source);
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  await run(project, process.execPath, [tsc, '--strict', '--target', 'es2022', '--module', 'nodenext', 'use.mts']);
  assert.equal(await run(project, process.execPath, ['use.mjs'], { BAAS_URL: url, BAAS_API_KEY: apiKey }), 'Installed');
}
