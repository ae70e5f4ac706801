// `--pause-on-failure`: a failed step waits in the console and at the terminal, until either answers.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { liveRun, oneLine, type QaOptions } from '../../agent/index.ts';
import { BaasClient } from '../../sdk/index.ts';
import type { Connection } from '../connection.ts';
import { startPrivateServer } from '../local-server.ts';
import { note } from '../terminal.ts';
import { qaMount } from './mount.ts';

/** Time for an open console page to fetch the result before the server stops. */
const lingerMs = 2_000;

export interface Debugger extends Connection {
  options: Pick<QaOptions, 'signal' | 'onEvent' | 'onFailure'>;
}

/** Starts a server of its own, since only the process that runs a test can hand it a step. */
export async function startDebugger(
  title: string,
  env: NodeJS.ProcessEnv,
  interrupt: AbortSignal,
  output: NodeJS.WriteStream,
): Promise<Debugger> {
  const run = await liveRun(title);
  const qa = qaMount(process.cwd(), env, run);
  const { url, apiKey, close } = await startPrivateServer(env, { mounts: [qa] });
  const signal = AbortSignal.any([interrupt, run.stop.signal]);
  let hasPaused = false;
  return {
    client: new BaasClient({ url, apiKey }),
    options: {
      signal,
      onEvent: (event) => run.emit(event),
      async onFailure(pause) {
        hasPaused = true;
        const answer = run.pause(pause, signal);
        const link = `${url}/console#key=${apiKey}/runs/${run.runId}`;
        output.write(`\nPaused at step ${pause.number}. See the page, and edit the step: ${link}\n`);
        const prompt = process.stdin.isTTY ? ask(pause.text, (step) => run.resume(step)) : undefined;
        return answer.finally(() => prompt?.close());
      },
    },
    async close() {
      run.emit({ type: 'runEnded' });
      if (hasPaused && !interrupt.aborted) await sleep(lingerMs);
      await qa.close();
      await close();
    },
  };
}

function ask(step: string, answer: (step: string | undefined) => void): { close(): void } {
  note('Or edit it here, and press Enter to try it. An empty line ends the test.');
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: '> ' });
  lines.once('line', answer).once('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  lines.prompt();
  lines.write(oneLine(step));
  return lines;
}
