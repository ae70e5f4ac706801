import type { Protocol } from 'devtools-protocol';
import type { ConsoleMessage, Dialog, Problem } from '../../sdk/protocol.ts';
import { weigh } from '../memory-budget.ts';
import type { CdpSession } from './cdp/session.ts';

const maxText = 4000;
const previewChars = 100;
const levels: Record<string, ConsoleMessage['level']> = {
  debug: 'debug',
  info: 'info',
  warning: 'warning',
  error: 'error',
  assert: 'error',
};

/** Keeps the latest entries, so that a long session does not grow. */
export class BoundedList<T> {
  readonly entries: T[] = [];
  #weight: number | undefined = 0;
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** An estimate, for the server's memory budget. */
  get bytes(): number {
    this.#weight ??= weigh(this.entries);
    return this.#weight;
  }

  add(entry: T): void {
    if (this.entries.push(entry) > this.#limit) this.entries.shift();
    this.#weight = undefined;
  }

  take(): T[] {
    this.#weight = 0;
    return this.entries.splice(0);
  }
}

/** Drops the word that the cut falls in: half a secret would escape masking. */
export function clip(text: string, limit: number = maxText): string {
  if (text.length <= limit) return text;
  const kept = text.slice(0, limit);
  const end = Math.max(0, ...[' ', '&', '?', ',', '/'].map((mark) => kept.lastIndexOf(mark)));
  // A slice would keep the whole text alive.
  return structuredClone(`${kept.slice(0, end)}…`);
}

/** Chrome cuts the middle out of a long text in a preview, and what is left of a secret would escape masking. */
function unlessShortened(text = ''): string {
  return text.length >= previewChars && text.includes('…') ? '…' : text;
}

function render({ value, preview, description, type, subtype }: Protocol.Runtime.RemoteObject): string {
  if (value !== undefined) return String(value);
  if (!preview || (subtype && subtype !== 'array')) return description ?? type;
  const parts = preview.properties.map(({ name, value: text }) =>
    subtype === 'array' ? unlessShortened(text) : `${name}: ${unlessShortened(text)}`,
  );
  const list = [...parts, ...(preview.overflow ? ['…'] : [])].join(', ');
  return subtype === 'array' ? `[${list}]` : `{${list}}`;
}

export function describeException({ exception, text }: Protocol.Runtime.ExceptionDetails): string {
  return clip(exception ? render(exception) : text);
}

/** The texts that have appeared since watching began. */
export class TextRecord {
  readonly #record = new BoundedList<{ text: string; isWithdrawn: boolean }>(500);

  get bytes(): number {
    return this.#record.bytes;
  }

  get appeared(): string[] {
    return this.#record.entries.map(({ text }) => text);
  }

  /** A text that came back afterwards has not been withdrawn. */
  get withdrawn(): string[] {
    const latest = new Map(this.#record.entries.map(({ text, isWithdrawn }) => [text, isWithdrawn]));
    return [...latest].flatMap(([text, isWithdrawn]) => (isWithdrawn ? text : []));
  }

  note(appeared: string[], withdrawn: string[] = []): void {
    const gone = new Set(withdrawn.map((text) => clip(text)));
    for (const entry of this.#record.entries) entry.isWithdrawn ||= gone.has(entry.text);
    for (const text of appeared) this.#record.add({ text: clip(text), isWithdrawn: false });
  }
}

/** The console messages, dialogs and errors of one context's pages. */
export class Journal {
  readonly console = new BoundedList<ConsoleMessage>(500);
  readonly problems = new BoundedList<Problem>(100);
  readonly dialogs = new BoundedList<Dialog>(100);
  /** Lines for the reply's `log`, about things that happened unasked. */
  readonly notices = new BoundedList<string>(100);
  /** Sentences for the next reply's `warnings`, about what was asked for and not done. */
  readonly warnings = new BoundedList<string>(100);
  /** Set while text is being watched. */
  watchedText?: TextRecord;

  get bytes(): number {
    const lists = [this.console, this.problems, this.dialogs, this.notices, this.warnings, this.watchedText];
    return lists.reduce((sum, list) => sum + (list?.bytes ?? 0), 0);
  }

  listenTo(session: CdpSession): void {
    let holdsObjects = 0;
    session.on('Runtime.consoleAPICalled', ({ type, args }) => {
      this.console.add({ level: levels[type] ?? 'log', text: clip(args.map(render).join(' ')) });
      // Chrome keeps each logged object alive for us until told otherwise.
      if (args.some(({ objectId }) => objectId) && ++holdsObjects % 100 === 0) {
        session.send('Runtime.discardConsoleEntries').catch(() => {});
      }
    });
    session.on('Runtime.exceptionThrown', ({ exceptionDetails }) => {
      const text = `Uncaught ${describeException(exceptionDetails)}`;
      this.console.add({ level: 'error', text });
      this.problems.add({ kind: 'pageError', text });
    });
  }
}
