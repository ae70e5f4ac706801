import type { Json } from '../../../sdk/protocol.ts';
import { CallError, DocumentGone, NotYet } from '../call-error.ts';
import { ignoreFailure } from '../cdp/session.ts';
import { runSource, settle, unwrap } from '../evaluate.ts';
import { rethrowAsGone, type World } from '../frame.ts';
import { findFrame, type Scope } from '../locator.ts';
import type { Progress } from '../progress.ts';

/** Undefined while it does not hold. */
async function look(world: World, source: string, progress: Progress): Promise<Json | undefined> {
  const { session } = world;
  let result = await runSource(world, source, progress.signal, { timeout: progress.remainingMs + 1000 });
  const { objectId: promiseObjectId } = result;
  if (result.subtype === 'promise' && promiseObjectId) {
    const settled = await session.send('Runtime.awaitPromise', { promiseObjectId }, progress.signal);
    ignoreFailure(session.send('Runtime.releaseObject', { objectId: promiseObjectId }));
    result = unwrap(settled);
  }
  if (result.unserializableValue) return Number(result.unserializableValue.replace(/n$/, '')) ? true : undefined;
  if (!result.objectId) return result.value || undefined;
  // An object makes the condition hold also if JSON cannot express it.
  return (await settle(session, result, progress).catch(() => undefined))?.value ?? true;
}

/** Runs source in the page until its value is truthy, also across navigations. An exception only means "not yet". */
export function waitForCondition(scope: Scope, source: string): Promise<Json> {
  const { progress } = scope;
  return progress.retry(async () => {
    const { pageWorld } = await findFrame(scope);
    if (!pageWorld) throw new DocumentGone();
    const value = await look(pageWorld, source, progress)
      .catch(rethrowAsGone)
      .catch((error: unknown) => {
        if (!(error instanceof CallError && error.code === 'PAGE_EXCEPTION')) throw error;
        throw new NotYet('PAGE_EXCEPTION', `it still throws ${error.message}`, error.details);
      });
    if (value === undefined) throw new NotYet('STEP_TIMEOUT', 'it is still false');
    return value;
  });
}
