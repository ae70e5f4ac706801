import { pauseSignal, type Run, type Task } from '../runtime/run.ts';

/** Node's search can take as long as both lengths multiplied, so it is given no more than this much to look for. */
const probeLength = 32;

/** `text.indexOf(wanted, from)`, paid for by how far it looks. */
export function* findText(run: Run, text: string, wanted: string, from: number): Task<number> {
  const probe = wanted.slice(0, probeLength);
  for (let at = from; ; at++) {
    const found = text.indexOf(probe, at);
    if (run.scan((found < 0 ? text.length : found + wanted.length) - at)) yield pauseSignal;
    if (found < 0 || text.startsWith(wanted, found)) return found;
    at = found;
  }
}

/** The same for `lastIndexOf`. */
export function* findLastText(run: Run, text: string, wanted: string, from: number): Task<number> {
  const probe = wanted.slice(0, probeLength);
  for (let at = from; at >= 0; at--) {
    const found = text.lastIndexOf(probe, at);
    if (run.scan(at - found + wanted.length)) yield pauseSignal;
    if (found < 0 || text.startsWith(wanted, found)) return found;
    at = found;
  }
  return -1;
}
