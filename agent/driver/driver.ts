import { readFile } from 'node:fs/promises';
import type { Failure, MessageOptions, MessageReply, Session, StorageState, TraceEntry } from '../../sdk/index.ts';
import { StepFailure } from '../base/failure.ts';
import {
  actionSources,
  type Check,
  checkSource,
  copyBefore,
  probeSource,
  readableSource,
  scoped,
} from '../code/assemble.ts';
import type { Commands } from '../code/commands.ts';
import { allHelpers } from '../code/helpers.ts';
import { callSource, dataSource, outline, statementsOf, stringLiteral } from '../code/outline.ts';
import { compile, type Dialect } from '../code/placeholders.ts';
import type { Observation } from '../code/prelude.ts';
import type { Site } from '../project/site.ts';
import type { Values } from '../tests/words/values.ts';
import { Activity } from './activity.ts';
import type { Server } from './server.ts';
import { descendants, fieldRoles, nodeByRef, nodeOf, type PageNode, parseSnapshot } from './snapshot.ts';
import { blankView, describeDownload, type View } from './view.ts';

/** What differs between the tests that share a browser. */
export interface DriverSettings {
  values: Values;
  commandTimeout: number;
  /** Has the server keep a copy of the page before each action, for checks to be tried on or to compare with. */
  keepsCopies: boolean;
  watchesEffects: boolean;
  /** The selectors of the regions whose changes do not count. */
  regions: string[];
  signal: AbortSignal;
}

/** A command that acted on the page, as the server's trace has it. */
export interface Act {
  command: string;
  /** The server's stable locator of the element. */
  locator?: string;
  /** The element as it was beforehand, if a snapshot had shown it. */
  node?: PageNode;
}

/** `index` is that of the program's statement, or of the check. */
export type Stop = Failure & { part: 'program' | 'check'; index: number };

export interface Outcome {
  failure?: Stop;
  /** For each check, if the message began an action. */
  heldBefore: boolean[];
  acts: Act[];
  /** The sequence numbers between which lie the requests that its clicks and keys caused. */
  window?: [number, number];
}

export interface Match {
  node: PageNode;
  /** It holds all that the page shows. */
  isRoot: boolean;
}

interface FoundElement {
  ref?: string;
  role: string;
  name: string;
  text: string;
  isRoot: boolean;
}

/** A test's browser. Every message that acts ends with a look at the page, so the next step needs none to begin. */
export class Driver implements Dialect {
  view = blankView;
  settings: DriverSettings;
  readonly server: Server;
  readonly site: Site;
  readonly activity: Activity;
  readonly #session: Session;
  readonly #typed = new Set<string>();
  #hasHelpers = false;
  #alerts: string[] = [];

  constructor(server: Server, session: Session, site: Site, settings: DriverSettings) {
    this.server = server;
    this.site = site;
    this.settings = settings;
    this.activity = new Activity(site);
    this.#session = session;
  }

  get sessionId(): string {
    return this.#session.id;
  }

  get commands(): Commands {
    return this.server.commands;
  }

