// Runs in a page's own world once its session has a clipboard of its own, and leads `navigator.clipboard` there.
import { type ClipboardContent, clipboardEvents } from '../contract.ts';

const isRedirected = Symbol.for('baas.clipboard');
const { parse, stringify } = JSON;

function write(content: ClipboardContent): void {
  dispatchEvent(new CustomEvent(clipboardEvents.write, { detail: stringify(content) }));
}

function read(): Promise<ClipboardContent> {
  return new Promise((resolve, reject) => {
    const receive = (event: Event): void => {
      const content: ClipboardContent | null = event instanceof CustomEvent ? parse(event.detail) : null;
      if (content) resolve(content);
      else reject(new DOMException('Read permission denied.', 'NotAllowedError'));
    };
    addEventListener(clipboardEvents.answer, receive, { once: true });
    dispatchEvent(new CustomEvent(clipboardEvents.read));
  });
}

/** A frame of another site may copy only if its `<iframe>` allows it. */
function requireWriting(): void {
  if (Reflect.get(document, 'featurePolicy')?.allowsFeature('clipboard-write') === false)
    throw new DOMException('The Clipboard API has been blocked because of a permissions policy.', 'NotAllowedError');
}

if (navigator.clipboard && !(isRedirected in Clipboard)) {
  Object.defineProperty(Clipboard, isRedirected, {});
  const methods: Pick<Clipboard, 'read' | 'readText' | 'write' | 'writeText'> = {
    async writeText(text) {
      requireWriting();
      write({ 'text/plain': String(text) });
    },
    async write([item]) {
      requireWriting();
      const content: ClipboardContent = {};
      for (const type of item?.types ?? [])
        if (item && type.startsWith('text/')) content[type] = await (await item.getType(type)).text();
      write(content);
    },
    readText: async () => (await read())['text/plain'] ?? '',
    async read() {
      const blobs = Object.entries(await read()).map(([type, text]) => [type, new Blob([text], { type })]);
      return blobs.length > 0 ? [new ClipboardItem(Object.fromEntries(blobs))] : [];
    },
  };
  Object.assign(Clipboard.prototype, methods);
}
