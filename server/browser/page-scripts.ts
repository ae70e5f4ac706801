// Scripts that run in the page's own world, in every document, before its own.
import { readFileSync } from 'node:fs';
import { builtFile } from '../built-file.ts';
import { CallError } from './call-error.ts';
import { type CdpSession, ignoreFailure } from './cdp/session.ts';
import type { ClockSetting } from './in-page/contract.ts';
import { within } from './progress.ts';
import type { Targets } from './targets.ts';

/** A stuck frame must not hold up the others. */
const frameAnswerMs = 1500;
const maxScripts = 100;
const maxScriptChars = 8_000_000;

type OwnScript = 'clock' | 'helpers' | 'canvases';

const bundles = new Map<string, string>();

/** One of ours, which the build makes from the file of that name in `in-page/`. */
export function bundle(name: 'page-world' | 'page-clock' | 'page-helpers' | 'page-canvases'): string {
  const source = bundles.get(name) ?? readFileSync(builtFile(`${name}.js`), 'utf8');
  bundles.set(name, source);
  return source;
}

export class PageScripts {
  readonly #given: string[] = [];
  /** Ours also run in the documents that are there already, and do no harm by running twice. */
  readonly #own = new Map<OwnScript, string>([['helpers', bundle('page-helpers')]]);
  readonly #installed = new WeakMap<CdpSession, Map<string, Promise<{ identifier: string }>>>();
  readonly #targets: Targets;

  constructor(targets: Targets) {
    this.#targets = targets;
  }

  get bytes(): number {
    return 2 * this.#given.reduce((sum, { length }) => sum + length, 0);
  }

  applyToPage(session: CdpSession): Promise<unknown> {
    return Promise.all([
      ...[...this.#own].map(([name, source]) => this.#install(session, name, source)),
      ...this.#given.map((source) => session.send('Page.addScriptToEvaluateOnNewDocument', { source })),
    ]);
  }

  async applyToWorker(session: CdpSession): Promise<void> {
    const expression = this.#own.get('clock');
    if (expression) await session.send('Runtime.evaluate', { expression });
  }

  add(source: string): Promise<void> {
    if (this.#given.length >= maxScripts || this.bytes / 2 + source.length > maxScriptChars) {
      const limit = `${maxScripts} init scripts, of ${maxScriptChars.toLocaleString('en')} characters in all`;
      throw new CallError('LIMIT_EXCEEDED', `a session may have ${limit}`);
    }
    this.#given.push(source);
    return this.#targets.forEachPage((session) => session.send('Page.addScriptToEvaluateOnNewDocument', { source }));
  }

  async setClock(setting: ClockSetting): Promise<void> {
    await Promise.all([
      this.#setOwn('clock', `((setting) => {${bundle('page-clock')}})(${JSON.stringify(setting)})`),
      this.#targets.forEachWorker((session) => this.applyToWorker(session)),
    ]);
  }

  /** From now on, pages keep track of what their canvases show. */
  async watchCanvases(): Promise<void> {
    if (this.#own.has('canvases')) return;
    await within(frameAnswerMs, ignoreFailure(this.#setOwn('canvases', bundle('page-canvases'))));
  }

  #setOwn(name: OwnScript, source: string): Promise<void> {
    this.#own.set(name, source);
    return this.#targets.forEachPage((session) => this.#install(session, name, source));
  }

  async #install(session: CdpSession, name: string, source: string): Promise<void> {
    const scripts = this.#installed.get(session) ?? new Map<string, Promise<{ identifier: string }>>();
    const previous = scripts.get(name);
    const added = session.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true });
    this.#installed.set(session, scripts.set(name, added));
    await added;
    if (previous) await session.send('Page.removeScriptToEvaluateOnNewDocument', await previous);
  }
}
