import querystring from 'node:querystring';
import type { ConsoleMessage, NetworkRequest, Problem } from '../../sdk/protocol.ts';
import { digitsOf } from '../base/text.ts';
import type { Site } from '../project/site.ts';

export interface PageEvents {
  console: ConsoleMessage[];
  network: NetworkRequest[];
  pageErrors: string[];
}

export function isWrite({ method }: Pick<NetworkRequest, 'method'>): boolean {
  return !['GET', 'HEAD', 'OPTIONS'].includes(method);
}

export function endpointOf({ method, url }: NetworkRequest): string {
  return `${method} ${url.split('#')[0]?.split('?')[0]}`;
}

/** The path of an address, with `*` for each segment that has a digit or is a value of the test. */
export function pathPatternOf(url: string, isValue: (segment: string) => boolean): string {
  const isData = (segment: string): boolean => digitsOf(segment).length > 0 || isValue(segment);
  const segments = (URL.parse(url)?.pathname ?? '').split('/');
  return segments.map((segment) => (isData(querystring.unescape(segment)) ? '*' : segment)).join('/');
}

/** What the page has logged and requested, step by step. */
export class Activity {
  /** Since the step began. */
  current: PageEvents = { console: [], network: [], pageErrors: [] };
  /** The endpoints that earlier steps saw requests to. */
  readonly earlier = new Set<string>();
  /** The endpoints that the page was seen to call by itself. */
  readonly polled = new Set<string>();
  /** The endpoints that answered earlier steps with a 5xx, and the first lines of their page errors. */
  readonly faults = new Set<string>();
  readonly #site: Site;
  /** Requests that had no answer yet when last seen. */
  readonly #open = new Set<number>();
  #opening: NetworkRequest[] = [];
  #lastSequence = 0;
  #lastConsole: string[] = [];

  constructor(site: Site) {
    this.#site = site;
  }

  /** No request up to this one can still change. */
  get settledUpTo(): number {
    return Math.min(this.#lastSequence, ...[...this.#open].map((sequence) => sequence - 1));
  }

  get writes(): number {
    return this.current.network.filter((request) => isWrite(request) && this.#site.owns(request.url)).length;
  }

  note({
    console,
    network = [],
    problems = [],
  }: {
    console?: ConsoleMessage[];
    network?: NetworkRequest[];
    problems?: Problem[];
  }): void {
    for (const problem of problems) if (problem.kind === 'pageError') this.current.pageErrors.push(problem.text);
    for (const request of network) this.#noteRequest(request);
    if (console) this.#noteConsole(console);
  }

  /** Sets aside the activity from before a test, such as its login. */
  endOpening(): void {
    this.#opening.push(...this.endStep().network);
  }

  takeOpening(): NetworkRequest[] {
    return this.#opening.splice(0);
  }

  endStep(): PageEvents {
    const ended = this.current;
    for (const request of ended.network) this.earlier.add(endpointOf(request));
    for (const request of ended.network) if (request.status >= 500) this.faults.add(endpointOf(request));
    for (const text of ended.pageErrors) this.faults.add(text.split('\n')[0] ?? text);
    this.current = { console: [], network: [], pageErrors: [] };
    return ended;
  }

  #noteRequest(request: NetworkRequest): void {
    const isOpen = request.status === 0 && !request.failure;
    // A late answer belongs to the step in which it arrives, so that a slow 500 is not missed.
    if (request.sequence <= this.#lastSequence && (isOpen || !this.#open.has(request.sequence))) return;
    this.#lastSequence = Math.max(this.#lastSequence, request.sequence);
    if (isOpen) this.#open.add(request.sequence);
    else this.#open.delete(request.sequence);
    this.current.network = [...this.current.network.filter(({ sequence }) => sequence !== request.sequence), request];
  }

  /** The server's list is bounded, so what is new is what follows its overlap with the last one. */
  #noteConsole(messages: ConsoleMessage[]): void {
    const lines = messages.map(({ level, text }) => `${level} ${text}`);
    let known = this.#lastConsole;
    while (known.some((line, index) => line !== lines[index])) known = known.slice(1);
    this.current.console.push(...messages.slice(known.length));
    this.#lastConsole = lines;
  }
}
