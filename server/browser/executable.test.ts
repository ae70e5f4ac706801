import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { answer, scriptedServer } from '../../sdk/testing/scripted-server.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';
import { findBrowser } from './executable.ts';
import { installBrowser } from './install.ts';

const program = '#!/bin/sh\necho Chrome 1\n';

function machineWith(files) {
  const home = scratchFolder(files);
  return { home, env: { HOME: home, PATH: `${home}/first:${home}/bin` } };
}

test('the headless shell wins over full Chrome, unless a window is wanted', async () => {
  const { home, env } = machineWith({ 'first/chromium': program, 'bin/chrome-headless-shell': program });

  expect(await findBrowser({ headful: false, env })).toEqual({
    path: `${home}/bin/chrome-headless-shell`,
    kind: 'shell',
  });
  expect(await findBrowser({ headful: true, env })).toEqual({ path: `${home}/first/chromium`, kind: 'full' });
});

test('folders, files that cannot run and snaps are passed over', async () => {
  const { home, env } = machineWith({
    'first/google-chrome-stable/readme': 'A folder',
    'first/google-chrome': 'Not a program',
    'first/chromium-browser': '#!/bin/sh\nexec /snap/bin/chromium "$@"\n',
    'bin/microsoft-edge': program,
  });
  expect((await findBrowser({ headful: true, env })).path).toBe(`${home}/bin/microsoft-edge`);
});

test('a named browser is used or refused, never swapped for another', async () => {
  const { home, env } = machineWith({ 'bin/chrome-headless-shell': program, 'bin/mine': program });

  expect(await findBrowser({ executable: 'mine', headful: false, env })).toEqual({
    path: `${home}/bin/mine`,
    kind: 'full',
  });
  await expect(findBrowser({ executable: `${home}/bin`, headful: false, env })).rejects.toThrow('BROWSER_EXECUTABLE');
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('installing', () => {
  function mirrorOf(browser) {
    const file = [Buffer.from(browser), { os: 3, attrs: 0o755 << 16 }];
    const zip = zipSync({ 'chrome-headless-shell-linux64/chrome-headless-shell': file });
    return scriptedServer((response) => response.end(zip));
  }

  function install(env, mirror, report = () => {}) {
    const settings = { BAAS_BROWSER_MIRROR: mirror.url, BAAS_BROWSER_VERSION: '140.0.1.2' };
    return installBrowser({ headful: false, report, env: { ...env, ...settings } });
  }

  test('a download is announced, and found from then on', async () => {
    const { env } = machineWith({ 'bin/apt-get': '#!/bin/sh\nexit 100\n' });
    await using mirror = await mirrorOf(program);
    const said = [];
    const browser = await install(env, mirror, (line) => said.push(line));

    expect(mirror.requests[0].url).toBe('/140.0.1.2/linux64/chrome-headless-shell-linux64.zip');
    expect(said.at(-1)).toContain('Downloading chrome-headless-shell');
    expect(await findBrowser({ headful: false, env })).toEqual(browser);
  });

  test('a download that cannot start is removed, and the reason given', async () => {
    const { home, env } = machineWith({});
    await using mirror = await mirrorOf('#!/bin/sh\necho "libnss3.so: cannot open" >&2\nexit 127\n');

    await expect(install(env, mirror)).rejects.toThrow(/libnss3\.so.*set BROWSER_EXECUTABLE/s);
    expect(readdirSync(`${home}/.cache/baas/browsers/chrome-headless-shell`)).toEqual([]);
  });

  test('a failed download is one message', async () => {
    await using mirror = await scriptedServer(answer(404, ''));
    await expect(install(machineWith({}).env, mirror)).rejects.toThrow(/^No browser was found.*download: .*404/s);
  });

  test.runIf(process.getuid() === 0)('root gets the package from apt', async () => {
    const aptGet = '#!/bin/sh\necho "$@" >> "$HOME/calls"\n/bin/cp "$0" "$HOME/bin/chromium-headless-shell"\n';
    const { home, env } = machineWith({ 'bin/apt-get': aptGet });
    await using mirror = await mirrorOf(program);

    expect((await install(env, mirror)).path).toBe(`${home}/bin/chromium-headless-shell`);
    expect(readFileSync(`${home}/calls`, 'utf8')).toMatch(/^update\ninstall .*chromium-headless-shell/);
    expect(mirror.requests).toEqual([]);
  });
});
