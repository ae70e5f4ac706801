import { type Report, reportBinding } from './contract.ts';

/** Reaches the server even if the document is gone a moment later, which a reply to a call would not. */
export function report(message: Report): void {
  const send: unknown = Reflect.get(globalThis, reportBinding);
  if (typeof send === 'function') send(JSON.stringify(message));
}

/** The server keeps no more than this of a text, nor more texts. */
const maxTextChars = 4001;
const maxTexts = 500;
/** So that a report stays within the size of an event. */
const textsPerReport = 100;

export function reportTexts(appeared: string[], withdrawn: string[]): void {
  const inBatches = (texts: string[], send: (batch: string[]) => void): void => {
    const cut = texts.map((text) => text.slice(0, maxTextChars));
    for (let at = 0; at < cut.length; at += textsPerReport) send(cut.slice(at, at + textsPerReport));
  };
  inBatches(withdrawn, (batch) => report({ appeared: [], withdrawn: batch }));
  inBatches(appeared.slice(-maxTexts), (batch) => report({ appeared: batch, withdrawn: [] }));
}
