import type { Protocol } from 'devtools-protocol';
import type { Json } from '../../sdk/protocol.ts';
import { messageOf } from '../../util/errors.ts';
import { CallError, DocumentGone } from './call-error.ts';
import type { CdpSession } from './cdp/session.ts';
import { ignoreFailure } from './cdp/session.ts';
import { rethrowAsGone, type World } from './frame.ts';
import { describeException } from './journal.ts';
import { findFrame, type Scope } from './locator.ts';
import { withNavigation } from './navigation.ts';
import type { Progress } from './progress.ts';

/**
 * Awaits a promise and copies the result by the rules of JSON. A window or a node is an empty object: scripts often
 * end in one by chance, and frameworks hang circular data on them. Pages replace `JSON`, so it is not used.
 */
const settleSource = `async function () {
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

export function unwrap({ result, exceptionDetails }: Protocol.Runtime.EvaluateResponse): Protocol.Runtime.RemoteObject {
  if (!exceptionDetails) return result;
  const message = describeException(exceptionDetails).replace(/\n\s+at .*/g, '');
  const hint = message.includes('Illegal return')
    ? 'Leave out `return`: the last expression is the result.'
    : undefined;
  throw new CallError('PAGE_EXCEPTION', message, { hint });
}

/** Undefined for a script that parses. Nothing runs. */
export async function syntaxErrorIn(
  expression: string,
  session: CdpSession,
  signal: AbortSignal,
): Promise<string | undefined> {
  const params = { expression, sourceURL: '', persistScript: false };
  const { exceptionDetails } = await session.send('Runtime.compileScript', params, signal);
  return exceptionDetails && describeException(exceptionDetails);
}

/** As in the console, `{a: 1}` is an object and no block, if it can be read as one. */
async function asExpression(source: string, session: CdpSession, signal: AbortSignal): Promise<string> {
  if (!/^\{.*\}$/s.test(source.trim())) return source;
  return (await syntaxErrorIn(`(${source})`, session, signal)) ? source : `(${source})`;
}

/** Gives the value as the page holds it. */
export async function runSource(
  { session, uniqueId: uniqueContextId }: World,
  source: string,
  signal: AbortSignal,
  { timeout, userGesture }: { timeout: number; userGesture?: boolean },
): Promise<Protocol.Runtime.RemoteObject> {
  const params = {
    expression: await asExpression(source, session, signal),
    uniqueContextId,
    replMode: true,
    awaitPromise: true,
    userGesture,
    // This stops a busy loop, which would otherwise freeze the page for good.
    timeout,
  };
  const first = unwrap(await session.send('Runtime.evaluate', params, signal));
  // A source that is nothing but a function, as other tools take, would otherwise do nothing and succeed.
  if (first.type !== 'function' || first.description !== source.trim().replace(/;$/, '')) return first;
  return unwrap(await session.send('Runtime.evaluate', { ...params, expression: `(${first.description})()` }, signal));
}

/** Gives a value of the page as JSON, and lets go of it. */
export async function settle(
  session: CdpSession,
  held: Protocol.Runtime.RemoteObject,
  { signal }: Progress,
): Promise<Protocol.Runtime.RemoteObject> {
  const { objectId } = held;
  if (!objectId) return held;
  try {
    const call = { objectId, functionDeclaration: settleSource, awaitPromise: true, returnByValue: true };
    return unwrap(await session.send('Runtime.callFunctionOn', call, signal));
  } finally {
    ignoreFailure(session.send('Runtime.releaseObject', { objectId }));
  }
}

/** Runs source in the page's own world, as the DevTools console does. It is never run twice. */
export async function evaluate(scope: Scope, source: string): Promise<Json | undefined> {
  const { progress } = scope;
  const { frame, world } = await progress.retry(async () => {
    const found = await findFrame(scope);
    if (!found.pageWorld) throw new DocumentGone();
    return { frame: found, world: found.pageWorld };
  });
  const run = async (): Promise<Protocol.Runtime.RemoteObject> =>
    settle(
      world.session,
      await runSource(world, source, progress.signal, { timeout: progress.remainingMs || 1000, userGesture: true }),
      progress,
    );

  let result: Protocol.Runtime.RemoteObject | undefined;
  await withNavigation(frame, progress, async () => {
    result = await progress
      .until('the script has not finished', run())
      .catch(rethrowAsGone)
      .catch((error: unknown) => {
        if (error instanceof DocumentGone)
          throw new CallError('PAGE_EXCEPTION', 'the page navigated before the script had finished');
        if (error instanceof CallError || progress.signal.aborted) throw error;
        if (progress.remainingMs < 50)
          throw new CallError('STEP_TIMEOUT', 'the script was stopped (context deadline exceeded)', { timedOut: true });
        throw new CallError('PAGE_EXCEPTION', `its result is not JSON: ${messageOf(error)}`);
      });
  });
  const special = result?.unserializableValue;
  return special === undefined ? result?.value : Number(special.replace(/n$/, ''));
}
