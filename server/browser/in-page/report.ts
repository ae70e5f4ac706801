import { REPORT_BINDING, type Report } from './contract.ts';

/** Reaches the server even if the document is gone a moment later, which a reply to a call would not. */
export function report(message: Report): void {
  const send: unknown = Reflect.get(globalThis, REPORT_BINDING);
  if (typeof send === 'function') send(JSON.stringify(message));
}
