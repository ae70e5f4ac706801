import type { Protocol } from 'devtools-protocol';
import type { Json } from '../../sdk/protocol.ts';
import { messageOf } from '../errors.ts';
import { ignoreFailure } from './cdp.ts';
import { rethrowAsGone } from './frame.ts';
import { describeException } from './journal.ts';
import { findFrame, type Scope } from './locator.ts';
import { withNavigation } from './navigation.ts';
import { DocumentGone, StepError } from './step-error.ts';

/** Awaits a promise, and lets a date or a rectangle say how it turns into JSON. */
const SETTLE =
  'async function () { const value = await this; return typeof value?.toJSON === "function" ? value.toJSON() : value }';

function unwrap({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  const message = describeException(exceptionDetails).replace(/\n\s+at .*/g, '');
  const hint = message.includes('Illegal return')
    ? 'Leave out `return`: the last expression is the result.'
    : undefined;
  throw new StepError('PAGE_EXCEPTION', message, { hint });
}

/** Runs source in the page's own world, as the DevTools console does. It is never run twice. */
export async function evaluate(scope: Scope, source: string): Promise<Json | undefined> {
  const { progress } = scope;
  const { frame, world } = await progress.retry(async () => {
    const found = await findFrame(scope);
    if (!found.pageWorld) throw new DocumentGone();
    return { frame: found, world: found.pageWorld };
  });
  const { session, uniqueId: uniqueContextId } = world;
  const run = async (): Promise<Protocol.Runtime.RemoteObject> => {
    // `timeout` stops a busy loop, which would otherwise freeze the page for good.
    const timeout = progress.remainingMs || 1000;
    const params = {
      expression: source,
      uniqueContextId,
      replMode: true,
      awaitPromise: true,
      userGesture: true,
      timeout,
    };
    const first = unwrap(await session.send('Runtime.evaluate', params, progress.signal));
    const { objectId } = first;
    if (!objectId) return first;
    try {
      const settle = { objectId, functionDeclaration: SETTLE, awaitPromise: true, returnByValue: true };
      return unwrap(await session.send('Runtime.callFunctionOn', settle, progress.signal));
    } finally {
      ignoreFailure(session.send('Runtime.releaseObject', { objectId }));
    }
  };

  let result: Protocol.Runtime.RemoteObject | undefined;
  await withNavigation(frame, progress, async () => {
    result = await progress
      .until('the script has not finished', run())
      .catch(rethrowAsGone)
      .catch((error: unknown) => {
        if (error instanceof DocumentGone)
          throw new StepError('PAGE_EXCEPTION', 'the page navigated before the script had finished');
        if (error instanceof StepError || progress.signal.aborted) throw error;
        if (progress.remainingMs < 50)
          throw new StepError('STEP_TIMEOUT', 'the script was stopped (context deadline exceeded)', { timedOut: true });
        throw new StepError('PAGE_EXCEPTION', `its result is not JSON: ${messageOf(error)}`);
      });
  });
  const special = result?.unserializableValue;
  return special === undefined ? result?.value : Number(special.replace(/n$/, ''));
}
