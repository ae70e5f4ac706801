import type { Protocol } from 'devtools-protocol';
import { messageOf } from '../../util/errors.ts';
import { CallError, DocumentGone, NotYet } from './call-error.ts';
import { type CdpSession, ignoreFailure } from './cdp/session.ts';
import { type Answer, type Handle, type InPageApi, world } from './in-page/contract.ts';
import { describeException } from './journal.ts';
import { linkEditors } from './link-editors.ts';
import { limitAddresses } from './memory-use.ts';
import type { RequestFailure } from './requests/traffic.ts';
import type { Tab } from './tab.ts';

/** One of a document's JavaScript worlds. */
export interface World {
  session: CdpSession;
  id: number;
  uniqueId: string;
}

/** Our isolated world in one document, and what we know about that document only. */
export interface OwnWorld extends World {
  /** The ranges of ref numbers that were handed out in it. */
  refRanges: [first: number, end: number][];
  frameIds: Map<Handle, string>;
}

/** A navigation that a page asks for and the browser never starts (`mailto:`, a blocked form) lapses after this. */
const requestLapseMs = 1000;
const gone =
  /context|Inspected target navigated or closed|Session with given id not found|Not attached to an active page/i;

export function rethrowAsGone(error: unknown): never {
  throw !(error instanceof CallError) && gone.test(messageOf(error)) ? new DocumentGone() : error;
}

export class Frame {
  url = 'about:blank';
  /** Identifies the current document. */
  loaderId = '';
  /** The lifecycle events that the current document has reached. */
  readonly reached = new Set<string>();
  /** Counts changes of address, within a document or between two. */
  moves = 0;
  response?: { loaderId: string; status: number; mimeType: string };
  /** Why the latest navigation ended on Chrome's error page. */
  failure?: RequestFailure;
  navigation?: { url: string; loaderId?: string };
  world?: OwnWorld;
  pageWorld?: World;
  detached = false;
  #lapse?: NodeJS.Timeout;

  constructor(
    readonly tab: Tab,
    readonly id: string,
    readonly parent: Frame | undefined,
  ) {}

  /** This frame, then each one around it. */
  get lineage(): Frame[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  navigationRequested(url: string): void {
    const requested = { url };
    this.navigation = requested;
    limitAddresses(this.tab.context, url);
    clearTimeout(this.#lapse);
    this.#lapse = setTimeout(() => this.navigation === requested && this.navigationEnded(), requestLapseMs).unref();
  }

  navigationStarted(loaderId: string, url: string): void {
    if (loaderId === this.loaderId) return;
    this.navigation = { url, loaderId };
    limitAddresses(this.tab.context, url);
    this.failure = undefined;
  }

  /** With a failure, Chrome goes on to show its error page; without, the navigation was only cancelled. */
  navigationFailed(loaderId: string, failure: RequestFailure | undefined): void {
    if (this.navigation?.loaderId !== loaderId) return;
    if (failure) this.failure = failure;
    else this.navigationEnded();
  }

  navigationEnded(): void {
    this.navigation = undefined;
    this.tab.changed();
  }

  committed({ url, urlFragment = '', unreachableUrl, loaderId }: Protocol.Page.Frame): void {
    this.url = unreachableUrl ?? (url ? url + urlFragment : 'about:blank');
    this.loaderId = loaderId;
    this.moves++;
    this.reached.clear();
    if (!unreachableUrl) this.failure = undefined;
    this.navigationEnded();
    limitAddresses(this.tab.context, this.url);
  }

  /** Calls into the document's isolated world. Throws `NotYet` while there is none, or while the page is not ready. */
  async call<M extends keyof InPageApi>(
    signal: AbortSignal | undefined,
    method: M,
    ...args: Parameters<InPageApi[M]>
  ): Promise<Awaited<ReturnType<InPageApi[M]>>> {
    const result = await this.#invoke(signal, `(...all) => ${world}.call(...all)`, [
      { value: method },
      { value: args },
      { value: this.tab.context.options.testIdAttribute },
    ]);
    const answer: Answer<Awaited<ReturnType<InPageApi[M]>>> = JSON.parse(result.value);
    if ('needsEditors' in answer) {
      const { pageWorld } = this;
      if (pageWorld) await linkEditors(pageWorld.session, pageWorld.uniqueId, signal).catch(rethrowAsGone);
      return this.call(signal, method, ...args);
    }
    if (!('obstacle' in answer)) return answer.value;
    const { code, reason, final, kind } = answer.obstacle;
    throw final ? new CallError(code, reason) : new NotYet(code, reason, { obstacle: kind });
  }

