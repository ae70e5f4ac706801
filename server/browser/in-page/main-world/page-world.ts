// Runs in a page's own world, and only with `trackTimers`. It learns what the page has scheduled,
// which cannot be seen from an isolated world. It passes every call on as it came, and defines no global.
import { idleQuestion } from '../contract.ts';
import { spyOn } from './spy.ts';

/** Channels that can bring news at any time, for as long as the document lives. */
const channels = ['WebSocket', 'WebTransport', 'RTCPeerConnection', 'Worker', 'SharedWorker'];

/** Work that goes on outside the page, and ends without a request or a timer to show for it. */
const errands: Record<string, string> = {
  Blob: 'arrayBuffer bytes stream text',
  BroadcastChannel: 'postMessage',
  Cache: 'add addAll delete keys match matchAll put',
  CacheStorage: 'match open',
  Clipboard: 'read readText write writeText',
  FileReader: 'readAsArrayBuffer readAsBinaryString readAsDataURL readAsText',
  CookieStore: 'delete get getAll set',
  CredentialsContainer: 'create get',
  Geolocation: 'getCurrentPosition watchPosition',
  History: 'back forward go',
  HTMLCanvasElement: 'toBlob',
  HTMLImageElement: 'decode',
  HTMLMediaElement: 'play',
  IDBDatabase: 'transaction',
  IDBFactory: 'open',
  LockManager: 'request',
  MediaDevices: 'enumerateDevices getUserMedia',
  OffscreenCanvas: 'convertToBlob',
  Permissions: 'query',
  Scheduler: 'postTask yield',
  ServiceWorker: 'postMessage',
  ServiceWorkerContainer: 'getRegistration register',
  StorageManager: 'estimate getDirectory persist',
  SubtleCrypto: 'decrypt deriveBits deriveKey digest encrypt generateKey importKey sign verify',
};

/** The same, for functions and classes that are not methods. */
const staticErrands: [owner: object | undefined, names: string][] = [
  [window, 'CompressionStream createImageBitmap DecompressionStream'],
  [window.Notification, 'requestPermission'],
  [window.WebAssembly, 'compile compileStreaming instantiate instantiateStreaming'],
  // A download starts in the browser, a moment after the click.
  [URL, 'createObjectURL'],
];

/** A renderer that works in slices, as React does, posts itself a message after each. */
const sliceGapMs = 25;

const { setTimeout, setInterval, clearTimeout, requestAnimationFrame, requestIdleCallback } = window;
const now = performance.now.bind(performance);

/** Each of the page's timers has a twin of ours, set just after it, so that the page's callback is left as it is. */
const timers = new Map<unknown, { dueAt: number; twin: number }>();
let awaitedCallbacks = 0;
let lastErrandAt = Number.NEGATIVE_INFINITY;
let hasChannel = false;

function forget(given: unknown): void {
  const id = Number(given);
  clearTimeout(timers.get(id)?.twin);
  timers.delete(id);
}

function track(id: unknown, delay: unknown, repeats: boolean): void {
  const ms = Number(delay) | 0;
  const onFiring = (): void => {
    if (repeats) timer.dueAt = now() + ms;
    else timers.delete(id);
  };
  const timer = { dueAt: now() + ms, twin: (repeats ? setInterval : setTimeout)(onFiring, ms) };
  timers.set(id, timer);
}

function awaitCallback(request: (callback: () => void) => number): void {
  awaitedCallbacks++;
  request(() => awaitedCallbacks--);
}

function noteErrand(): void {
  lastErrandAt = now();
}

function isIdleFor(ms: number): boolean {
  if (hasChannel || awaitedCallbacks > 0 || now() - lastErrandAt < ms) return false;
  return [...timers.values()].every(({ dueAt }) => dueAt > now() + ms);
}

spyOn(window, 'setTimeout', ([, delay], id) => track(id, delay, false));
spyOn(window, 'setInterval', ([, delay], id) => track(id, delay, true));
spyOn(AbortSignal, 'timeout', ([delay], signal) => track(signal, delay, false));
for (const name of ['clearTimeout', 'clearInterval']) spyOn(window, name, ([id]) => forget(id));
spyOn(window, 'requestAnimationFrame', () => awaitCallback(requestAnimationFrame));
spyOn(window, 'requestIdleCallback', () => awaitCallback(requestIdleCallback));
const awaitSlice = (): void => awaitCallback((callback) => setTimeout(callback, sliceGapMs));
spyOn(MessagePort.prototype, 'postMessage', awaitSlice);
// Wrapping the window's own `postMessage` would change the sender that a message names.
addEventListener('message', awaitSlice, { capture: true });
for (const name of channels) {
  spyOn(window, name, () => {
    hasChannel = true;
  });
}
for (const [type, methods] of Object.entries(errands)) {
  for (const method of methods.split(' ')) spyOn(Reflect.get(window, type)?.prototype, method, noteErrand);
}
for (const [owner, names] of staticErrands) for (const name of names.split(' ')) spyOn(owner, name, noteErrand);
Reflect.get(window, 'navigation')?.addEventListener('navigate', ({ downloadRequest }: { downloadRequest: unknown }) => {
  if (downloadRequest !== null) noteErrand();
});

addEventListener(
  idleQuestion,
  (question) => {
    question.stopImmediatePropagation();
    if (question instanceof CustomEvent && isIdleFor(question.detail)) question.preventDefault();
  },
  { capture: true },
);
