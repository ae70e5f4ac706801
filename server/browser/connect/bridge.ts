import type { Protocol } from 'devtools-protocol';
import { messageOf } from '../../../util/errors.ts';
import { ApiError } from '../../errors.ts';
import { FloodGuard } from '../cdp/flood-guard.ts';
import { ignoreFailure } from '../cdp/session.ts';
import { type Command, isAllowed } from './allowed.ts';
import type { OwnBrowser } from './own-browser.ts';
import { type Params, rules, type Sender } from './rules.ts';

export interface Call {
  id: number;
  method: string;
  params: Params;
  sessionId?: string;
}

export interface Script {
  /** A reply or an event. */
  send(message: object): void;
  /** It has asked for the browser to close. */
  onClose(): void;
}

interface Channel {
  level: Sender['level'];
  targetId?: string;
  parent?: string;
  /** Each function abandons a call that Chrome has not answered. */
  pending: Set<() => void>;
}

interface ProtocolError {
  code: number;
  message: string;
}

/** Chrome's own codes, which clients know. */
const noSuchMethod = -32601;
const noSuchSession = -32001;
const failed = -32000;

/**
 * Passes a script's calls to Chrome, and Chrome's events back. The script has a session of the whole browser that it
 * takes for the root, and can use no session but those that were attached through it.
 */
export class Bridge {
  readonly #channels = new Map<string, Channel>();
  readonly #guard: FloodGuard;
  readonly #browser: OwnBrowser;
  readonly #main: string;
  readonly #script: Script;

  static async open(browser: OwnBrowser, script: Script): Promise<Bridge> {
    const { sessionId } = await browser.root.send('Target.attachToBrowserTarget');
    return new Bridge(browser, sessionId, script);
  }

  private constructor(browser: OwnBrowser, main: string, script: Script) {
    this.#browser = browser;
    this.#main = main;
    this.#script = script;
    this.#guard = new FloodGuard(({ message }) => browser.fail(message));
    this.#addChannel(main, { level: 'main' });
  }

  /** Calls reach Chrome in the order in which they came. Resolves when this one needs no more waiting for. */
  receive({ id, method, params, sessionId }: Call): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        channel?.pending.delete(giveUp);
        resolve();
      };
      const answer = (outcome: { result: unknown } | { error: ProtocolError }): void => {
        this.#script.send({ id, ...outcome, sessionId });
        done();
      };
      const refuse = (code: number, message: string): void => answer({ error: { code, message } });
      let giveUp = done;
      const session = sessionId || this.#main;
      const channel = this.#channels.get(session);
      if (!channel) return refuse(noSuchSession, 'Session with given id not found.');
      if (!isAllowed(method))
        return refuse(noSuchMethod, `'${method}' wasn't found among the commands that this server allows.`);
      try {
        const checked = rules[method]?.(params, { browser: this.#browser, level: channel.level }) ?? params;
        const { reply, abandon } = this.#start(method, checked, session);
        giveUp = () => {
          abandon?.();
          done();
        };
        channel.pending.add(giveUp);
        reply.then(
          (result) => {
            answer({ result: this.#follow(method, checked, result, channel) });
            if (method === 'Browser.close') this.#script.onClose();
          },
          (error: unknown) => answer({ error: protocolError(error) }),
        );
      } catch (error) {
        answer({ error: protocolError(error) });
      }
    });
  }

  #start(method: Command, params: Params, session: string): { reply: Promise<unknown>; abandon?(): void } {
    const browser = this.#browser;
    if (method === 'Browser.close') return { reply: Promise.resolve({}) };
    if (method === 'Target.createBrowserContext')
      return { reply: browser.createContext().then((browserContextId) => ({ browserContextId })) };
    return browser.client.request(method, params, session);
  }

  /** Notes what a call has changed, and takes out of its result what is not the script's. */
  #follow(method: Command, params: Params, result: unknown, { targetId }: Channel): unknown {
    const browser = this.#browser;
    if (targetId && browser.tabs.has(targetId) && /^(Input\.|Page\.(navigate|bringToFront))/.test(method))
      browser.activeTab = targetId;
    switch (method) {
      case 'Target.disposeBrowserContext':
        browser.contexts.delete(String(params.browserContextId));
        return result;
      case 'Target.getBrowserContexts': {
        const browserContextIds = [...browser.contexts].filter((id) => id !== browser.defaultContext);
        return { browserContextIds, defaultBrowserContextId: browser.defaultContext };
      }
      case 'Target.getTargets': {
        const { targetInfos } = result as Protocol.Target.GetTargetsResponse;
        return { targetInfos: targetInfos.filter((target) => browser.shows(target)) };
      }
      default:
        return result;
    }
  }

  #onEvent(session: string, method: string, params: unknown): void {
    if (method.startsWith('Target.') && !this.#admitTargetEvent(session, method, params)) return;
    this.#script.send({ method, params, sessionId: session === this.#main ? undefined : session });
  }

  #admitTargetEvent(parent: string, method: string, params: unknown): boolean {
    const { sessionId = '', targetInfo } = params as Partial<Protocol.Target.AttachedToTargetEvent>;
    if (method === 'Target.detachedFromTarget') return this.#dropChannel(sessionId);
    if (!targetInfo) return true;
    const isShown = this.#browser.shows(targetInfo);
    if (method !== 'Target.attachedToTarget') return isShown;
    const { type, targetId } = targetInfo;
    if (isShown) this.#addChannel(sessionId, { level: type === 'browser' ? 'browser' : 'target', targetId, parent });
    else ignoreFailure(this.#browser.client.request('Target.detachFromTarget', { sessionId }, parent).reply);
    return isShown;
  }

  #addChannel(session: string, channel: Omit<Channel, 'pending'>): void {
    const { client } = this.#browser;
    this.#channels.set(session, { ...channel, pending: new Set() });
    client.guards.set(session, this.#guard);
    client.taps.set(session, (method, params) => this.#onEvent(session, method, params));
  }

  /** Chrome answers no call of a session that is gone, and does not tell that those below it went too. */
  #dropChannel(session: string): boolean {
    const { client } = this.#browser;
    for (const giveUp of this.#channels.get(session)?.pending ?? []) giveUp();
    for (const [child, { parent }] of this.#channels) if (parent === session) this.#dropChannel(child);
    client.guards.delete(session);
    client.taps.delete(session);
    return this.#channels.delete(session);
  }
}

/** Chrome's own error is passed on as it is, since clients read it. */
function protocolError(error: unknown): ProtocolError {
  if (error instanceof ApiError) return { code: failed, message: [error.message, error.hint].join(' ').trim() };
  return Object(error).response ?? { code: failed, message: messageOf(error) };
}
