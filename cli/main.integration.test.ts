import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch-folder.ts';
import { baas, startBaas } from './testing/baas.ts';

test('--version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await baas(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

/** Options for a `baas` that notes each ES module that it loads. */
function notingModules() {
  const cwd = scratchFolder({
    'register.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
    'hooks.mjs': `import { appendFileSync } from 'node:fs';
      export function load(url, context, next) { appendFileSync('loaded', url + '\\n'); return next(url, context); }`,
  });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(`${cwd}/register.mjs`)}` };
  return { cwd, env, modules: () => readFileSync(`${cwd}/loaded`, 'utf8').trim().split('\n') };
}

test('--help lists the subcommands, and loads no server code and no library but commander', async () => {
  const options = notingModules();
  const { code, stdout } = await baas(['--help'], options);
  const loaded = options.modules();

  expect(code).toBe(0);
  expect(stdout).toMatch(/serve.*run.*repl.*doctor/s);
  expect(loaded).toContainEqual(expect.stringContaining('cli/main.js'));
  // The key file lies in the folder that the server's config names, which takes no other module.
  expect(
    loaded.filter((url) => !/^node:|\/dist\/(cli\/|sdk\/|util\/|server\/config-dir)|\/commander\//.test(url)),
  ).toEqual([]);
});

test('the server listens without having loaded a converter, a model client or the agent', async () => {
  const options = notingModules();
  await startBaas(['serve', '--port', '0'], options).printed(/^curl /m);
  const heavy =
    /\/(mammoth|xlsx|pdfjs-dist|pdf-parse|turndown|docx|katex|openai|bullmq|libsql|documents\/formats|agent\/step)\//;

  expect(options.modules()).toContainEqual(expect.stringContaining('/express/'));
  expect(options.modules().filter((url) => heavy.test(url))).toEqual([]);
});

test.each([
  [['srve'], 'Did you mean serve?'],
  [['run'], "missing required argument 'file'"],
  [['run', 'absent.js'], 'Cannot read absent.js: there is no such file.'],
  [['run', '.'], 'it is a folder'],
  [['run', '-'], 'There is no program in stdin.'],
  [['run', '-', '--secret', 'hunter2'], '--secret number 1 is neither'],
  [['serve', '--port', 'many'], 'PORT'],
])('baas %j exits with 2 and says why', async (args, message) => {
  const { code, stdout, stderr } = await baas(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
