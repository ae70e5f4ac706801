// Runs in a page's own world, and leads `navigator.clipboard` to its session's clipboard.
import { fromBase64, toBase64 } from '../base64.ts';
import { type ClipboardContent, clipboardEvents, clipboardPicture } from '../contract.ts';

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

export function redirectClipboard(): void {
  if (!navigator.clipboard || isRedirected in Clipboard) return;
  Object.defineProperty(Clipboard, isRedirected, {});
  const native = navigator.clipboard.writeText.bind(navigator.clipboard);
  const methods: Pick<Clipboard, 'read' | 'readText' | 'write' | 'writeText'> = {
    async writeText(text) {
      requireWriting();
      write({ 'text/plain': String(text) });
      // So that a paste of it can be Chrome's own.
      await native(text).catch(() => {});
    },
    async write([item]) {
      requireWriting();
      const content: ClipboardContent = {};
      for (const type of item?.types ?? []) {
        const blob = await item?.getType(type);
        if (blob)
          content[type] =
            type === clipboardPicture ? toBase64(new Uint8Array(await blob.arrayBuffer())) : await blob.text();
      }
      write(content);
    },
    readText: async () => (await read())['text/plain'] ?? '',
    async read() {
      const blobs = Object.entries(await read()).map(([type, text]) => [
        type,
        new Blob([type === clipboardPicture ? fromBase64(text) : text], { type }),
      ]);
      return blobs.length > 0 ? [new ClipboardItem(Object.fromEntries(blobs))] : [];
    },
  };
  Object.assign(Clipboard.prototype, methods);
}
