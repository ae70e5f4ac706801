// The entry point of a worker process. It runs one task at a time.
import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../built-file.ts';
import { isStackOverflow, tooComplex } from '../documents/errors.ts';
import { ApiError } from '../errors.ts';
import type { Refusal, Reply, Request, WatchdogSettings } from './messages.ts';
import { tasks } from './tasks.ts';

function toRefusal(error: unknown): Refusal {
  if (isStackOverflow(error)) return toRefusal(tooComplex('The parts of the document are nested too deeply.'));
  if (error instanceof ApiError) {
    const { code, message, hint, cause } = error;
    return { code, message, hint, cause: cause === undefined ? undefined : inspect(cause) };
  }
  return { code: 'INTERNAL', message: 'The conversion failed unexpectedly.', cause: inspect(error) };
}

async function perform({ task, input, limits }: Request): Promise<Reply> {
  try {
    const run = await tasks[task]();
    // `DocumentPool.run` has matched the input's type to the task.
    const output = await run(input as never, limits);
    return { output, residentBytes: process.memoryUsage.rss() };
  } catch (error) {
    return { refusal: toRefusal(error), residentBytes: process.memoryUsage.rss() };
  }
}

const workerData: WatchdogSettings = { parentPid: Number(process.argv[2]), maxMemoryBytes: Number(process.argv[3]) };
new Worker(builtFile('server/workers/watchdog.js'), { workerData }).unref();

process.on('message', async (request: Request) => process.send?.(await perform(request)));