  /**
   * Acts, lets the page settle, checks and looks, all in one message unless something fails. Beginning an action
   * starts the record of text that appears, and tries the checks before the program.
   */
  async run({ program = '', checks = [] as Check[], beginsAction = false }): Promise<Outcome> {
    const { commandTimeout, values, keepsCopies } = this.settings;
    for (const input of this.commands.inputsIn(program)) this.#typed.add(values.resolve(input));
    if (beginsAction) {
      this.view = { ...this.view, download: undefined };
      this.#alerts = [];
    }
    // A program cannot learn the name of a download, so checks of one follow in a message of their own.
    const checksWait = program !== '' && checks.some(({ code }) => outline(code).names.has('getDownload'));
    const { calls } = outline(program);
    const mayLeaveField =
      calls.some(({ name }) => this.commands.has(name, 'types')) ||
      descendants(this.view.page).some(({ role, states }) => states.focused && fieldRoles.has(role));
    const sources = actionSources(program, this, { mayLeaveField });
    const statements = statementsOf(program).map(
      (statement, index) =>
        `qa.at = ['program', ${index}]; ${this.commands.triggers(statement) ? 'qa.window ??= [qaLastRequest()]; ' : ''}${sources[index]}`,
    );
    const onlyLoads = calls.length > 0 && calls.every(({ name }) => this.commands.has(name, 'navigates'));
    const source = [
      beginsAction && keepsCopies && callSource('copyPage', copyBefore, 'timeout:60s'),
      beginsAction && `qaBegin(); qa.heldBefore = [${checks.map((check) => probeSource(check, this)).join(', ')}];`,
      program && `${scoped(statements.join('\n'))}\nqa.at = undefined; qaSettle('screenshot:page');`,
      // What flashes by while a page loads, such as "Your cart is empty", is not what the page shows.
      onlyLoads && 'watchText();',
      program && `if (waitFileDownloadStarted(${checksWait ? commandTimeout : 0})) waitFileDownload('60s');`,
      ...(checksWait ? [] : checks).map(
        (check, index) =>
          `qa.at = ['check', ${index}];\n${scoped(checkSource(check, this) + readableSource(check, this))}`,
      ),
    ];
    const outcome = await this.#perform(source.filter(Boolean).join('\n'), await this.#filesOf(program));
    // What an alert said comes only with the reply, so a check in the same message may have missed it.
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

  /** Runs a program of the user's as it is, with the test's values. */
  runOwn(program: string, options: MessageOptions = {}): Promise<MessageReply> {
    const values = { ...this.settings.values.all(), url: this.site.base };
    return this.#send(program, { values, strict: false, operationTimeout: undefined, ...options });
  }

  /** The visible matches of each selector, just now. One that is malformed has none. */
  async find(selectors: string[]): Promise<Match[][]> {
    const calls = selectors.map(
      (selector) => `qaTry(() => getElements(${compile(stringLiteral(selector), this)})) ?? []`,
    );
    const found = calls.length > 0 ? await this.read<FoundElement[][]>(`[${calls.join(', ')}]`) : [];
    return found.map((elements) =>
      elements.map(({ ref, role, name, text, isRoot }) => ({
        node: nodeByRef(this.view.page, ref) ?? nodeOf(role || 'text', name || text),
        isRoot,
      })),
    );
  }

  /**
   * For each selector that matches exactly one element, its ref and the server's stable locator: to read it by, or to
   * act on it.
   */
  async locate(selectors: string[], use: 'read' | 'act'): Promise<Pick<TraceEntry, 'target' | 'ref'>[]> {
    if (selectors.length === 0) return [];
    const [command, ...more] = use === 'read' ? (['getAttribute', 'id'] as const) : (['scrollIntoView'] as const);
    const calls = selectors.map((one) => `qaHolds(() => { ${callSource(command, one, ...more, 'timeout:0')} });`);
    const { trace } = await this.#send(calls.join('\n'));
    return trace
      .filter((entry) => entry.command === command)
      .map(({ target, ref, failed }) => (failed || !target ? {} : { target, ref }));
  }

  /** The page's snapshot, cut by the server to what can be acted on if it is too long. */
  async snapshotWithin(maxChars: number): Promise<string> {
    if (this.view.snapshot.length <= maxChars) return this.view.snapshot;
    return this.read(`snapshot('maxChars:${Math.floor(maxChars)}', 'urls:false', 'timeout:20s')`);
  }

  /** The value of an expression of our own. */
  async read<Value>(expression: string): Promise<Value> {
    const { value, failure } = await this.#send(expression);
    if (failure) throw new StepFailure('BROWSER_FAILED', `The page could not be read: ${failure.message}`);
    return value as Value;
  }

  /** The first fault that the server finds in code without running it. */
  async diagnose(code: string): Promise<string | undefined> {
    const options = { sessionID: this.#session.id, signal: this.settings.signal };
    const problem = await this.server.diagnose(`((before) => {\n${code}\n})`, options);
    return problem && [problem.message, problem.hint].filter(Boolean).join(' ');
  }

  storageState(): Promise<StorageState> {
    return this.#session.call<StorageState>('getStorageState', [], { signal: this.settings.signal });
  }

  /** All that the browser has shown, as WebM. */
  video(signal: AbortSignal): Promise<Uint8Array> {
    return this.#session.saveVideo({ timeout: '2m', signal });
  }

  async close(): Promise<void> {
    // A session that cannot be reached ends by itself.
    await this.#session.close({ signal: AbortSignal.timeout(5_000) }).catch(() => undefined);
  }

  async #perform(source: string, files: Record<string, string> = {}): Promise<Outcome> {
    const { values, signal } = this.settings;
    const earlier = this.view;
    const observe = (): string => `qaObserve(${this.activity.settledUpTo});`;
    const reply = await this.#send(
      `qa.at = qa.window = qa.pictured = undefined;\n${source}\nqa.at = undefined;\n${observe()}`,
      {
        values: files,
      },
    );
    const seen = reply.failure
      ? await this.#send(`qa.pictured = undefined; qaHolds(() => waitForSettled());\n${observe()}`)
      : reply;
    if (seen.failure) throw new StepFailure('BROWSER_FAILED', `The page could not be read: ${seen.failure.message}`);
    const {
      at,
      heldBefore,
      values: captured,
      window,
      console,
      network,
      ...shown
    } = seen.value as unknown as Observation;
    for (const [name, value] of Object.entries(captured)) values.capture(name, value);
    this.activity.note({ console, network });
    const { downloadedFile, downloadedFileName: name = 'download' } = reply;
    const bytes = downloadedFile === undefined ? undefined : Buffer.from(downloadedFile, 'base64');
    this.view = {
      ...blankView,
      ...shown,
      appeared: [...shown.appeared, ...this.#alerts],
      url: seen.url,
      takenAt: Date.now(),
      page: parseSnapshot(shown.snapshot),
      screenshot: seen.screenshots?.page,
      download: bytes ? { name, bytes, text: await this.server.textOf(name, bytes, signal) } : earlier.download,
    };
    if (reply.failure && !at) throw failureOutsideTheProgram(reply.failure);
    const isAct = (command: string): boolean =>
      this.commands.isAction(command) && !this.commands.has(command, 'switchesTab');
    return {
      failure: reply.failure && at && { ...reply.failure, part: at[0], index: at[1] },
      heldBefore,
      window: window?.[1] === undefined ? undefined : [window[0], window[1]],
      acts: reply.trace
        .filter(({ command, failed }) => isAct(command) && !failed)
        .map(({ command, target, ref }) => ({ command, locator: target, node: nodeByRef(earlier.page, ref) })),
    };
  }

  async #send(source: string, options: MessageOptions = {}): Promise<MessageReply> {
    const { values, commandTimeout, signal, watchesEffects, regions } = this.settings;
    const state = {
      watchesEffects,
      regions,
      values: Object.fromEntries(values.current),
      alerts: this.#alerts,
      typed: [...this.#typed],
      download: (source.includes('getDownload') && describeDownload(this.view)) || null,
    };
    // A program of the user's stays on its first line, so that errors name its own lines.
    const prelude = options.strict === false ? '' : this.#prelude(state);
    const reply = await this.#session.tryRun(prelude + source, {
      strict: true,
      onError: 'stop',
      operationTimeout: commandTimeout,
      // The test's own time limit ends it sooner, through the signal.
      timeout: '1h',
      secrets: values.secrets.byName,
      signal,
      ...options,
    });
    this.#alerts.push(...(reply.dialogs ?? []).map(({ message }) => message));
    this.activity.note({ problems: reply.problems });
    return reply;
  }

  #prelude(state: object): string {
    const once = this.#hasHelpers ? '' : `${allHelpers()}\nwatchText();\n`;
    this.#hasHelpers = true;
    return `${once}Object.assign(qa, ${dataSource(state)});\n`;
  }

  async #filesOf(program: string): Promise<Record<string, string>> {
    const files: Record<string, string> = {};
    for (const { value: name, role } of this.commands.stringsIn(program)) {
      if (role !== 'file') continue;
      const path = this.server.files.get(name);
      if (!path) throw new StepFailure('FILE_MISSING', `There is no file "${name}" in qa/files.`);
      files[`file:${name}`] = await readFile(path, 'base64');
    }
    return files;
  }
}

/** For a failure in what we run around a step's program and checks. */
function failureOutsideTheProgram({ command, code, message, detail }: Failure): StepFailure {
  return command === 'waitFileDownload' && code === 'NAVIGATION_FAILED'
    ? new StepFailure('DOWNLOAD_FAILED', `The app began a download that did not arrive: ${detail}.`)
    : new StepFailure('BROWSER_FAILED', `The browser stopped: ${message}`);
}
