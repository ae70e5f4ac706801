import type { BrowserOptions, ProgramOutput, RunResult } from '../../sdk/protocol.ts';
import type { BrowserContext } from '../browser/index.ts';
import { abortable } from '../browser/progress.ts';
import { messageOf } from '../errors.ts';

export type Output = ProgramOutput & { error?: string };

const captureTimeoutMs = 10_000;
const leastCaptureMs = 500;

export function emptyOutput(url = ''): Output {
  return { url, outHtml: '', readabilityArticle: null, generationInfo: {}, trace: [], problems: [] };
}

/** Adds what the browser holds at the end. The output is kept even if the browser no longer answers. */
export async function finalResult(
  output: Output,
  context: BrowserContext | undefined,
  { returnScreenshot }: BrowserOptions,
  leftMs = captureTimeoutMs,
): Promise<RunResult> {
  const result: RunResult = { ...output, error: output.error ?? null, cookies: [] };
  if (!context || context.lost.aborted) return result;
  const late = new AbortController();
  const giveUp = (): void => late.abort(new Error('the page did not answer in time'));
  const timer = setTimeout(giveUp, Math.min(Math.max(leftMs, leastCaptureMs), captureTimeoutMs));
  const [cookies, screenshot] = await Promise.allSettled([
    abortable(context.cookies(), late.signal),
    returnScreenshot ? context.screenshot(late.signal) : undefined,
  ]);
  clearTimeout(timer);
  const note = (what: string, reason: unknown): void => {
    result.log = [...(result.log ?? []), `The final ${what} could not be taken: ${messageOf(reason)}`];
  };
  if (cookies.status === 'fulfilled') result.cookies = cookies.value;
  else note('cookies', cookies.reason);
  if (screenshot.status === 'fulfilled') result.screenshot = screenshot.value;
  else note('screenshot', screenshot.reason);
  return result;
}
