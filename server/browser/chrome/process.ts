import { spawn } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { MessageReader } from '../cdp/message-reader.ts';
import { PipeClient } from '../cdp/pipe-client.ts';
import { chromeFlags, type LaunchOptions } from './flags.ts';
import { trustAuthorities } from './trusted-authorities.ts';

export interface ChromeProcess {
  pid?: number;
  client: PipeClient;
  /** Holds the profile, downloads and temporary files, and goes when the process does. */
  folder: string;
  /** Resolves with the reason as soon as the process has ended. */
  exited: Promise<string>;
  /** Resolves once the process and its folder are gone. */
  kill(): Promise<void>;
}

/** Chrome gets none of the server's keys. */
const inheritedVariables =
  /^(PATH|HOME|LANG|LANGUAGE|LC_\w+|TZ|DISPLAY|XAUTHORITY|WAYLAND_DISPLAY|XDG_\w+|LD_\w+|FONTCONFIG_\w+|CHROME_\w+|SYSTEMROOT|WINDIR|USERPROFILE|(LOCAL)?APPDATA|PROGRAM\w+)$/i;

function explainExit(stderr: string): string {
  if (/No usable sandbox|Failed to move to new namespace|SUID sandbox/.test(stderr)) {
    return (
      "Chrome has no usable sandbox here. On Ubuntu, install Google Chrome's .deb, or run " +
      '`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. In Docker, use the seccomp profile of compose.yaml. ' +
      'Or set BAAS_NO_SANDBOX=true if you trust the pages'
    );
  }
  if (/Missing X server|cannot open display/i.test(stderr)) return 'Chrome found no display. Unset BROWSER_HEADFUL';
  const lastLine = stderr.trim().split('\n').at(-1);
  return lastLine ? `Chrome exited, last saying: ${lastLine}` : 'Chrome exited';
}

export async function launchChrome(options: LaunchOptions): Promise<ChromeProcess> {
  const folder = await mkdtemp(join(tmpdir(), `baas-chrome-${process.pid}-`));
  const profile = join(folder, 'profile');
  await mkdir(join(profile, 'Default'), { recursive: true });
  const trust = await trustAuthorities(options, folder).catch(async (error: unknown) => {
    await rm(folder, { recursive: true, force: true });
    throw error;
  });
  // Full Chrome would show a PDF in a viewer that no command can read.
  const preferences = { plugins: { always_open_pdf_externally: true }, ...trust.preferences };
  await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(preferences));

  const inherited = Object.entries(process.env).filter(([name]) => inheritedVariables.test(name));
  const ownGroup = process.platform !== 'win32';
  const child = spawn(options.path, chromeFlags(options, profile), {
    env: { ...Object.fromEntries(inherited), ...trust.env, TMPDIR: folder, TEMP: folder, TMP: folder },
    // Chrome also exits by itself when descriptors 3 and 4 close, so it cannot outlive a killed server.
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    detached: ownGroup,
  });
  let stderr = '';
  child.stderr?.on('data', (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-4000);
  });
  const exited = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(`Chrome could not be started: ${error.message}`));
    child.once('exit', () => setImmediate(() => resolve(explainExit(stderr))));
  });
  const killGroup = (): void => {
    try {
      // Debian's launcher is a shell script that stays the parent, so the whole group has to go.
      if (child.pid) process.kill(ownGroup ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has gone already.
    }
  };
  const cleanedUp = exited.then(async () => {
    killGroup();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  });

  const [, , , toChrome, fromChrome] = child.stdio;
  if (!(toChrome instanceof Duplex && fromChrome instanceof Duplex)) throw new Error(await exited);
  // A broken pipe means that Chrome is going, and `exited` tells why.
  for (const pipe of [toChrome, fromChrome]) pipe.on('error', () => {});
  return {
    pid: child.pid,
    client: new PipeClient(toChrome, fromChrome, new MessageReader({ wholeEvents: options.scripted !== undefined })),
    folder,
    exited,
    kill(): Promise<void> {
      if (child.exitCode === null && child.signalCode === null) killGroup();
      return cleanedUp;
    },
  };
}
