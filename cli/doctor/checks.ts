import { statfs } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { trackers } from '../../agent/index.ts';
import { askIfReady, createModel, noModelError, readModelSettings } from '../../llm/index.ts';
import { findBrowser } from '../../server/browser/install/executable.ts';
import { browserVersion } from '../../server/browser/install/install.ts';
import { needsFullChrome } from '../../server/config.ts';
import { readConfig } from '../../server/index.ts';
import { connect } from '../connection.ts';
import { keyFilePath, readKeyFile } from '../key-file.ts';
import { checkQaModels, checkTracker } from './qa-checks.ts';

export interface Finding {
  /** Only `fail` changes the exit code. `skip` is for what is optional, or cannot be checked yet. */
  status: 'ok' | 'warn' | 'fail' | 'skip';
  detail: string;
  /** What to do about it. */
  hint?: string;
}

export interface Setup {
  env: NodeJS.ProcessEnv;
  /** The names of the earlier checks that failed. */
  failed: Set<string>;
}

/** A check only looks: it installs and changes nothing. An error that it throws is a failure. */
export interface Check {
  name: string;
  run(setup: Setup): Promise<Finding>;
}

export const checks: Check[] = [
  { name: 'node', run: checkNode },
  { name: 'settings', run: checkSettings },
  { name: 'disk', run: checkDisk },
  { name: 'browser', run: checkBrowser },
  { name: 'program', run: checkProgram },
  { name: 'model', run: checkModel },
  { name: 'qa', run: checkQaModels },
  ...trackers.map((kind) => ({ name: kind.id, run: (setup: Setup) => checkTracker(kind, setup) })),
];

async function checkNode(): Promise<Finding> {
  const floor: string = createRequire(import.meta.url)('baas/package.json').engines.node.replace('>=', '');
  const detail = `Node ${process.versions.node} on ${process.platform} ${process.arch}`;
  if (process.versions.node.localeCompare(floor, 'en', { numeric: true }) >= 0) return { status: 'ok', detail };
  return { status: 'fail', detail, hint: `Install Node ${floor} or later.` };
}

async function checkSettings({ env }: Setup): Promise<Finding> {
  const { host, port } = readConfig(env);
  const path = keyFilePath(env);
  const key = env.API_KEY ? 'API_KEY' : (await readKeyFile(path)) ? `the key in ${path}` : 'a key that it makes';
  return { status: 'ok', detail: `baas serve listens on ${host}:${port}, with ${key}` };
}

async function checkDisk(): Promise<Finding> {
  const { bavail, bsize } = await statfs(tmpdir());
  const megabytes = Math.floor((bavail * bsize) / 1e6);
  const detail = `${megabytes.toLocaleString('en')} MB free in ${tmpdir()}`;
  if (megabytes >= 500) return { status: 'ok', detail };
  return { status: 'warn', detail, hint: 'Pages crash when this runs out. Free some space, or set TMPDIR.' };
}

async function checkBrowser({ env, failed }: Setup): Promise<Finding> {
  if (env.BAAS_URL) return { status: 'skip', detail: `Programs run in the browser of ${env.BAAS_URL}.` };
  const headful = !failed.has('settings') && needsFullChrome(readConfig(env));
  const browser = await findBrowser({ executable: env.BROWSER_EXECUTABLE, headful, env });
  if (!browser) {
    return {
      status: 'fail',
      detail: headful ? 'No full Chrome, which a window or an extension needs, was found.' : 'No browser was found.',
      hint: '`baas serve` installs one. Or set BROWSER_EXECUTABLE to your Chrome, Chromium or Edge.',
    };
  }
  return { status: 'ok', detail: `${(await browserVersion(browser.path)) || 'Found'} at ${browser.path}` };
}

async function checkProgram({ env, failed }: Setup): Promise<Finding> {
  if (!env.BAAS_URL && (failed.has('settings') || failed.has('browser'))) {
    return { status: 'skip', detail: 'None can run until the above is put right.' };
  }
  const { client, close } = await connect({}, env);
  try {
    await client.run("navigate('data:text/html,<p>Ready</p>'); assertText('p', 'Ready'); takeScreenshot('page')");
    return { status: 'ok', detail: `Read a page and took its picture, on ${env.BAAS_URL || 'a private server'}` };
  } finally {
    await close();
  }
}

async function checkModel({ env }: Setup): Promise<Finding> {
  const settings = readModelSettings(env);
  if (!settings)
    return { status: 'skip', detail: 'None is set. Only llm* commands and QA need one.', hint: noModelError().hint };
  const model = createModel(settings);
  await askIfReady(model);
  return { status: 'ok', detail: `${model.name} answered a short question, as the llm* commands need` };
}
