import { setImmediate as nextTurn } from 'node:timers/promises';
import { pauseSignal, type Run, type Task } from './run.ts';
import { Halt, limitExceeded, Thrown } from './signals.ts';
import type { Value } from './values.ts';

function cancelled(reason: unknown): Halt {
  const message =
    reason instanceof Error && reason.name !== 'AbortError' ? reason.message : 'The program was cancelled';
  return new Halt('CANCELLED', message, { cause: reason });
}

export function haltIfAborted({ options: { signal } }: Run): void {
  if (signal?.aborted) throw cancelled(signal.reason);
}

/** A host that ignores the signal must not keep the run from ending. */
function untilAborted(work: Promise<void>, signal?: AbortSignal): Promise<void> {
  if (!signal) return work;
  return new Promise((resolve) => {
    const finish = (): void => {
      signal.removeEventListener('abort', finish);
      resolve();
    };
    signal.addEventListener('abort', finish);
    work.then(finish, finish);
    if (signal.aborted) finish();
  });
}

/** Runs a task to its end. Rejects with the `Thrown` that nothing caught, or with a `Halt`. */
export async function drive(run: Run, root: Task<Value>): Promise<Value> {
  const callers: Task<Value>[] = [];
  let task: Task<Value> | undefined = root;
  let result: Value;
  let thrown: Thrown | undefined;
  haltIfAborted(run);

  while (task) {
    let step: ReturnType<Task<Value>['next']>;
    try {
      step = thrown ? task.throw(thrown) : task.next(result);
      thrown = undefined;
    } catch (error) {
      // Node's own limits, on its stack for one, lie beyond ours. They end the run in the same way.
      if (error instanceof RangeError) throw limitExceeded('Size', error.message, 'Work on less at a time.');
      if (!(error instanceof Thrown)) throw error;
      thrown = error;
      task = callers.pop();
      if (run.spend(20)) await pause(run);
      continue;
    }

    if (step.done) {
      result = step.value;
      task = callers.pop();
    } else if (step.value === pauseSignal) await pause(run);
    else if (step.value instanceof Promise) {
      await untilAborted(step.value, run.options.signal);
      haltIfAborted(run);
    } else if (callers.push(task) > run.limits.callDepth) {
      const hint = 'Look for a function that calls itself without end.';
      throw limitExceeded('Call depth', `calls are nested more than ${run.limits.callDepth} deep`, hint);
    } else task = step.value;
  }
  if (thrown) throw thrown;
  return result;
}

async function pause(run: Run): Promise<void> {
  await nextTurn();
  haltIfAborted(run);
  run.startSlice();
}
