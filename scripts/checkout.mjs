// Makes a clone ready to use. This runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from './lock.mjs';

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

/** @returns {void} */
export function checkNodeVersion() {
  const floor = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(floor, 'en', { numeric: true }) < 0) {
    fail(`BaaS needs Node ${floor} or later, and this is ${process.versions.node}. See https://nodejs.org.`);
  }
}

/** @returns {Promise<void>} */
export async function installDependencies() {
  // A link points at a folder that others use too, which `npm ci` would empty.
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (matchesLock()) return;
  // Another command may have installed them while this one waited.
  const installed = await withLock(join(root, '.build/lock'), () => matchesLock() || install());
  if (!installed) fail('The dependencies could not be installed; see above.');
}

/** @returns {boolean} */
function install() {
  console.error('Installing dependencies...');
  // The compiler is a development dependency, which NODE_ENV=production leaves out. The other flags undo
  // what an outer npm command, such as `npm pack --dry-run`, passes down through the environment.
  const flags = ['--include=dev', '--include=optional', '--ignore-scripts', '--global=false', '--dry-run=false'];
  return npm(['ci', ...flags, '--no-audit', '--no-fund']);
}

/** @returns {void} */
export function build() {
  if (!run(process.execPath, ['scripts/build.mjs'])) fail('The build failed; see above.');
}

/** Compares with npm's own record of the tree, which it writes last, so a broken-off install does not pass. */
function matchesLock() {
  const installed = readJson('node_modules/.package-lock.json')?.packages;
  if (!installed) return false;
  return Object.entries(readJson('package-lock.json')?.packages ?? {}).every(([path, wanted]) => {
    if (path === '' || (wanted.optional && !installed[path])) return true;
    return installed[path]?.version === wanted.version && existsSync(join(root, path));
  });
}

/** @param {string} path */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(join(root, path), 'utf8'));
  } catch {
    return undefined;
  }
}

/** @param {string[]} args @returns {boolean} */
function npm(args) {
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) return run(process.execPath, [script, ...args]);
  // On Windows npm is a batch file, which only a shell can start.
  return process.platform === 'win32' ? run('cmd.exe', ['/c', 'npm', ...args]) : run('npm', args);
}

/** Output goes to standard error, since standard output belongs to what runs afterwards. */
function run(command, args) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (error) console.error(error.message);
  return status === 0;
}
