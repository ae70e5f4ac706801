// The environment of a context's pages, such as network, position and permissions, which a program may change at any
// time.
import type { BrowserOptions, Geolocation, Permission } from '../../../sdk/protocol.ts';
import { type CdpSession, ignoreFailure } from '../cdp/session.ts';
import type { BrowserContext } from '../context.ts';
import { applyViewport, viewportOf, type WindowSize } from '../emulation.ts';
import { unlessGone } from '../navigation.ts';
import type { Tab } from '../tab.ts';
import { clockSetting } from './schemas.ts';

function sendOffline(session: CdpSession, offline: boolean): Promise<void> {
  const unthrottled = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
  return session.send('Network.emulateNetworkConditions', { offline, ...unthrottled });
}

function sendPosition(session: CdpSession, { latitude, longitude, accuracy = 0 }: Geolocation): Promise<void> {
  return session.send('Emulation.setGeolocationOverride', { latitude, longitude, accuracy });
}

/** Does what a request's options ask for beyond the settings of each tab. */
export async function configureEnvironment(context: BrowserContext, options: BrowserOptions): Promise<void> {
  const { clock, geolocation, permissions = [], offline } = options;
  if (offline) context.proxy.setOffline(true);
  await Promise.all([
    clock !== undefined && context.scripts.setClock(clockSetting(clock)),
    grantPermissions(context, geolocation ? [...permissions, 'geolocation'] : permissions),
  ]);
}

/** For a tab or a cross-site frame that has just appeared. */
export function applyEnvironment(session: CdpSession, tab: Tab): Promise<unknown> {
  const { offline, geolocation } = tab.context.options;
  return Promise.all([
    offline && sendOffline(session, true),
    geolocation && session === tab.session && sendPosition(session, geolocation),
  ]);
}

export async function setOffline(context: BrowserContext, offline: boolean): Promise<void> {
  context.options = { ...context.options, offline };
  // Chrome's own switch misses service workers, and sockets that are open already.
  if (!offline) context.proxy.setOffline(false);
  await context.targets.forEachPage((session) => sendOffline(session, offline));
  if (offline) context.proxy.setOffline(true);
}

/** A position that no page may read would be of no use, so this grants the permission too. */
export async function setGeolocation(context: BrowserContext, geolocation: Geolocation): Promise<void> {
  context.options = { ...context.options, geolocation };
  await context.targets.forEachPage((session, tab) =>
    session === tab.session ? sendPosition(session, geolocation) : undefined,
  );
  await grantPermissions(context, ['geolocation']);
}

/** To every origin, unless one is given. */
export async function grantPermissions(context: BrowserContext, names: Permission[], origin?: string): Promise<void> {
  const grant = (name: string): Promise<void> =>
    context.root.send('Browser.setPermission', {
      permission: { name },
      setting: 'granted',
      origin,
      browserContextId: context.id,
    });
  await Promise.all(names.map(grant));
}

/** A browser with a window allows this unasked, and "Copy" buttons count on it. */
export function grantDefaultPermissions(context: BrowserContext): Promise<void> {
  return ignoreFailure(grantPermissions(context, ['clipboard-write']));
}

export async function clearPermissions(context: BrowserContext): Promise<void> {
  await context.root.send('Browser.resetPermissions', { browserContextId: context.id });
  await grantDefaultPermissions(context);
}

/** Resolves once the current page has been laid out anew. */
export async function resizeWindow(context: BrowserContext, size: WindowSize, signal: AbortSignal): Promise<void> {
  context.options = { ...context.options, ...size };
  const viewport = viewportOf(context.options);
  await context.targets.forEachPage((session, tab) =>
    session === tab.session ? tab.exclusively(() => applyViewport(session, viewport)) : undefined,
  );
  await context.copies.dropViewer();
  await context.realTab.mainFrame.call(signal, 'afterFrames', 2).catch(unlessGone);
}
