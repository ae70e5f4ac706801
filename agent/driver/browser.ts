import { readFile } from 'node:fs/promises';
import type {
  BaasClient,
  ConsoleMessage,
  Failure,
  MessageReply,
  NetworkRequest,
  Session,
  StorageState,
  TraceEntry,
} from '../../sdk/index.ts';
import { quote } from '../../sdk/index.ts';
import { StepEnd } from '../base/errors.ts';
import type { Secrets } from '../base/secrets.ts';
import { actionSource, checkSource, probeSource, type ReadyCheck, scoped } from '../code/assemble.ts';
import type { Commands } from '../code/commands.ts';
import { allHelpers } from '../code/helpers.ts';
import { statementsOf, stringsOf } from '../code/outline.ts';
import type { Site } from '../project/site.ts';
import type { Values } from '../tests/words/values.ts';
import { Activity } from './activity.ts';
import { type PageNode, parseSnapshot } from './snapshot.ts';

/** The page at one moment. */
export interface View {
  url: string;
  snapshot: string;
  page: PageNode;
  /** The text that became visible since the last action began. */
  appeared: string[];
  tabs: unknown[];
  /** A JPEG in base64. */
  screenshot?: string;
  /** What the last action downloaded. */
  download?: { name: string; bytes: Buffer; text: string };
}

export interface Message {
  program?: string;
  /** Starts the record of text that appears, and tries the checks before the program. */
  beginsAction?: boolean;
  checks?: ReadyCheck[];
}

export interface Outcome {
  /** `index` is that of the program's statement, or of the check. */
  failure?: Failure & { part: 'program' | 'check'; index: number };
  heldBefore: boolean[];
  /** The commands that acted on the page, with the one that failed to. */
  acts: TraceEntry[];
}

interface Observed {
  at?: ['program' | 'check', number];
  heldBefore: boolean[];
  values: Record<string, string>;
  snapshot: string;
  appeared: string[];
  tabs: unknown[];
  console: ConsoleMessage[];
  network: NetworkRequest[];
}

export interface BrowserContext {
  client: BaasClient;
  site: Site;
  commands: Commands;
  values: Values;
  secrets: Secrets;
  /** The paths of the files that tests may upload, by name. */
  files: ReadonlyMap<string, string>;
  commandTimeout: number;
  signal: AbortSignal;
}

const maxDownloadText = 100_000;

export const blankView: View = { url: 'about:blank', snapshot: '', page: parseSnapshot(''), appeared: [], tabs: [] };

/** A test's session. Every message ends with a look at the page, so the next step needs none to begin. */
export class Browser {
  view = blankView;
  readonly activity: Activity;
  readonly #session: Session;
  readonly #context: BrowserContext;
  #hasHelpers = false;
  /** What alert, confirm and prompt boxes have said since the last action began. */
  #alerts: string[] = [];
  readonly #typed = new Set<string>();

  constructor(session: Session, context: BrowserContext) {
    this.#session = session;
    this.#context = context;
    this.activity = new Activity(context.site);
  }

  get sessionID(): string {
    return this.#session.id;
  }

  /** Probes, acts, lets the page settle, checks and looks, all in one message unless something fails. */
  async run({ program = '', beginsAction = false, checks = [] }: Message): Promise<Outcome> {
    const { site, commands, commandTimeout, values } = this.#context;
    for (const { value, within } of stringsOf(program))
      if (within?.call === 'fill' && within.argument === 1) this.#typed.add(values.resolve(value));
    if (beginsAction) {
      this.view = { ...this.view, download: undefined };
      this.#alerts = [];
    }
    // A program cannot learn the name of a download, so checks of one follow in a message of their own.
    const checksWait = program !== '' && checks.some(({ code }) => code.includes('getDownload'));
    const statements = statementsOf(program).map(
      (statement, index) => `qa.at = ['program', ${index}]; ${actionSource(statement, site)}`,
    );
    const probes = checks.map((check) => `qaHolds(() => {\n${probeSource(check, site, commands)}\n})`);
    const source = [
      beginsAction ? `qaBegin(); qa.heldBefore = [${probes.join(', ')}];` : '',
      program && `${scoped(statements.join('\n'))}\nqa.at = undefined; qaSettle();`,
      // What flashes by while a page loads, such as "Your cart is empty", is not what the page shows.
      /^(navigate|reload)\(.*\);$/.test(program) ? 'watchText();' : '',
      program && `if (waitFileDownloadStarted(${checksWait ? commandTimeout : 0})) waitFileDownload('60s');`,
      ...(checksWait ? [] : checks).map(
        (check, index) => `qa.at = ['check', ${index}];\n${scoped(checkSource(check, site))}`,
      ),
    ];
    const outcome = await this.#perform(source.join('\n'), await this.#filesOf(program));
    // Nor can it read what an alert said, which may be what a check has missed.
    const missedAlert = program !== '' && outcome.failure?.part === 'check' && this.#alerts.length > 0;
    return (checksWait && !outcome.failure) || missedAlert
      ? { ...outcome, failure: (await this.run({ checks })).failure }
      : outcome;
  }

  /** Looks again, after waiting for `pauseMs` and then for the page to settle. */
  async look(pauseMs = 0): Promise<View> {
    await this.#perform(`sleep(${pauseMs}); waitForSettled('timeout:10s');`);
    return this.view;
  }

  /** Runs a program of the user's as it is. */
  async runOwn(program: string, values: Record<string, string>): Promise<Failure | undefined> {
    const { failure } = await this.#send(scoped(program), { values, strict: false, operationTimeout: '20s' });
    await this.look();
    return failure;
  }

