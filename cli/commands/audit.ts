import type { Command } from 'commander';
import type { TestAudit } from '../../agent/index.ts';
import { type ConnectionOptions, connect, withConnectionOptions } from '../connection.ts';
import { exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { note, print } from '../terminal.ts';

interface AuditFlags extends ConnectionOptions {
  url?: string;
  target?: string;
  product?: string;
  fix?: boolean;
  json?: boolean;
}

export function registerAudit(program: Command): void {
  const command = program
    .command('audit')
    .description('replay passing tests against injected faults, and say which they would miss')
    .argument('[tests...]', 'test files, suites or folders (default: qa)')
    .option('--url <url>', 'the app to test (default: the target in qa/config.yaml)')
    .option('--target <name>', 'a target of qa/config.yaml')
    .option('--product <name>', 'only the tests of this product')
    .option('--fix', 'add the steps that are proved to close a gap')
    .option('--json', 'print the result as JSON, and progress on standard error');
  withConnectionOptions(command).action(audit);
}

function linesOf({ faults, problem, added = [] }: TestAudit): string[] {
  if (problem) return [`Not audited. ${problem}`];
  if (faults.length === 0) return ['It clicks and writes nothing, so there is no fault to try.'];
  const missed = faults.filter(({ caught }) => !caught);
  return [
    ...added.map((step) => `Added: ${step}`),
    `Caught: ${faults.length - missed.length} of ${faults.length}`,
    ...missed.flatMap(({ kind, step, description, advice }) => [
      `Missed in step ${step} (${kind}): ${description}`,
      `  ${advice}`,
    ]),
  ];
}

async function audit(tests: string[], { url, target, product, fix, json, ...flags }: AuditFlags): Promise<void> {
  const { auditTests, oneLine } = await import('../../agent/index.ts');
  const signal = interruptSignal();
  const say = json ? note : print;
  const { client, close } = await connect(flags);
  note('An audit runs each test many times, and repeats its writes. Some of those writes are spoilt on purpose.');
  try {
    const { audit, report } = await auditTests({
      ...{ client, signal, url, target, product, fix },
      projectDir: process.cwd(),
      targets: tests.length > 0 ? tests : ['qa'],
      env: process.env,
      onTest: (name, result) =>
        say(
          result
            ? linesOf(result)
                .map((line) => `  ${line.startsWith(' ') ? '  ' : ''}${oneLine(line)}`)
                .join('\n')
            : oneLine(name),
        ),
    });
    say(`Report: ${report}`);
    if (json) print(JSON.stringify({ ...audit, report }, null, 2));
    if (audit.tests.some(({ score }) => score !== null && score < 1)) process.exitCode = exitCodes.failed;
    else if (audit.tests.some(({ problem }) => problem)) process.exitCode = exitCodes.couldNotRun;
  } catch (error) {
    if (!signal.aborted) throw error;
    process.exitCode = exitCodes.interrupted;
  } finally {
    await close();
  }
}
