// Splits what Chrome sends into messages. A page decides how large they are, so none is joined before it is measured.

const MB = 2 ** 20;
export const MAX_REPLY_BYTES = 64 * MB;
/** Parsed, a value takes far more memory than its text. Each list or object counts one more. */
export const MAX_REPLY_VALUES = 2_000_000;
/** Once an event is this long, its texts are cut. It leaves room for two addresses of the 2 MB that Chrome allows. */
const WHOLE_EVENT_BYTES = 6 * MB;
const MAX_EVENT_BYTES = 8 * MB;
const MAX_EVENT_VALUES = 200_000;
/** Longer than any key or id. */
const CUT_TEXT_BYTES = 256;
/** A shorter message can pass no limit, and is not looked into. */
const SMALL_BYTES = 100_000;
/** Holds a message's id or method at one end, and its session at the other. */
const EDGE_BYTES = 120;

const [QUOTE, BACKSLASH, LETTER_U, COMMA, BRACKET, BRACE] = Buffer.from('"\\u,[{');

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
  private readonly isWhole: boolean;
  private parts: Buffer[] | undefined = [];
  private tail = '';
  private size = 0;
  private kept = 0;
  private values = 0;
  private inText = false;
  private textBytes = 0;
  private isCutting = false;
  /** -1 after a backslash, and then the number of hex digits to come. */
  private escape = 0;

  constructor(
    private readonly head: string,
    wholeEvents: boolean,
  ) {
    this.isWhole = wholeEvents || head.startsWith('{"id"');
  }

  add(chunk: Buffer): void {
    this.size += chunk.length;
    this.tail = (this.tail + tailOf(chunk)).slice(-EDGE_BYTES);
    if (!this.parts) return;
    const part = this.scan(chunk);
    this.kept += part.length;
    if (part.length > 0) this.parts.push(part);
    const [maxBytes, maxValues] = this.isWhole
      ? [MAX_REPLY_BYTES, MAX_REPLY_VALUES]
      : [MAX_EVENT_BYTES, MAX_EVENT_VALUES];
    if (this.kept > maxBytes || this.values > maxValues) this.parts = undefined;
  }

  finish(): RawMessage {
    return describe(this.head, this.tail, this.size, this.parts && Buffer.concat(this.parts));
  }

  /** Counts the values in a chunk, and gives what is kept of it. */
  private scan(chunk: Buffer): Buffer {
    const cuts = !this.isWhole && this.kept > WHOLE_EVENT_BYTES;
    let { inText, textBytes, isCutting, escape: pending, values } = this;
    let length = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (!inText) {
        inText = byte === QUOTE;
        textBytes = 0;
        if (byte === COMMA || byte === BRACKET || byte === BRACE) values++;
      } else if (pending !== 0) {
        pending = pending > 0 ? pending - 1 : byte === LETTER_U ? 4 : 0;
      } else if (byte === QUOTE) {
        inText = false;
        isCutting = false;
      } else {
        isCutting = ++textBytes > CUT_TEXT_BYTES && cuts;
        if (byte === BACKSLASH) pending = -1;
      }
      if (!isCutting) chunk[length++] = byte;
    }
    Object.assign(this, { inText, textBytes, isCutting, escape: pending, values });
    // A view would keep the whole chunk alive.
    return length === chunk.length ? chunk : Buffer.from(chunk.subarray(0, length));
  }
}

const headOf = (bytes: Buffer): string => bytes.toString('latin1', 0, EDGE_BYTES);
const tailOf = (bytes: Buffer): string => bytes.toString('latin1', Math.max(0, bytes.length - EDGE_BYTES));

function describe(head: string, tail: string, size: number, json: Buffer | undefined): RawMessage {
  const [, id, method] = /^\{"(?:id":(\d+)|method":"([\w.]+)")/.exec(head) ?? [];
  const sessionId = /,"sessionId":"(\w+)"\}$/.exec(tail)?.[1];
  return { id: id ? Number(id) : undefined, method, sessionId, size, json };
}

export class MessageReader {
  private start: Buffer[] = [];
  private startBytes = 0;
  private long?: LongMessage;

  /** `wholeEvents` is for events that are passed on, whose reader could not tell that a text was cut. */
  constructor(private readonly options = { wholeEvents: false }) {}

  /** Gives the messages that this chunk completes. It may overwrite the chunk. */
  read(chunk: Buffer): RawMessage[] {
    const messages: RawMessage[] = [];
    let from = 0;
    for (let end = chunk.indexOf(0); end >= 0; end = chunk.indexOf(0, from)) {
      this.add(chunk.subarray(from, end));
      messages.push(this.finish());
      from = end + 1;
    }
    if (from < chunk.length) this.add(chunk.subarray(from));
    return messages;
  }

  private add(part: Buffer): void {
    if (this.long) {
      this.long.add(part);
      return;
    }
    this.start.push(part);
    this.startBytes += part.length;
    if (this.startBytes <= SMALL_BYTES) return;
    const start = this.takeStart();
    this.long = new LongMessage(headOf(start), this.options.wholeEvents);
    this.long.add(start);
  }

  private finish(): RawMessage {
    const { long } = this;
    this.long = undefined;
    if (long) return long.finish();
    const json = this.takeStart();
    return describe(headOf(json), tailOf(json), json.length, json);
  }

  private takeStart(): Buffer {
    this.startBytes = 0;
    return Buffer.concat(this.start.splice(0));
  }
}
