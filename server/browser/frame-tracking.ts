// Keeps a tab's frames and their worlds in step with one CDP session: the tab's own, or that of a cross-site frame.
import { readFileSync } from 'node:fs';
import type { Protocol } from 'devtools-protocol';
import { builtFile } from '../built-file.ts';
import { DocumentGone } from './call-error.ts';
import { type CdpSession, ignoreFailure } from './cdp/session.ts';
import type { Frame } from './frame.ts';
import { reportBinding, world } from './in-page/contract.ts';
import { clip } from './journal.ts';
import { limitAddresses } from './memory-use.ts';
import type { Tab } from './tab.ts';

let inPageSource: string | undefined;

/** A page that calls `stop()` never fires its load events. One that crashes stops too, which Chrome tells only next. */
async function markStopped(frame: Frame): Promise<void> {
  const { loaderId, tab } = frame;
  await tab.context.root.send('Browser.getVersion');
  if (frame.loaderId === loaderId) frame.reached.add('DOMContentLoaded').add('load');
  tab.changed();
}

function trackNavigation(tab: Tab, session: CdpSession): void {
  const { frames } = tab;
  session.on('Page.frameAttached', ({ frameId, parentFrameId }) => tab.addFrame(frameId, parentFrameId));
  session.on('Page.frameDetached', ({ frameId, reason }) => {
    // A swap only moves the frame to another process.
    if (reason !== 'swap') tab.removeFrame(frames.get(frameId));
  });
  session.on('Page.frameRequestedNavigation', ({ frameId, url, disposition }) => {
    if (disposition === 'currentTab' && /^(https?|about|blob):/.test(url))
      frames.get(frameId)?.navigationRequested(url);
  });
  session.on('Page.frameStartedNavigating', ({ frameId, loaderId, url, navigationType }) => {
    if (!/sameDocument/i.test(navigationType)) frames.get(frameId)?.navigationStarted(loaderId, url);
  });
  session.on('Page.frameNavigated', ({ frame }) => tab.commit(frame));
  session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
    const frame = frames.get(frameId);
    if (!frame) return;
    frame.url = url;
    limitAddresses(tab.context, url);
    frame.moves++;
    if (frame.navigation?.url === url && !frame.navigation.loaderId) frame.navigation = undefined;
    tab.changed();
  });
  session.on('Page.frameStoppedLoading', ({ frameId }) => {
    const frame = frames.get(frameId);
    if (frame && !frame.reached.has('load')) ignoreFailure(markStopped(frame));
    if (frame?.navigation?.loaderId) frame.navigationEnded();
    tab.changed();
  });
  session.on('Page.lifecycleEvent', ({ frameId, loaderId, name }) => {
    const frame = frames.get(frameId);
    if (frame?.loaderId === loaderId) frame.reached.add(name);
    tab.changed();
  });
}

/** When a tab goes to the site of one of its own frames, Chrome stops reporting its worlds until it is asked afresh. */
function askForWorlds(session: CdpSession): Promise<unknown> {
  return Promise.all([
    session.send('Runtime.disable'),
    session.send('Runtime.enable'),
    session.send('Runtime.addBinding', { name: reportBinding, executionContextName: world }),
  ]);
}

function trackWorlds(tab: Tab, session: CdpSession): void {
  const forget = (isGone: (uniqueId: string) => boolean): void => {
    for (const frame of tab.frames.values()) {
      for (const key of ['world', 'pageWorld'] as const) {
        if (frame[key]?.session === session && isGone(frame[key].uniqueId)) frame[key] = undefined;
      }
    }
  };
  session.on('Runtime.executionContextCreated', ({ context: { id, uniqueId, name, auxData } }) => {
    const frame = tab.frames.get(auxData?.frameId);
    if (!frame || frame.world?.uniqueId === uniqueId) return;
    if (auxData.isDefault) frame.pageWorld = { session, id, uniqueId };
    else if (name === world) {
      frame.world = { session, id, uniqueId, refRanges: [], frameIds: new Map() };
      if (tab.context.journal.watchedText) ignoreFailure(frame.call(undefined, 'watchText', true));
      void tab.context.clipboard.giveTo(frame);
    }
    tab.changed();
  });
  session.on('Page.lifecycleEvent', ({ frameId, loaderId, name }) => {
    const { mainFrame } = tab;
    const hasArrived = name === 'DOMContentLoaded' && frameId === mainFrame.id && loaderId === mainFrame.loaderId;
    if (hasArrived && mainFrame.moves > 0 && !mainFrame.world) ignoreFailure(askForWorlds(session));
  });
  // `document.open()`, by which some editors fill their frames, removes every listener.
  session.on('Page.documentOpened', ({ frame: { id } }) => {
    const frame = tab.frames.get(id);
    if (frame) ignoreFailure(frame.call(undefined, 'listen'));
  });
  session.on('Runtime.executionContextDestroyed', ({ executionContextUniqueId: gone }) => forget((id) => id === gone));
  session.on('Runtime.executionContextsCleared', () => forget(() => true));
  session.on(
    'Runtime.bindingCalled',
    ({ name, payload }) => name === reportBinding && tab.receive(JSON.parse(payload)),
  );
}

