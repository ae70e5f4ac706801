import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { answer, scriptedServer } from '../../../sdk/testing/scripted-server.ts';
import { scratchFolder } from '../../../testing/scratch-folder.ts';
import { buildOf } from './chrome-for-testing.ts';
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

test.each([
  ['linux', 'arm64', 'linux-arm64/chrome-linux-arm64.zip', 'chrome-linux-arm64/chrome'],
  ['win32', 'x64', 'win64/chrome-win64.zip', 'chrome-win64/chrome.exe'],
  ['darwin', 'arm64', 'mac-arm64/chrome-mac-arm64.zip', expect.stringMatching(/^chrome-mac-arm64\/.*\.app\/Contents/)],
])('the download for %s on %s', (system, arch, archive, executable) => {
  expect(buildOf('chrome', system, arch)).toMatchObject({ archive, executable });
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('installing', () => {
  const resources = randomBytes(300_000);
  const kept = '.cache/baas/browsers/chrome-headless-shell/linux-140.0.1.2/chrome-headless-shell-linux64';

  function mirrorOf(browser) {
    const file = [Buffer.from(browser), { os: 3, attrs: 0o755 << 16 }];
    const zip = zipSync({
      'chrome-headless-shell-linux64': {
        'chrome-headless-shell': file,
        // Some versions of Node stall in older unzippers on an entry of this size.
        'resources.pak': resources,
        current: [Buffer.from('resources.pak'), { os: 3, attrs: 0o120777 * 2 ** 16 }],
      },
    });
    return scriptedServer((response) => response.end(zip));
  }

  function install(env, mirror, report = () => {}) {
    const settings = { BAAS_BROWSER_MIRROR: mirror.url, BAAS_BROWSER_VERSION: '140.0.1.2' };
    return installBrowser({ headful: false, report, env: { ...env, ...settings } });
  }

  test('a download is announced, and found from then on', async () => {
    const { home, env } = machineWith({
      'bin/apt-get': '#!/bin/sh\nexit 100\n',
      [`${kept}/half`]: 'Of an earlier try',
    });
    await using mirror = await mirrorOf(program);
    const said = [];
    const browser = await install(env, mirror, (line) => said.push(line));

    expect(mirror.requests[0].url).toBe('/140.0.1.2/linux64/chrome-headless-shell-linux64.zip');
    expect(said.at(-1)).toContain('Downloading chrome-headless-shell');
    expect(browser).toEqual({ path: `${home}/${kept}/chrome-headless-shell`, kind: 'shell' });
    expect(await findBrowser({ headful: false, env })).toEqual(browser);
    expect(readFileSync(`${home}/${kept}/current`).equals(resources)).toBe(true);
  });

  test('an installed Chrome wins over a downloaded shell', async () => {
    const { home, env } = machineWith({ [`${kept}/chrome-headless-shell`]: program, 'bin/google-chrome': program });
    expect((await findBrowser({ headful: false, env })).path).toBe(`${home}/bin/google-chrome`);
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
