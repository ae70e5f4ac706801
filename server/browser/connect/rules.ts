// How parameters are checked or rewritten for the allowed commands that could reach beyond the connection's own pages.
import { ApiError } from '../../errors.ts';
import type { Command } from './allowed.ts';
import { maxContexts, maxTabs, type OwnBrowser, privilegedUrl } from './own-browser.ts';

export type Params = Record<string, unknown>;

export interface Sender {
  browser: OwnBrowser;
  /** `main` is the socket's own session, and `browser` another one of the whole browser. */
  level: 'main' | 'browser' | 'target';
}

/** Gives what Chrome is sent, or throws `ApiError`. */
type Rule = (params: Params, sender: Sender) => Params;

const uploadHint = "Give the file's content to the page, as Playwright's setInputFiles does.";

function forbidden(message: string, hint?: string): ApiError {
  return new ApiError('FORBIDDEN', message, { hint });
}

/** Chrome gets the address as it was read here, so the two cannot differ on what it means. */
const withCheckedUrl: Rule = (params, { browser }) => {
  if (!params.url) return params;
  const url = String(params.url);
  browser.proxy.policy.checkUrl(url);
  return { ...params, url: new URL(url).href };
};

/** A script's default context is one that we made, which unlike Chrome's own keeps nothing on disk. */
const inOwnContext: Rule = (params, { browser }) => {
  const browserContextId = String(params.browserContextId ?? browser.defaultContext);
  if (!browser.contexts.has(browserContextId)) throw forbidden('This connection has no such browser context.');
  return { ...params, browserContextId };
};

/** A page's session means the page's context, and may name none. */
const forCookies: Rule = (params, sender) => (sender.level === 'target' ? params : inOwnContext(params, sender));

function requireNoFiles(files: unknown): void {
  if (files === undefined || (Array.isArray(files) && files.length === 0)) return;
  throw forbidden("A path would name a file of the server's, not one of yours.", uploadHint);
}

export const rules: Partial<Record<Command, Rule>> = {
  'Page.navigate': withCheckedUrl,
  'Fetch.continueRequest': withCheckedUrl,
  'Browser.cancelDownload': inOwnContext,
  'Browser.grantPermissions': inOwnContext,
  'Browser.resetPermissions': inOwnContext,
  'Browser.setPermission': inOwnContext,
  'Storage.clearCookies': forCookies,
  'Storage.getCookies': forCookies,
  'Storage.setCookies': forCookies,

  'Target.createTarget'(params, sender) {
    if (sender.browser.tabs.size >= maxTabs) throw forbidden(`A connection may have ${maxTabs} tabs at most.`);
    return inOwnContext(withCheckedUrl(params, sender), sender);
  },
  'Target.createBrowserContext'({ proxyServer, proxyBypassList, originsWithUniversalNetworkAccess }, { browser }) {
    if (proxyServer || proxyBypassList || originsWithUniversalNetworkAccess)
      throw forbidden(
        "A context cannot have a proxy of its own: its traffic goes through the server's network policy.",
      );
    if (browser.contexts.size + browser.contextsOnTheWay >= maxContexts)
      throw forbidden(`A connection may have ${maxContexts} browser contexts at most.`);
    return {};
  },
  'Target.disposeBrowserContext'(params, sender) {
    const own = inOwnContext(params, sender);
    if (own.browserContextId === sender.browser.defaultContext)
      throw forbidden('The default context cannot be closed.');
    return own;
  },

  // Playwright asks for a folder of its own machine in every context, so this cannot simply be refused.
  'Browser.setDownloadBehavior'({ browserContextId, eventsEnabled }, sender) {
    // Chrome goes back to saving downloads when the session that said otherwise is detached.
    if (sender.level !== 'main')
      throw forbidden(
        "Downloads are not saved, since they would land on the server's disk.",
        'Fetch the file by its URL.',
      );
    return inOwnContext({ behavior: 'deny', browserContextId, eventsEnabled }, sender);
  },
  'DOM.setFileInputFiles'(params) {
    requireNoFiles(params.files);
    return params;
  },
  'Input.dispatchDragEvent'(params) {
    const { files, items } = Object(params.data);
    requireNoFiles(files);
    // A link that is dropped on a page opens in a new tab.
    const links = [items]
      .flat()
      .filter((item) => /uri-list/i.test(item?.mimeType))
      .flatMap(({ data }) => String(data).split(/[\r\n]+/));
    if (links.some((link) => URL.canParse(link) && privilegedUrl.test(new URL(link).href)))
      throw forbidden("A link to a file of the server's, or to a page of Chrome's own, cannot be dropped.");
    return params;
  },
  // With this code, a key that the page leaves alone works Chrome's own menus, such as "Open file".
  'Input.dispatchKeyEvent': ({ nativeVirtualKeyCode: _, ...params }) => params,
};
