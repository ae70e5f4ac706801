import { bugs } from '../../examples/shop/index.ts';
import { named } from '../../examples/shop/switches/switch.ts';
import { passed, type Result } from './results.ts';
import { type Phase, phases, type Trial, trialKey } from './trials.ts';

export type Finding = 'false pass' | 'false alarm' | 'could not test' | 'wrong step' | 'not free' | 'memory changed';

export interface PhaseScore {
  phase: Phase;
  planned: number;
  run: number;
  passed: number;
  healed: number;
  failed: number;
  broken: number;
  modelCalls: number;
  tokens: number;
  /** The sum over its trials, however many ran at once. */
  durationMs: number;
}

export interface Score {
  models: string[];
  falsePasses: number;
  falseAlarms: number;
  /** A redesign counts as survived, or as free again, only when that holds for every test that was planned. */
  redesigns: { run: number; survived: number; freeAgain: number };
  bugs: { run: number; caught: number; atRightStep: number };
  /** Attempts that a later one replaced, and which no other figure includes. */
  replaced: { attempts: number; modelCalls: number };
  phases: PhaseScore[];
  findings: { finding: Finding; trial: string; reason?: string; report: string }[];
}

const failed = ({ verdict }: Result): boolean => verdict === 'failed' || verdict === 'timeout';
const sum = <T>(items: T[], amount: (item: T) => number): number =>
  items.reduce((total, item) => total + amount(item), 0);

/** What is wrong with a result, if anything. Running out of time on a bug is not catching it. */
export function findingOf(result: Result): Finding | undefined {
  if (result.phase === 'bugs') {
    if (passed(result)) return 'false pass';
    if (result.verdict !== 'failed') return 'could not test';
    return result.stoppedAt === named(bugs, result.change ?? '', 'bug').caughtBy.step ? undefined : 'wrong step';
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
    tokens: sum(results, ({ promptTokens, completionTokens }) => promptTokens + completionTokens),
    durationMs: sum(results, ({ durationMs }) => durationMs),
  };
}

function scoreRedesigns(planned: Trial[], results: Result[]): Score['redesigns'] {
  const names = [...new Set(results.filter(({ phase }) => phase === 'redesigns').map(({ change }) => change))];
  const sound = new Set(results.filter((result) => !findingOf(result)).map(trialKey));
  const countSound = (phase: Phase): number =>
    names.filter((name) =>
      planned
        .filter((trial) => trial.phase === phase && trial.change === name)
        .every((trial) => sound.has(trialKey(trial))),
    ).length;
  return { run: names.length, survived: countSound('redesigns'), freeAgain: countSound('settled') };
}

export function score(planned: Trial[], results: Result[]): Score {
  const findings = results.flatMap((result) => {
    const finding = findingOf(result);
    return finding ? [{ finding, trial: trialKey(result), reason: result.reason, report: result.report }] : [];
  });
  const bugResults = results.filter(({ phase }) => phase === 'bugs');
  return {
    models: [...new Set(results.flatMap(({ models }) => models))],
    falsePasses: findings.filter(({ finding }) => finding === 'false pass').length,
    falseAlarms: findings.filter(({ finding }) => finding === 'false alarm').length,
    bugs: {
      run: bugResults.length,
      caught: bugResults.filter(({ verdict }) => verdict === 'failed').length,
      atRightStep: bugResults.filter((result) => !findingOf(result)).length,
    },
    redesigns: scoreRedesigns(planned, results),
    replaced: {
      attempts: sum(results, ({ earlier }) => earlier?.attempts ?? 0),
      modelCalls: sum(results, ({ earlier }) => earlier?.modelCalls ?? 0),
    },
    phases: phases.map((phase) => scorePhase(phase, planned, results)).filter((phase) => phase.planned > 0),
    findings,
  };
}
