import type { BrowserOptions, ProgramOutput, RunResult } from '../../sdk/protocol.ts';
import { abortable } from '../../util/abortable.ts';
import { messageOf } from '../../util/errors.ts';
import type { BrowserContext } from '../browser/index.ts';
import { Progress } from '../browser/progress.ts';
import { writeHar } from '../browser/requests/har.ts';
import type { Video } from '../browser/video/video.ts';
import { encodeWebm, maxEncodingMs } from '../browser/video/webm.ts';

export type Output = ProgramOutput & { error?: string };

interface Ending {
  signal: AbortSignal;
  leftMs?: number;
  /** Gives another context, to encode the video of one that is lost. */
  openSpare?(): Promise<BrowserContext>;
}

const captureTimeoutMs = 10_000;
const leastCaptureMs = 500;

export function emptyOutput(url = ''): Output {
  return { url, outHtml: '', readabilityArticle: null, generationInfo: {}, trace: [], problems: [] };
}

/** Adds what the browser holds at the end. The output is kept even if the browser no longer answers. */
export async function finalResult(
  output: Output,
  context: BrowserContext | undefined,
  options: BrowserOptions,
  ending: Ending,
): Promise<RunResult> {
  const result = await withCaptures(output, context, options, ending.leftMs);
  return context?.video || context?.networkLog ? withRecordings(result, context, ending) : result;
}

/** The final captures matter most after a program has run out of time, so they have a time limit of their own. */
async function withRecordings(
  result: RunResult,
  context: BrowserContext,
  { signal, openSpare }: Ending,
): Promise<RunResult> {
  const { video, networkLog, journal, lost, secrets } = context;
  using progress = new Progress(maxEncodingMs, signal);
  const inBase64 = async (what: string, save: () => Promise<Buffer>): Promise<string | undefined> => {
    try {
      return (await save()).toString('base64');
    } catch (error) {
      journal.warnings.add(`The ${what} could not be made: ${messageOf(lost.aborted ? lost.reason : error)}.`);
      return undefined;
    }
  };
  const saveVideo = (recording: Video): Promise<Buffer> =>
    recording.save(progress).catch(async (error) => {
      if (!lost.aborted || !openSpare) throw error;
      return encodeWebm(await openSpare(), recording.footage, progress);
    });
  const recordings = {
    har: networkLog && (await inBase64('HAR', () => writeHar(context, networkLog))),
    video: video && (await inBase64('video', () => saveVideo(video))),
  };
  const added = journal.warnings.take().map((warning) => secrets?.mask(warning) ?? warning);
  const warnings = [...new Set([...(result.warnings ?? []), ...added])];
  return { ...result, ...recordings, warnings: warnings.length > 0 ? warnings : undefined };
}

async function withCaptures(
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
