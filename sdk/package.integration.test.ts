import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch-folder.ts';

const consumer = `import { BaasClient, ProgramError, program } from 'baas-sdk';
export async function use(): Promise<number | undefined> {
  await using session = await new BaasClient().createSession({ width: 800 });
  await session.run(program\`log(\${1})\`).catch((error) => error instanceof ProgramError && error.failure.line);
  await session.waitForNetworkIdle({ timeout: '2s', iframe: '#pay' });
  const text: string = await session.text('h1');
  return (await session.waitFileDownload())?.bytes.length ?? text.length;
}
`;

/** A project with nothing installed but the SDK's files. */
function projectWith(files) {
  const project = scratchFolder(files);
  cpSync('dist/sdk', `${project}/node_modules/baas-sdk/dist`, { recursive: true });
  cpSync('sdk/package.json', `${project}/node_modules/baas-sdk/package.json`);
  return project;
}

function typeErrors(source, settings) {
  const args = [resolve('node_modules/typescript/bin/tsc'), '--noEmit', '--strict', ...settings.split(' '), 'use.ts'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: projectWith({ 'use.ts': source }) });
  return `${stdout}${stderr}`;
}

test.each([
  '--target es2022 --module nodenext',
  '--target es2020 --module esnext --moduleResolution bundler --lib es2020 --exactOptionalPropertyTypes',
])("the types check without Node's, under %s", (settings) => {
  expect(typeErrors(consumer, settings)).toBe('');
});

test('a wrong argument is a type error', () => {
  expect(typeErrors(consumer.replace("text('h1')", 'text(1)'), '--target es2022 --module nodenext')).toContain(
    'TS2345',
  );
});

test('it loads with no other package, from import and from require', () => {
  const script = "import('baas-sdk').then((sdk) => console.log(sdk.quote('a'), require('baas-sdk').quote('b')))";
  const output = execFileSync(process.execPath, ['--no-warnings', '-e', script], { cwd: projectWith({}) });
  expect(String(output)).toBe('"a" "b"\n');
});

test('it has the version of the main package', () => {
  const [sdk, main] = ['sdk/package.json', 'package.json'].map((path) => JSON.parse(readFileSync(path, 'utf8')));
  expect(sdk.version).toBe(main.version);
});
