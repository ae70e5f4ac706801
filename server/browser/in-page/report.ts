import { REPORT_BINDING, type Report } from './contract.ts';

/** Reaches the server even if the document is gone a moment later, which a reply to a call would not. */
export function report(message: Report): void {
  const send: unknown = Reflect.get(globalThis, REPORT_BINDING);
  if (typeof send === 'function') send(JSON.stringify(message));
}

/** The server keeps no more than this of a text, nor more texts. */
const MAX_TEXT_CHARS = 4001;
const MAX_TEXTS = 500;
/** So that a report stays within the size of an event. */
const TEXTS_PER_REPORT = 100;

export function reportTexts(appeared: string[], withdrawn: string[]): void {
  const inBatches = (texts: string[], send: (batch: string[]) => void): void => {
    const cut = texts.map((text) => text.slice(0, MAX_TEXT_CHARS));
    for (let at = 0; at < cut.length; at += TEXTS_PER_REPORT) send(cut.slice(at, at + TEXTS_PER_REPORT));
  };
  inBatches(withdrawn, (batch) => report({ appeared: [], withdrawn: batch }));
  inBatches(appeared.slice(-MAX_TEXTS), (batch) => report({ appeared: batch, withdrawn: [] }));
}
