import { type ExportedTest, hasPassed, type RunRecord, type TestRecord } from '../record.ts';
import { claimsByEye, labelledSteps } from '../reports/summary.ts';
import { oneLine } from '../reports/text.ts';
import { claimName, safeFileName } from './files.ts';
import { RunError, testsCalled } from './read-run.ts';

/** The default limit of `/api/process`, 30 seconds, suits a short program and not a whole test. */
const timeout = '5m';

export type Export = ReturnType<typeof exportOf>;

/** The passed tests of a run, or those with `wanted` in their name or file. `leftOut` says why any other is missing. */
export function exportTests(run: RunRecord, wanted?: string): { exports: Export[]; leftOut: string[] } {
  const tests = testsToExport(run, wanted);
  const names = new Set<string>();
  const exports = tests.flatMap((test) => (test.export ? [exportOf(run, test, test.export, names)] : []));
  const others = tests.filter((test) => !test.export);
  const leftOut = others.map((test) =>
    hasPassed(test) ? `"${oneLine(test.name)}" needs --playwright for its users or its mail` : notPassed(test),
  );
  if (exports.length > 0) return { exports, leftOut };
  throw nothingToExport(run, others, leftOut);
}

export function testsToExport(run: RunRecord, wanted: string | undefined): TestRecord[] {
  const tests = wanted ? testsCalled(run.tests, wanted, ({ name, source }) => [name, source.location]) : run.tests;
  if (!wanted || tests.length > 0) return tests;
  const names = oneLine(run.tests.map(({ name }) => name).join('; '));
  throw new RunError(`${run.runId} has no test "${wanted}". It has: ${names}.`);
}

export function notPassed({ name, verdict }: TestRecord): string {
  return `"${oneLine(name)}" (${verdict}) did not pass`;
}

export function nothingToExport({ runId }: RunRecord, tests: TestRecord[], reasons: string[]): RunError {
  if (tests.some(hasPassed)) return new RunError(`Nothing of ${runId} can be exported: ${reasons.join('; ')}.`);
  const all = tests.map(({ name, verdict }) => `"${oneLine(name)}" (${verdict})`);
  return new RunError(`Only a test that passed can be exported, and ${runId} has ${all.join(', ') || 'no tests'}.`);
}

function exportOf(run: RunRecord, test: TestRecord, exported: ExportedTest, names: Set<string>) {
  const ofDownloads = labelledSteps(test).flatMap(({ step }) =>
    step.checks.filter(({ code }) => code.includes('getDownload().')),
  );
  const warnings = [
    ...claimsByEye(test).map((claim) => `Left out, since only a model can judge it: ${oneLine(claim)}`),
    ...ofDownloads.map(({ claim }) => `Checks only that a file came, not its name or text: ${oneLine(claim)}`),
  ];
  const heading = [
    `Exported from ${test.source.location}, as it passed in run ${run.runId}.`,
    ...(exported.secrets.length > 0 ? [`It needs these secrets: ${exported.secrets.join(', ')}`] : []),
    ...warnings,
  ];
  const program = `${heading.map((line) => `// ${oneLine(line)}\n`).join('')}${exported.program.trimEnd()}\n`;
  const secrets = Object.fromEntries(exported.secrets.map((name) => [name, '']));
  return {
    /** Unique among the run's exports, and without an extension. */
    fileName: claimName(names, safeFileName(test.name.toLowerCase())),
    program,
    /** A body for `POST /api/process`. Its secrets are empty, to be filled in. */
    request: { browser: { timeout, ...exported.browser, secrets, program } },
    warnings,
  };
}
