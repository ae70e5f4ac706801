import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** Shows a file in `BROWSER`, or else in the desktop's own program for it. False when neither can be had. */
export async function openFile(absolutePath: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const hasDesktop = env.DISPLAY || env.WAYLAND_DISPLAY;
  const opener = env.BROWSER || openers[process.platform] || (hasDesktop && 'xdg-open');
  if (!opener) return false;
  const child = spawn(opener, [absolutePath], { env, stdio: 'ignore', detached: true });
  // An opener that is the browser itself does not exit, and Explorer exits with 1 even when it has done its job.
  const ended = once(child, 'exit').then(
    ([code]) => code === 0 || opener === openers.win32,
    () => false,
  );
  const hasOpened = await Promise.race([ended, sleep(2000, true, { ref: false })]);
  child.unref();
  return hasOpened;
}
