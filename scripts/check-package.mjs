// Installs the packages in empty folders as their users would, and uses them there. Needs the npm registry and git.
// The git install sees only what is committed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { root } from './checkout.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'baas-package-'));
const apiKey = 'key-of-the-package-check';

try {
  const sdkProject = install('sdk', pack(join(root, 'sdk')));
  const installed = readdirSync(join(sdkProject, 'node_modules')).filter((name) => !name.startsWith('.'));
  assert.deepEqual(installed, ['baas-sdk']);

  for (const [name, source] of Object.entries({ tarball: pack(root), git: `git+${pathToFileURL(root)}` })) {
    const project = install(name, source);
    await withServer(project, async (url) => {
      await useConsole(url);
      useSdk(project, 'baas/sdk', url);
      useSdk(sdkProject, 'baas-sdk', url);
    });
    console.log(
      `Installed from ${name}: baas serve has its console, and runs programs from baas/sdk and baas-sdk, whose types check.`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function run(cwd, command, args, env = {}) {
  return execFileSync(command, args, { cwd, env: { ...process.env, ...env }, encoding: 'utf8' }).trim();
}

function pack(folder) {
  return join(
    scratch,
    run(folder, 'npm', ['pack', '--loglevel=warn', '--pack-destination', scratch]).split('\n').at(-1),
  );
}

function install(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"private": true}');
  run(project, 'npm', ['install', '--engine-strict', '--no-audit', '--no-fund', source]);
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
function useSdk(project, specifier, url) {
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
  run(project, process.execPath, [tsc, '--strict', '--target', 'es2022', '--module', 'nodenext', 'use.mts']);
  assert.equal(run(project, process.execPath, ['use.mjs'], { BAAS_URL: url, BAAS_API_KEY: apiKey }), 'Installed');
}
