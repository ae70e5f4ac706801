import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { builtFile } from '../../server/built-file.ts';
import { scratchFolder } from '../../testing/scratch-folder.ts';

/** Starts the built `baas` command in a folder of its own, with none of the developer's settings. */
export function startBaas(args, { cwd = scratchFolder(), env = {}, input } = {}) {
  const { PATH, HOME, XDG_CACHE_HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX } = process.env;
  const child = spawn(process.execPath, [builtFile('cli/main.js'), ...args], {
    cwd,
    env: { PATH, HOME, XDG_CACHE_HOME, BROWSER_EXECUTABLE, BAAS_NO_SANDBOX, XDG_CONFIG_HOME: `${cwd}/config`, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.end(input);
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => stop());
  const printed = (pattern) => vi.waitUntil(() => pattern.exec(output.stdout), { timeout: 60_000 });
  return { ended, stop, printed };
}

/** Runs `baas` to its end, and gives `{code, stdout, stderr}`. */
export function baas(args, options) {
  return startBaas(args, options).ended;
}
