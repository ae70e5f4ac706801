// Usage: node scripts/bootstrap.mjs [--browser | --no-build] FILE [ARGUMENT...]
// Installs what is missing, builds, and runs FILE. With --browser it first makes sure that there is a browser.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, checkNodeVersion, fail, installDependencies, root } from './checkout.mjs';

const flag = ['--browser', '--no-build'].find((name) => name === process.argv[2]);
const [file, ...args] = process.argv.slice(flag ? 3 : 2);
if (!file) fail('Usage: node scripts/bootstrap.mjs [--browser | --no-build] FILE [ARGUMENT...]');

if (process.env.npm_lifecycle_script?.includes('bootstrap.mjs')) stopWithParent();
checkNodeVersion();
await installDependencies();
if (flag !== '--no-build') build();
if (flag === '--browser') await provideBrowser().catch((error) => fail(error.message));

// In this process rather than a child, so that signals and the exit code need no passing on.
process.argv = [process.execPath, resolve(root, file), ...args];
await import(pathToFileURL(process.argv[1]).href);

/** npm passes SIGTERM to the shell that it started us with. Debian's then ends alone, and would leave us running. */
function stopWithParent() {
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 250).unref();
}

/** Of .env, only the choice of browser is passed on: a developer's keys and ports must not reach the tests. */
async function provideBrowser() {
  const { loadEnvFile } = await import('../dist/cli/env-file.js');
  const { ensureBrowser } = await import('../dist/cli/browser.js');
  const env = { ...process.env };
  await loadEnvFile(env);
  const path = await ensureBrowser({ headful: false, env });
  if (env.BROWSER_EXECUTABLE) process.env.BROWSER_EXECUTABLE = path;
  console.error(`Using the browser at ${path}`);
}
