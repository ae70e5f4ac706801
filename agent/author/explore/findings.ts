import { clip, unique, withoutDigits } from '../../base/text.ts';
import { isWrite, type PageEvents } from '../../driver/activity.ts';
import type { Site } from '../../project/site.ts';
import type { Finding } from './types.ts';

const maxFindings = 500;

/** Each problem once, with all the pages that have it. */
export class Findings {
  readonly #byText = new Map<string, Finding>();

  add(kind: Finding['kind'], text: string, page: string): void {
    const key = `${kind} ${kind === 'dead-link' ? text : withoutDigits(text)}`;
    const { pages = [], ...first } = this.#byText.get(key) ?? { kind, text: clip(text, 500) };
    if (pages.length > 0 || this.#byText.size < maxFindings)
      this.#byText.set(key, { ...first, pages: unique([...pages, page]) });
  }

  /** What follows a write that was held back is the explorer's doing, and no fault of the app. */
  addEvents({ pageErrors, network }: PageEvents, page: string, site: Site): void {
    if (network.some((request) => isWrite(request) && request.failure)) return;
    for (const error of pageErrors) this.add('error', error.split('\n')[0] ?? '', page);
    for (const { method, url, status, failure, type } of network) {
      // A page that is left cuts its requests short.
      const hasFailed = status >= 400 || (failure !== undefined && failure !== 'net::ERR_ABORTED');
      if (hasFailed && type !== 'document')
        this.add('failed-request', `${method} ${site.pathOf(url)}: ${status || failure}`, page);
    }
  }

  all(): Finding[] {
    return [...this.#byText.values()];
  }
}