  /** For each selector that matches exactly one element, the server's lasting locator: to read it by, or to act on it. */
  async locate(selectors: string[], use: 'read' | 'act'): Promise<(string | undefined)[]> {
    if (selectors.length === 0) return [];
    const [command, more] = use === 'read' ? ['getAttribute', "'id', "] : ['scrollIntoView', ''];
    const calls = selectors.map((selector) => `qaHolds(() => ${command}(${quote(selector)}, ${more}'timeout:0'));`);
    const { trace } = await this.#send(calls.join('\n'));
    return trace
      .filter((entry) => entry.command === command)
      .map(({ target, failed }) => (failed ? undefined : target));
  }

  /** The page's snapshot, cut by the server to what can be acted on if it is too long. */
  async snapshotWithin(maxChars: number): Promise<string> {
    if (this.view.snapshot.length <= maxChars) return this.view.snapshot;
    return String((await this.#send(`snapshot('maxChars:${Math.floor(maxChars)}', 'timeout:20s')`)).value ?? '');
  }

  async read(expression: string): Promise<unknown> {
    return (await this.#send(expression)).value;
  }

  async storageState(): Promise<StorageState> {
    return this.#session.call<StorageState>('getStorageState', [], { signal: this.#context.signal });
  }

  async #perform(source: string, values: Record<string, string> = {}): Promise<Outcome> {
    const observe = (): string => `qaObserve(${this.activity.settledUpTo});`;
    const reply = await this.#send(`qa.at = undefined;\n${source}\nqa.at = undefined;\n${observe()}`, { values });
    const seen = reply.failure ? await this.#send(`qaHolds(() => waitForSettled());\n${observe()}`) : reply;
    if (seen.failure) throw new StepEnd('broken', `The page could not be looked at: ${seen.failure.message}`);
    const { at, heldBefore, values: captured, console, network, ...shown } = seen.value as unknown as Observed;

    for (const [name, value] of Object.entries(captured))
      this.#context.values.current.set(name, this.#context.secrets.mask(value));
    this.activity.note({ console, network });
    const { downloadedFile, downloadedFileName: name = 'download' } = reply;
    const download = downloadedFile === undefined ? this.view.download : await this.#downloaded(name, downloadedFile);
    this.view = {
      ...shown,
      appeared: [...shown.appeared, ...this.#alerts],
      url: seen.url,
      page: parseSnapshot(shown.snapshot),
      screenshot: seen.screenshots?.page,
      download,
    };
    if (reply.failure && !at) throw endOutsideTheProgram(reply.failure);
    return {
      failure: reply.failure && at && { ...reply.failure, part: at[0], index: at[1] },
      heldBefore,
      acts: reply.trace.filter(
        ({ command }) => this.#context.commands.kindOf(command) === 'act' && command !== 'switchTab',
      ),
    };
  }

  async #send(
    source: string,
    options: { values?: Record<string, string>; strict?: boolean; operationTimeout?: string } = {},
  ): Promise<MessageReply> {
    const { values, secrets, commandTimeout, signal } = this.#context;
    const state = `qa.values = ${quote(Object.fromEntries(values.current))}; qa.alerts = ${quote(this.#alerts)}; qa.typed = ${quote([...this.#typed])}; qa.download = ${quote(source.includes('getDownload') ? describeDownload(this.view) : undefined)};`;
    const reply = await this.#session.tryRun([this.#hasHelpers ? '' : allHelpers, state, source].join('\n'), {
      strict: true,
      onError: 'stop',
      operationTimeout: commandTimeout,
      // The test's own time limit ends it sooner, through the signal.
      timeout: '1h',
      secrets: secrets.byName,
      signal,
      ...options,
    });
    this.#hasHelpers = true;
    this.#alerts.push(...(reply.log ?? []).flatMap((line) => /^Dialog \(\w+\) \w+: (.+)/s.exec(line)?.[1] ?? []));
    this.activity.note({ problems: reply.problems });
    return reply;
  }

  /** A PDF or an Office file gives its text through the server's converter, and any other binary file none. */
  async #downloaded(name: string, base64: string): Promise<View['download']> {
    const { client, signal } = this.#context;
    const bytes = Buffer.from(base64, 'base64');
    const start = bytes.subarray(0, maxDownloadText);
    if (!/\.(pdf|docx?|xlsx?|pptx?|od[tsp])$/i.test(name))
      return { name, bytes, text: start.includes(0) ? '' : start.toString() };
    const converted = await client
      .request<{ markdown: string }>('POST', '/api/convert', { body: { name, base64 }, signal })
      .catch(() => undefined);
    return { name, bytes, text: converted?.markdown.slice(0, maxDownloadText) ?? '' };
  }

  async #filesOf(program: string): Promise<Record<string, string>> {
    const files: Record<string, string> = {};
    for (const name of uploadsOf(program)) {
      const path = this.#context.files.get(name);
      if (!path) throw new StepEnd('test_broken', `There is no file "${name}" in qa/files.`);
      files[`file:${name}`] = await readFile(path, 'base64');
    }
    return files;
  }
}

/** For a failure in what we run around a step's program and checks. */
function endOutsideTheProgram({ command, code, message }: Failure): StepEnd {
  return command === 'waitFileDownload' && code === 'NAVIGATION_FAILED'
    ? new StepEnd('failed', `The app began a download that did not arrive: ${message.replace(/^.*?\): /, '')}.`)
    : new StepEnd('broken', `The browser did not follow: ${message}`);
}

export function uploadsOf(program: string): string[] {
  return stringsOf(program).flatMap(({ value, within }) =>
    within?.call === 'upload' && within.argument === 1 ? [value] : [],
  );
}

/** What `getDownload()` gives. */
export function describeDownload({ download }: View): { name: string; size: number; text: string } | undefined {
  return download && { name: download.name, size: download.bytes.length, text: download.text };
}