function trackChildren(tab: Tab, session: CdpSession, top: Frame): void {
  const children = new Map<string, CdpSession>();
  session.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
    const child = session.child(sessionId);
    children.set(sessionId, child);
    if (targetInfo.type === 'iframe') {
      const frame = tab.addFrame(targetInfo.targetId, targetInfo.parentFrameId ?? top.id);
      child.on('Inspector.targetCrashed', () => {
        const reason = tab.context.health.explainCrash('frame');
        tab.context.journal.warnings.add(`In ${clip(frame.url, 200)}, ${reason.message}.`);
        child.close(reason);
      });
      ignoreFailure(attachFrames(tab, child, frame));
      return;
    }
    if (targetInfo.type === 'worker') {
      tab.context.journal.listenTo(child);
      tab.context.traffic.listenTo(child, () => top);
      ignoreFailure(Promise.all([tab.context.adoptWorker(child), child.send('Runtime.enable')]));
    }
    const isWatched = targetInfo.type === 'service_worker' && tab.context.watchServiceWorker(tab, child);
    const resumed = ignoreFailure(child.send('Runtime.runIfWaitingForDebugger'));
    // Staying attached would keep a service worker alive, and paused after each restart.
    if (targetInfo.type !== 'worker' && !isWatched)
      ignoreFailure(resumed.then(() => session.send('Target.detachFromTarget', { sessionId })));
  });
  session.on('Target.detachedFromTarget', ({ sessionId }) => {
    children.get(sessionId)?.close(new DocumentGone('the frame is navigating'));
    children.delete(sessionId);
  });
}

/** Sets up a session whose topmost frame is `top`, and lets its page run. */
export async function attachFrames(tab: Tab, session: CdpSession, top: Frame): Promise<void> {
  const { context } = tab;
  inPageSource ??= readFileSync(builtFile('in-page.js'), 'utf8');
  trackNavigation(tab, session);
  trackWorlds(tab, session);
  trackChildren(tab, session, top);
  context.journal.listenTo(session);
  context.traffic.listenTo(session, (frameId) => tab.frames.get(frameId ?? '') ?? top);

  const adopt = ({ frame, childFrames = [] }: Protocol.Page.FrameTree): void => {
    const known = tab.addFrame(frame.id, frame.parentId);
    // A sandboxed srcdoc frame gets a process of its own, which does not wait for us, so its arrival is never reported.
    if (frame.url === 'about:srcdoc' && known.loaderId !== frame.loaderId) {
      known.committed(frame);
      known.reached.add('DOMContentLoaded');
    } else if (!known.loaderId) {
      known.loaderId = frame.loaderId;
      known.reached.add('DOMContentLoaded');
    }
    childFrames.forEach(adopt);
  };
  // Order matters, and nothing may be awaited in between: a paused target answers some of these only once it runs.
  await Promise.all([
    session.send('Page.enable'),
    session.send('Page.getFrameTree').then(({ frameTree }) => adopt(frameTree)),
    session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
    session.send('Runtime.enable'),
    session.send('Runtime.addBinding', { name: reportBinding, executionContextName: world }),
    session.send('Page.addScriptToEvaluateOnNewDocument', {
      source: inPageSource,
      worldName: world,
      runImmediately: true,
    }),
    context.watchNetwork(session),
    session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
    context.applyOptions(tab, session),
    session.send('Runtime.runIfWaitingForDebugger'),
  ]);
}
