import type { ExportedTest, RunRecord, TestRecord } from '../record.ts';
import { oneLine } from '../reports/text.ts';
import { claimName, safeFileName } from './files.ts';
import { RunError } from './read-run.ts';

/** The default limit of `/api/process`, 30 seconds, suits a short program and not a whole test. */
const timeout = '5m';

export interface Export {
  /** Unlike that of any other export of the run. It has no extension. */
  fileName: string;
  program: string;
  /** A body for `POST /api/process`. Its secrets are empty, to be filled in. */
  request: object;
  warnings: string[];
}

/** The passed tests of a run, or those with `wanted` in their name or file. `leftOut` says why any other is missing. */
export function exportTests(run: RunRecord, wanted?: string): { exports: Export[]; leftOut: string[] } {
  const tests = wanted === undefined ? run.tests : testsCalled(run, wanted);
  const names = new Set<string>();
  const exports = tests.flatMap((test) => (test.export ? [exportOf(run, test, test.export, names)] : []));
  const leftOut = tests.filter((test) => !test.export).map(({ name, verdict }) => `"${oneLine(name)}" (${verdict})`);
  if (exports.length === 0) {
    throw new RunError(
      `Only a test that passed can be exported, and ${run.runId} has ${leftOut.join(', ') || 'no tests'}.`,
    );
  }
  return { exports, leftOut };
}

/** A whole name or path wins over a part of one. */
function testsCalled({ runId, tests }: RunRecord, wanted: string): TestRecord[] {
  const sought = wanted.toLowerCase();
  const labels = (test: TestRecord): string[] => [test.name.toLowerCase(), test.source.location.toLowerCase()];
  const whole = tests.filter((test) => labels(test).includes(sought));
  const found = whole.length > 0 ? whole : tests.filter((test) => labels(test).some((label) => label.includes(sought)));
  if (found.length > 0) return found;
  throw new RunError(`${runId} has no test "${wanted}". It has: ${tests.map(({ name }) => oneLine(name)).join('; ')}.`);
}

function exportOf(run: RunRecord, test: TestRecord, exported: ExportedTest, names: Set<string>): Export {
  const steps = test.objectiveResult ? [...test.steps, test.objectiveResult] : test.steps;
  const byEye = steps.flatMap(({ checks }) => checks).filter((check) => check.byEye);
  const warnings = byEye.map(({ claim }) => `Left out, since only a model can judge it: ${oneLine(claim)}`);
  const heading = [
    `Exported from ${test.source.location}, as it passed in run ${run.runId}.`,
    ...(exported.secrets.length > 0 ? [`It needs these secrets: ${exported.secrets.join(', ')}`] : []),
    ...warnings,
  ];
  const program = `${heading.map((line) => `// ${oneLine(line)}\n`).join('')}${exported.program.trimEnd()}\n`;
  const secrets = Object.fromEntries(exported.secrets.map((name) => [name, '']));
  return {
    fileName: claimName(names, safeFileName(test.name.toLowerCase())),
    program,
    request: { browser: { timeout, ...exported.browser, secrets, program } },
    warnings,
  };
}
