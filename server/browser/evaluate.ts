import type { Protocol } from 'devtools-protocol';
import type { Json } from '../../sdk/protocol.ts';
import { messageOf } from '../errors.ts';
import type { CdpSession } from './cdp.ts';
import { ignoreFailure } from './cdp.ts';
import { rethrowAsGone } from './frame.ts';
import { describeException } from './journal.ts';
import { findFrame, type Scope } from './locator.ts';
import { withNavigation } from './navigation.ts';
import { DocumentGone, StepError } from './step-error.ts';

/**
 * Awaits a promise and copies the result by the rules of JSON. A window or a node is an empty object: scripts often
 * end in one by chance, and frameworks hang circular data on them. Pages replace `JSON`, so it is not used.
 */
const SETTLE = `async function () {
  'use strict';
  const open = new Set();
  const copy = (given) => {
    if (typeof given === 'bigint') return Number(given);
    if (typeof given === 'function' || typeof given === 'symbol') return undefined;
    if (typeof given !== 'object' || given === null) return given;
    if (given.window === given || (given.nodeType && typeof given.cloneNode === 'function')) return {};
    if (open.has(given)) throw new TypeError('its result is not JSON: it is circular');
    open.add(given);
    let json;
    if (Array.isArray(given)) json = [...given].map((item) => copy(item) ?? null);
    else if (typeof given.toJSON === 'function') json = copy(given.toJSON());
    else {
      json = Object.create(null);
      for (const key of Object.keys(given)) {
        const value = copy(given[key]);
        if (value !== undefined) json[key] = value;
      }
    }
    open.delete(given);
    return json;
  };
  return copy(await this);
}`;

function unwrap({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  const message = describeException(exceptionDetails).replace(/\n\s+at .*/g, '');
  const hint = message.includes('Illegal return')
    ? 'Leave out `return`: the last expression is the result.'
    : undefined;
  throw new StepError('PAGE_EXCEPTION', message, { hint });
}

/** As in the console, `{a: 1}` is an object and no block, if it can be read as one. */
async function asExpression(source: string, session: CdpSession, signal: AbortSignal): Promise<string> {
  if (!/^\{.*\}$/s.test(source.trim())) return source;
  const expression = `(${source})`;
  const parsed = await session.send(
    'Runtime.compileScript',
    { expression, sourceURL: '', persistScript: false },
    signal,
  );
  return parsed.exceptionDetails ? source : expression;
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
      expression: await asExpression(source, session, progress.signal),
      uniqueContextId,
      replMode: true,
      awaitPromise: true,
      userGesture: true,
      timeout,
    };
    let first = unwrap(await session.send('Runtime.evaluate', params, progress.signal));
    // A source that is nothing but a function, as other tools take, would otherwise do nothing and succeed.
    if (first.type === 'function' && first.description === source.trim().replace(/;$/, '')) {
      const call = { ...params, expression: `(${first.description})()` };
      first = unwrap(await session.send('Runtime.evaluate', call, progress.signal));
    }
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