  /** Runs a library's source in the isolated world. */
  async runScript(signal: AbortSignal, source: string): Promise<void> {
    await this.#invoke(signal, `() => { ${source}\n}`, []);
  }

  /** The frame that an `<iframe>` of this document shows. */
  async frameIn(signal: AbortSignal, element: Handle): Promise<Frame> {
    const { session, frameIds } = this.requireWorld();
    const known = this.tab.frames.get(frameIds.get(element) ?? '');
    if (known) return known;
    const { objectId } = await this.#invoke(signal, `(handle) => { try { return ${world}.held(handle) } catch {} }`, [
      { value: element },
    ]);
    if (!objectId) throw new DocumentGone('the frame was removed');
    const { node } = await session.send('DOM.describeNode', { objectId }, signal).catch(rethrowAsGone);
    ignoreFailure(session.send('Runtime.releaseObject', { objectId }));
    const frame = this.tab.frames.get(node.frameId ?? '');
    if (!frame) throw new NotYet('ELEMENT_NOT_FOUND', 'the frame has not loaded');
    frameIds.set(element, frame.id);
    return frame;
  }

  /** The `<iframe>` of this document that shows a child frame. */
  async ownerOf(signal: AbortSignal, child: Frame): Promise<Handle> {
    const { session, frameIds } = this.requireWorld();
    for (const [handle, frameId] of frameIds) if (frameId === child.id) return handle;
    if (child.detached) throw new DocumentGone('the frame was removed');
    const { backendNodeId } = await session
      .send('DOM.getFrameOwner', { frameId: child.id }, signal)
      .catch(rethrowAsGone);
    const handle = await this.holdNode(signal, backendNodeId);
    frameIds.set(handle, child.id);
    return handle;
  }

  /** The types of event for which an element has listeners of its own, even if it has been removed. */
  async eventsHeardBy(signal: AbortSignal, element: Handle): Promise<string[]> {
    const { session } = this.requireWorld();
    const { objectId } = await this.#invoke(signal, `(handle) => ${world}.handles.find(handle)`, [{ value: element }]);
    if (!objectId) return [];
    // Without `pierce`, only the listeners of our own world are listed.
    const { listeners } = await session
      .send('DOMDebugger.getEventListeners', { objectId, depth: 1, pierce: true }, signal)
      .catch(rethrowAsGone);
    ignoreFailure(session.send('Runtime.releaseObject', { objectId }));
    return listeners.map(({ type }) => type);
  }

  holdNode(signal: AbortSignal, backendNodeId: number): Promise<Handle> {
    return this.#passNode(signal, backendNodeId, 'hold');
  }

  /** Tells our world of the closed shadow roots around a node, unless that has gone. */
  async revealRootOf(signal: AbortSignal, backendNodeId: number): Promise<void> {
    await this.#passNode(signal, backendNodeId, 'revealRootOf').catch((error) => {
      if (!/No node with given id/.test(messageOf(error))) throw error;
    });
  }

  async #passNode(signal: AbortSignal, backendNodeId: number, to: 'hold' | 'revealRootOf'): Promise<Handle> {
    const { session, id } = this.requireWorld();
    const { object } = await session
      .send('DOM.resolveNode', { backendNodeId, executionContextId: id }, signal)
      .catch(rethrowAsGone);
    const { objectId = '' } = object;
    const { value } = await this.#invoke(signal, `(node) => ${world}.${to}(node)`, [{ objectId }]);
    ignoreFailure(session.send('Runtime.releaseObject', { objectId }));
    return value;
  }

  requireWorld(): OwnWorld {
    if (this.world) return this.world;
    throw new DocumentGone(this.parent ? 'the frame is loading' : undefined);
  }

  async #invoke(
    signal: AbortSignal | undefined,
    functionDeclaration: string,
    args: Protocol.Runtime.CallArgument[],
  ): Promise<Protocol.Runtime.RemoteObject> {
    const { session, uniqueId } = this.requireWorld();
    const { result, exceptionDetails } = await session
      .send(
        'Runtime.callFunctionOn',
        { functionDeclaration, arguments: args, uniqueContextId: uniqueId, awaitPromise: true },
        signal,
      )
      .catch(rethrowAsGone);
    if (!exceptionDetails) return result;
    const message = describeException(exceptionDetails).split('\n')[0] ?? '';
    if (message.includes(`${world} is not defined`)) throw new DocumentGone();
    throw new CallError('PAGE_EXCEPTION', message);
  }
}
