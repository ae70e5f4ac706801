import { spawn } from 'node:child_process';
import { oneLine, parseRunId, type ReviewEvent, type ReviewOptions, readRun, reviewRuns } from '../../agent/index.ts';
import { exitCodes } from '../errors.ts';
import { interruptSignal } from '../interrupt.ts';
import { note, print } from '../terminal.ts';

/** The time limit of a review that is detached, or that was started by its own command. */
const longLimitMs = 10 * 60_000;

const stageNames: Record<ReviewEvent['stage'], string> = {
  model: 'Review',
  failures: 'Failures',
  knowledge: 'Knowledge',
  checks: 'Checks of new knowledge',
  unfinished: 'Not finished',
};

type Scope = Pick<ReviewOptions, 'runId' | 'only' | 'signal'>;

/** Reviews runs, with a line on standard error for each stage that has news. Gives whether each was finished. */
export async function review(scope: Scope, limitMs?: number): Promise<boolean[]> {
  let current: string | undefined;
  const onEvent = ({ runId, stage, message }: ReviewEvent): void => {
    if (runId !== current)
      note(
        runId === scope.runId
          ? 'After the verdict'
          : `After the verdict of ${parseRunId(runId)?.name}, left unfinished`,
      );
    current = runId;
    note(`  ${stageNames[stage]}: ${oneLine(message)}`);
  };
  const reviewed = await reviewRuns({ ...scope, limitMs, onEvent, projectDir: process.cwd(), env: process.env });
  return reviewed.map(({ isFinished }) => isFinished);
}

/** Leaves the review to a process of its own. Should that be killed, the next run completes the work. */
export function reviewDetached({ runId = '', only }: Scope): void {
  const args = [...process.execArgv, process.argv[1] ?? '', 'knowledge', 'review', ...(only ? [runId] : [])];
  const child = spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true });
  child.on('error', ({ message }) => note(`warning: the review is left to the next run: ${message}`)).unref();
  note('After the verdict: the review goes on in the background.');
}

export async function reviewNow(run: string | undefined): Promise<void> {
  const runId = run === undefined ? undefined : (await readRun(process.cwd(), run)).record.runId;
  const signal = interruptSignal();
  const finished = await review({ runId, only: runId !== undefined, signal }, longLimitMs);
  if (finished.length === 0) print('No run is waiting for its review.');
  if (finished.includes(false)) process.exitCode = signal.aborted ? exitCodes.interrupted : exitCodes.couldNotRun;
}
