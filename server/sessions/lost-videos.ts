import { Progress } from '../browser/progress.ts';
import { encodeWebm, type Footage, maxEncodingMs } from '../browser/video/webm.ts';
import { type MemoryBudget, type Reservation, weigh } from '../memory-budget.ts';
import { emptyOutput, type Output } from './result.ts';
import type { Runs } from './runs.ts';

const keptMs = 300_000;

/** The videos of sessions whose page or browser was lost, which are those most worth seeing. */
export class LostVideos {
  readonly #budget: MemoryBudget;
  readonly #kept = new Map<string, { tenant: string; footage: Footage; memory: Reservation; expiry: NodeJS.Timeout }>();

  constructor(budget: MemoryBudget) {
    this.#budget = budget;
  }

  keep(key: string, tenant: string, footage: Footage): void {
    const memory = this.#budget.reserve(tenant);
    if (!memory.resize(weigh(footage))) return;
    this.#kept.set(key, { tenant, footage, memory, expiry: setTimeout(() => this.forget(key), keptMs).unref() });
  }

  forget(key: string): void {
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    clearTimeout(kept?.expiry);
    kept?.memory.release();
  }

  /** Answers a program that is only a call of `saveVideo`, if that session left a video. */
  async answer(key: string, program: string, runs: Runs, signal: AbortSignal): Promise<Output | undefined> {
    const kept = this.#kept.get(key);
    if (!kept || !/^saveVideo\([^()]*\);?$/.test(program.trim())) return undefined;
    const video = await runs.withBrowser({ tenant: kept.tenant, browser: {} }, signal, async (context) => {
      using progress = new Progress(maxEncodingMs, signal);
      return await encodeWebm(context, kept.footage, progress);
    });
    return { ...emptyOutput(), downloadedFile: video.toString('base64'), downloadedFileName: 'video.webm' };
  }
}
