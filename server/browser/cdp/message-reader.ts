// Splits what Chrome sends into messages. A page decides how large they are, so none is joined before it is measured.

const mb = 2 ** 20;
export const maxReplyBytes = 64 * mb;
/** Parsed, a value takes far more memory than its text. Each list or object counts one more. */
export const maxReplyValues = 2_000_000;
/** Once an event is this long, its texts are cut. It leaves room for two addresses of the 2 MB that Chrome allows. */
const wholeEventBytes = 6 * mb;
const maxEventBytes = 8 * mb;
const maxEventValues = 200_000;
/** Longer than any key or id. */
const cutTextBytes = 256;
/** A shorter message can pass no limit, and is not looked into. */
const smallBytes = 100_000;
/** Holds a message's id or method at one end, and its session at the other. */
const edgeBytes = 120;

const [quote, backslash, letterU, comma, bracket, brace] = Buffer.from('"\\u,[{');

export interface RawMessage {
  /** Of a reply. */
  id?: number;
  /** Of an event. */
  method?: string;
  sessionId?: string;
  /** As it was sent. */
  size: number;
  /** Undefined if it is past the limits. */
  json?: Buffer;
}

/** A long message on its way in. */
class LongMessage {
  /** It is never cut, and has the limits of a reply. */
  readonly #isWhole: boolean;
  #parts: Buffer[] | undefined = [];
  #tail = '';
  #size = 0;
  #kept = 0;
  #values = 0;
  #inText = false;
  #textBytes = 0;
  #isCutting = false;
  /** -1 after a backslash, and then the number of hex digits to come. */
  #escape = 0;
  readonly #head: string;

  constructor(head: string, wholeEvents: boolean) {
    this.#head = head;
    this.#isWhole = wholeEvents || head.startsWith('{"id"');
  }

  add(chunk: Buffer): void {
    this.#size += chunk.length;
    this.#tail = (this.#tail + tailOf(chunk)).slice(-edgeBytes);
    if (!this.#parts) return;
    const part = this.#scan(chunk);
    this.#kept += part.length;
    if (part.length > 0) this.#parts.push(part);
    const [maxBytes, maxValues] = this.#isWhole ? [maxReplyBytes, maxReplyValues] : [maxEventBytes, maxEventValues];
    if (this.#kept > maxBytes || this.#values > maxValues) this.#parts = undefined;
  }

  finish(): RawMessage {
    return describe(this.#head, this.#tail, this.#size, this.#parts && Buffer.concat(this.#parts));
  }

  /** Counts the values in a chunk, and gives what is kept of it. */
  #scan(chunk: Buffer): Buffer {
    const cuts = !this.#isWhole && this.#kept > wholeEventBytes;
    let inText = this.#inText;
    let textBytes = this.#textBytes;
    let isCutting = this.#isCutting;
    let pending = this.#escape;
    let values = this.#values;
    let length = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (!inText) {
        inText = byte === quote;
        textBytes = 0;
        if (byte === comma || byte === bracket || byte === brace) values++;
      } else if (pending !== 0) {
        pending = pending > 0 ? pending - 1 : byte === letterU ? 4 : 0;
      } else if (byte === quote) {
        inText = false;
        isCutting = false;
      } else {
        isCutting = ++textBytes > cutTextBytes && cuts;
        if (byte === backslash) pending = -1;
      }
      if (!isCutting) chunk[length++] = byte;
    }
    this.#inText = inText;
    this.#textBytes = textBytes;
    this.#isCutting = isCutting;
    this.#escape = pending;
    this.#values = values;
    // A view would keep the whole chunk alive.
    return length === chunk.length ? chunk : Buffer.from(chunk.subarray(0, length));
  }
}

const headOf = (bytes: Buffer): string => bytes.toString('latin1', 0, edgeBytes);
const tailOf = (bytes: Buffer): string => bytes.toString('latin1', Math.max(0, bytes.length - edgeBytes));

function describe(head: string, tail: string, size: number, json: Buffer | undefined): RawMessage {
  const [, id, method] = /^\{"(?:id":(\d+)|method":"([\w.]+)")/.exec(head) ?? [];
  const sessionId = /,"sessionId":"(\w+)"\}$/.exec(tail)?.[1];
  return { id: id ? Number(id) : undefined, method, sessionId, size, json };
}

export class MessageReader {
  #start: Buffer[] = [];
  #startBytes = 0;
  #long?: LongMessage;
  readonly #options: { wholeEvents: boolean };

  /** `wholeEvents` is for events that are passed on, whose reader could not tell that a text was cut. */
  constructor(options = { wholeEvents: false }) {
    this.#options = options;
  }

  /** Gives the messages that this chunk completes. It may overwrite the chunk. */
  read(chunk: Buffer): RawMessage[] {
    const messages: RawMessage[] = [];
    let from = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, from)) {
      this.#add(chunk.subarray(from, end));
      messages.push(this.#finish());
      from = end + 1;
    }
    if (from < chunk.length) this.#add(chunk.subarray(from));
    return messages;
  }

  #add(part: Buffer): void {
    if (this.#long) {
      this.#long.add(part);
      return;
    }
    this.#start.push(part);
    this.#startBytes += part.length;
    if (this.#startBytes <= smallBytes) return;
    const start = this.#takeStart();
    this.#long = new LongMessage(headOf(start), this.#options.wholeEvents);
    this.#long.add(start);
  }

  #finish(): RawMessage {
    const long = this.#long;
    this.#long = undefined;
    if (long) return long.finish();
    const json = this.#takeStart();
    return describe(headOf(json), tailOf(json), json.length, json);
  }

  #takeStart(): Buffer {
    this.#startBytes = 0;
    return Buffer.concat(this.#start.splice(0));
  }
}
