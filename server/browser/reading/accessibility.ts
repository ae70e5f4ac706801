// Runs axe-core in our isolated world of each frame, where the page can neither see it nor break it.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Frame } from '../frame.ts';
import type { AuditRequest, Violation } from '../in-page/contract.ts';
import { findFrame, Locator, type Scope } from '../locator.ts';
import { within } from '../progress.ts';

/** A stuck frame, such as an advertisement, must not cost the audit of the page. Axe reports it as untested. */
const frameAnswerMs = 5000;

let axeSource: Promise<string> | undefined;

async function loadAxe(frame: Frame, signal: AbortSignal): Promise<void> {
  if (await frame.call(signal, 'hasAxe')) return;
  axeSource ??= readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  await frame.runScript(signal, await axeSource);
}

/** What axe found in a frame and then in those inside it, depth first. Null stands for one that did not answer. */
async function partialsOf(frame: Frame, request: AuditRequest, scope: Scope): Promise<(string | null)[]> {
  const { signal } = scope.progress;
  await loadAxe(frame, signal);
  const { partial, frames } = await frame.call(signal, 'auditFrame', request);
  const partials: (string | null)[] = [partial];
  for (const { owner, context } of frames) {
    const child = await frame.frameIn(signal, owner).catch(() => signal.throwIfAborted());
    const answers = child && (await within(frameAnswerMs, child.call(signal, 'title')).catch(() => undefined));
    if (child && answers !== undefined) {
      partials.push(...(await partialsOf(child, { rules: request.rules, context }, scope)));
    } else {
      partials.push(null);
      scope.context.journal.warnings.add('A frame did not answer, and was left out of the accessibility audit.');
    }
  }
  return partials;
}

export function findViolations(scope: Scope, request: AuditRequest): Promise<Violation[]> {
  const { progress } = scope;
  return progress.retry(async () => {
    const located = request.selector === undefined ? undefined : await new Locator(scope, request.selector).locate();
    const frame = located?.frame ?? (await findFrame(scope));
    progress.waitingFor('the page is still being audited');
    const partials = await partialsOf(frame, { ...request, selector: located?.query.selector }, scope);
    return frame.call(progress.signal, 'finishAudit', partials, request.rules);
  });
}
