// One run of the Playground, as a request. Running it and copying it as code both start from here, so they cannot differ.
import { BaasError, type JobStatus, type ProgramOutput, type RunOptions } from '../../sdk/index.ts';
import { type Api, randomId } from '../lib/api.ts';

export interface Inputs {
  secrets?: Record<string, string>;
  values?: Record<string, string>;
}

export interface Call extends Inputs {
  program: string;
  /** Without one, it runs in a fresh browser. */
  sessionID?: string;
}

export type Output = ProgramOutput & { error?: string | null; screenshot?: string };

const pollMs = 150;

/** What the SDK's `run` takes beside the program. */
export function optionsOf({ sessionID, secrets, values }: Call): RunOptions {
  // The limit is generous because the user can press Stop.
  return { timeout: '3m', ...(!sessionID && { width: 1280, height: 800 }), values, secrets };
}

/** `stop` cancels the program and resolves with its partial output, if it had started. `signal` discards the output. */
export function perform(api: Api, call: Call, stop: AbortSignal, signal: AbortSignal): Promise<Output | undefined> {
  return (call.sessionID ? inSession : asJob)(api, call, stop, signal);
}

/** Runs as a job, because a cancelled job keeps its trace and a cancelled `/api/process` request does not. */
async function asJob(api: Api, call: Call, stop: AbortSignal, signal: AbortSignal): Promise<Output | undefined> {
  const id = await api.queue(call.program, { ...optionsOf(call), returnScreenshot: true });
  let status: JobStatus;
  do {
    await new Promise((resolve) => setTimeout(resolve, pollMs));
    status = await (stop.aborted || signal.aborted ? api.cancelJob(id) : api.job(id));
  } while (status.state === 'queued' || status.state === 'running');
  signal.throwIfAborted();
  if ('error' in status) throw new BaasError(status.error.code, status.error.message, status.error);
  return 'result' in status ? status.result : undefined;
}

async function inSession(api: Api, call: Call, stop: AbortSignal, signal: AbortSignal): Promise<Output | undefined> {
  const ids = { sessionID: call.sessionID, requestID: randomId() };
  const hangUp = new AbortController();
  // A program that is still queued has no output, so closing its request is enough.
  const cancel = (): Promise<unknown> =>
    api.request<{ cancelled: boolean }>('POST', '/api/async/cancel', { body: ids }).then(
      ({ cancelled }) => cancelled || hangUp.abort(),
      () => hangUp.abort(),
    );
  stop.addEventListener('abort', cancel);
  const body = { ...ids, ...optionsOf(call), program: call.program };
  return api
    .request<Output>('POST', '/api/async/message', { body, signal: AbortSignal.any([signal, hangUp.signal]) })
    .catch((error) => (hangUp.signal.aborted ? undefined : Promise.reject(error)));
}
