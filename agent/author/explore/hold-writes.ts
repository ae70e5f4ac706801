// Keeps a browser from changing the app's data.
import { callSource } from '../../code/outline.ts';
import type { Driver } from '../../driver/driver.ts';

/**
 * A GET should only read, but some apps delete with one. Such addresses say so, in English whatever the app's language,
 * or carry a CSRF token.
 */
export const writingAddress =
  /(?:delete|remove|erase|destroy|purge|revoke|deactivate|unsubscribe)(?!e?d\b)|[?&][\w-]*(?:csrf|xsrf|nonce|sectok|sesskey|_token)\w*=/i;

/** A write that is held back in the page is sent here instead, so that it shows among the requests like any other. */
const standIn = '/baas-held-write';

/** Runs in the page. Sockets are not blocked until the first input, since many pages load their content through one. */
const guard = `(() => {
  if (window.baasHoldsWrites) return;
  window.baasHoldsWrites = true;
  const { fetch } = window;
  const hold = () => fetch(location.origin + '${standIn}', { method: 'POST' });
  const writes = (url) => ${writingAddress}.test(String(url).replace(/^\\w+:\\/\\/[^/]*/, ''));
  let hasInput = false;
  // A worker's sockets cannot be held back, so input ends the worker.
  const workers = [];
  const stopWorkers = () => { if (hasInput) for (const worker of workers.splice(0)) worker.terminate(); };
  window.Worker = class extends Worker {
    constructor(...given) { super(...given); workers.push(this); stopWorkers(); }
    postMessage(...given) { hasInput ? hold().catch(() => {}) : super.postMessage(...given); }
  };
  for (const type of ['pointerdown', 'keydown', 'input'])
    addEventListener(type, () => { hasInput = true; stopWorkers(); }, true);
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) { hasInput ? hold().catch(() => {}) : send.call(this, data); };
  window.fetch = (request, options) => (hasInput && writes(request?.url ?? request) ? hold() : fetch(request, options));
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (...given) {
    open.apply(this, hasInput && writes(given[1]) ? ['POST', '${standIn}', ...given.slice(2)] : given);
  };
  window.navigation?.addEventListener('navigate', (event) => {
    if (!hasInput || event.destination.sameDocument || !writes(event.destination.url)) return;
    event.preventDefault();
    hold().catch(() => {});
  });
  // No route sees the requests of a shared worker.
  delete window.SharedWorker;
})()`;

/** From now on the browser's writes fail, as if the network were down. */
export async function holdWrites(driver: Driver): Promise<void> {
  const program = [
    // The latest route that matches decides, and one that only delays lets the request through.
    `route('${standIn}', { abort: true });`,
    `route('://', { abort: true });`,
    ...['GET', 'HEAD', 'OPTIONS'].map((method) => `route('://', { method: '${method}', delay: 1 });`),
    callSource('addInitScript', guard),
    callSource('evaluateJS', guard),
  ];
  await driver.read(program.join('\n'));
}

/** Lets pages load that read with POST. What follows an input on a socket is still held. */
export async function releaseRequests(driver: Driver): Promise<void> {
  await driver.read("unroute('://');");
}
