import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import type { Export, RunRecord } from '../../agent/index.ts';
import { CliError, errorCode, fileProblem } from '../errors.ts';
import { note, print } from '../terminal.ts';

interface ExportFlags {
  test?: string;
  out?: string;
  request?: boolean;
  playwright?: boolean;
  force?: boolean;
}

export function registerExport(program: Command): void {
  program
    .command('export')
    .description('write a passed QA run as a plain program or as Playwright specs, which need no agent and no model')
    .argument('[run]', "a run's id, its two words, its folder, or last", 'last')
    .option('--test <name>', 'only the test with this in its name or path')
    .option('-o, --out <path>', 'write a .js or .json file, or a folder with a file for each test')
    .option('--request', 'write a JSON body for /api/process, with the browser settings of the run')
    .addOption(
      new Option('--playwright', 'write specs for Playwright Test into a folder (default: playwright)').conflicts(
        'request',
      ),
    )
    .option('--force', 'overwrite files')
    .action(exportRun);
}

async function exportRun(reference: string, flags: ExportFlags): Promise<void> {
  const { exportTests, readRun } = await import('../../agent/index.ts');
  const { record } = await readRun(process.cwd(), reference);
  if (flags.playwright) return exportSpecs(record, flags);
  const { exports, leftOut } = exportTests(record, flags.test);
  const { out } = flags;
  const folder = out && !/\.(js|json)$/i.test(out) ? out : undefined;
  if (exports.length > 1 && !folder) {
    throw new CliError(
      `${record.runId} has ${exports.length} such tests, and each is a program of its own.`,
      'Choose one with --test NAME, or write them all with --out FOLDER.',
    );
  }

  const asRequest = flags.request || /\.json$/i.test(out ?? '');
  const textOf = ({ request, program }: Export): string =>
    asRequest ? JSON.stringify(request, null, 2) : program.trimEnd();
  for (const test of leftOut) note(`warning: ${test}, and is left out.`);
  for (const exported of exports) {
    for (const warning of exported.warnings) note(`warning: ${warning}`);
    const path = folder ? join(folder, `${exported.fileName}.${asRequest ? 'json' : 'js'}`) : out;
    if (path) await save(path, `${textOf(exported)}\n`, flags);
    print(path || textOf(exported));
  }
}

async function exportSpecs(record: RunRecord, flags: ExportFlags): Promise<void> {
  const { exportPlaywright } = await import('../../agent/index.ts');
  const { out = 'playwright', force } = flags;
  const { files, warnings, packages } = await exportPlaywright(process.cwd(), record, flags.test);
  // All files are written or none, so that the specs always match their support file.
  const taken = force ? undefined : [...files.keys()].find((name) => existsSync(join(out, name)));
  if (taken) throw new CliError(`${join(out, taken)} exists.`, 'Choose another --out, or add --force to overwrite.');
  for (const warning of warnings) note(`warning: ${warning}`);
  for (const [name, content] of files) {
    await save(join(out, name), content, flags);
    print(join(out, name));
  }
  note(
    `To run them: npm install --save-dev ${packages.join(' ')} && npx playwright install chromium && npx playwright test --config ${out}`,
  );
}

async function save(path: string, text: string | Buffer, { force }: ExportFlags): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: force ? 'w' : 'wx' });
  } catch (error) {
    const hint = errorCode(error) === 'EEXIST' ? 'Choose another --out, or add --force to overwrite.' : undefined;
    throw new CliError(`Cannot write ${path}: ${fileProblem(error)}.`, hint);
  }
}
