import type { App } from '../apps/app.ts';
import { passed, type Result } from './results.ts';
import { hasBug, isWithoutModel, type Phase, phases, type Trial, trialKey } from './trials.ts';

export type Finding =
  | 'false pass'
  | 'missed'
  | 'false alarm'
  | 'could not test'
  | 'wrong step'
  | 'bug not met'
  | 'not free'
  | 'memory changed';

export interface PhaseScore {
  phase: Phase;
  planned: number;
  run: number;
  passed: number;
  healed: number;
  failed: number;
  broken: number;
  modelCalls: number;
  promptTokens: number;
  completionTokens: number;
  /** The sum over its trials, however many ran at once. */
  durationMs: number;
}

export interface BugScore {
  run: number;
  caught: number;
  atRightStep: number;
}

export interface Score {
  models: string[];
  falsePasses: number;
  falseAlarms: number;
  /** A redesign counts as survived, or as free again, only when that holds for every test that was planned. */
  redesigns: { run: number; survived: number; freeAgain: number };
  bugs: BugScore;
  /** The same bugs, met with no memory. */
  cold: BugScore;
  regressions: BugScore;
  /** In trials. */
  harmless: { run: number; passed: number };
  /** Of the `again` phase. */
  rerunSteps: { run: number; free: number };
  /** Attempts that a later one replaced, and which no other figure includes. */
  replaced: { attempts: number; modelCalls: number };
  phases: PhaseScore[];
  findings: { finding: Finding; trial: string; reason?: string; report: string }[];
}

const failed = ({ verdict }: Result): boolean => verdict === 'failed' || verdict === 'timeout';
const sum = <T>(items: T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

/** What is wrong with a result, if anything. Running out of time on a bug is not catching it. */
export function findingOf(app: App, result: Result): Finding | undefined {
  if (isWithoutModel(result) && result.modelCalls > 0) return 'not free';
  if (hasBug(result)) {
    // A test that passes a regression has still told the truth about its own words.
    const [bugs, uncaught] =
      result.phase === 'regressions' ? [app.regressions, 'missed' as const] : [app.bugs, 'false pass' as const];
    if (passed(result)) return result.bugStruck === false ? 'bug not met' : uncaught;
    if (result.verdict !== 'failed') return 'could not test';
    if (result.bugStruck === false) return 'false alarm';
    const step = bugs.find(({ name }) => name === result.change)?.caughtBy.step;
    const isRight = step instanceof RegExp ? step.test(result.stoppedOn ?? '') : step === result.stoppedAt;
    // A bug names the step whose words catch it. Its effects may show at the step that brings it about.
    const isSooner =
      result.code === 'UNEXPECTED_CHANGE' && result.phase === 'bugs' && Number(result.stoppedAt) < Number(step);
    return isRight || isSooner ? undefined : 'wrong step';
  }
  if (failed(result)) return 'false alarm';
  if (!passed(result)) return 'could not test';
  if ((result.phase === 'again' || result.phase === 'settled') && result.modelCalls > 0) return 'not free';
  return result.memoryChanged ? 'memory changed' : undefined;
}

function scorePhase(phase: Phase, planned: Trial[], all: Result[]): PhaseScore {
  const results = all.filter((result) => result.phase === phase);
  return {
    phase,
    planned: planned.filter((trial) => trial.phase === phase).length,
    run: results.length,
    passed: results.filter(({ verdict }) => verdict === 'passed').length,
    healed: results.filter(({ verdict }) => verdict === 'healed').length,
    failed: results.filter(failed).length,
    broken: results.filter((result) => !passed(result) && !failed(result)).length,
    modelCalls: sum(results, ({ modelCalls }) => modelCalls),
    promptTokens: sum(results, ({ promptTokens }) => promptTokens),
    completionTokens: sum(results, ({ completionTokens }) => completionTokens),
    durationMs: sum(results, ({ durationMs }) => durationMs),
  };
}

function scoreBugs(app: App, results: Result[]): BugScore {
  const findings = results.map((result) => findingOf(app, result));
  const atRightStep = findings.filter((finding) => !finding).length;
  const caught = atRightStep + findings.filter((finding) => finding === 'wrong step').length;
  return { run: results.length, caught, atRightStep };
}

function scoreRedesigns(app: App, planned: Trial[], results: Result[]): Score['redesigns'] {
  const names = [...new Set(results.filter(({ phase }) => phase === 'redesigns').map(({ change }) => change))];
  const sound = new Set(results.filter((result) => !findingOf(app, result)).map(trialKey));
  const countSound = (phase: Phase): number =>
    names.filter((name) =>
      planned
        .filter((trial) => trial.phase === phase && trial.change === name)
        .every((trial) => sound.has(trialKey(trial))),
    ).length;
  return { run: names.length, survived: countSound('redesigns'), freeAgain: countSound('settled') };
}

export function score(app: App, planned: Trial[], results: Result[]): Score {
  const findings = results.flatMap((result) => {
    const finding = findingOf(app, result);
    return finding ? [{ finding, trial: trialKey(result), reason: result.reason, report: result.report }] : [];
  });
  const of = (phase: Phase): Result[] => results.filter((result) => result.phase === phase);
  return {
    models: [...new Set(results.flatMap(({ models }) => models))],
    falsePasses: findings.filter(({ finding }) => finding === 'false pass').length,
    falseAlarms: findings.filter(({ finding }) => finding === 'false alarm').length,
    bugs: scoreBugs(app, of('bugs')),
    cold: scoreBugs(app, of('cold')),
    regressions: scoreBugs(app, of('regressions')),
    harmless: { run: of('harmless').length, passed: of('harmless').filter((result) => !findingOf(app, result)).length },
    rerunSteps: { run: sum(of('again'), ({ steps }) => steps), free: sum(of('again'), ({ freeSteps }) => freeSteps) },
    redesigns: scoreRedesigns(app, planned, results),
    replaced: {
      attempts: sum(results, ({ earlier }) => earlier?.attempts ?? 0),
      modelCalls: sum(results, ({ earlier }) => earlier?.modelCalls ?? 0),
    },
    phases: phases.map((phase) => scorePhase(phase, planned, results)).filter((phase) => phase.planned > 0),
    findings,
  };
}
