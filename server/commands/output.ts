import type { TraceEntry } from '../../sdk/protocol.ts';
import { CallError } from '../browser/call-error.ts';
import { type DownloadedFile, maxFileBytes } from '../browser/environment/downloads.ts';
import { clip } from '../browser/journal.ts';
import { weigh } from '../memory-budget.ts';

const maxLogChars = 4_000_000;
const maxScreenshotChars = 100 * 2 ** 20;
const maxTraceEntries = 10_000;
const maxTraceBytes = 16 * 2 ** 20;
const maxFiles = 1000;
const maxWarnings = 100;

/** What one program gathers for its reply, within limits. */
export class Output {
  readonly lines: string[] = [];
  readonly screenshots = new Map<string, string>();
  readonly trace: TraceEntry[] = [];
  readonly warnings = new Set<string>();
  /** Oldest first. */
  readonly files: DownloadedFile[] = [];
  /** One that the program got as text. The next file takes its place. */
  #readFile?: DownloadedFile;
  #logChars = 0;
  #traceBytes = 0;

  /** An estimate, for the server's memory budget. */
  get bytes(): number {
    const pictures = [...this.screenshots.values()].reduce((sum, { length }) => sum + length, 0);
    const files = this.files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    return 2 * Math.min(this.#logChars, maxLogChars) + this.#traceBytes + pictures + files;
  }

  dropFiles(): void {
    this.screenshots.clear();
    this.files.length = 0;
    this.#readFile = undefined;
  }

  log(line: string): void {
    if (this.#logChars > maxLogChars) return;
    // Each line costs something, however short.
    this.#logChars += line.length + 20;
    this.lines.push(
      this.#logChars > maxLogChars ? `The log ends here: it is limited to ${maxLogChars} characters.` : line,
    );
  }

  /** Tells the caller, once, of something that was asked for and not done. */
  warn(sentence: string): void {
    if (this.warnings.size < maxWarnings) this.warnings.add(clip(sentence));
    else if (!this.warnings.has(sentence)) this.warnings.add(`There were more than ${maxWarnings} warnings.`);
  }

  addScreenshot(name: string, base64: string): void {
    this.screenshots.delete(name);
    const size = [...this.screenshots.values()].reduce((sum, { length }) => sum + length, base64.length);
    if (size > maxScreenshotChars) {
      throw new CallError(
        'LIMIT_EXCEEDED',
        `the screenshots of one reply are limited to ${maxScreenshotChars / 2 ** 20} MB`,
        {
          hint: 'Spread them over several messages of a session.',
        },
      );
    }
    this.screenshots.set(name, base64);
  }

  requireRoomFor(bytes: number): void {
    const kept = this.files.filter((file) => file !== this.#readFile);
    if (kept.length < maxFiles && kept.reduce((sum, file) => sum + file.bytes.length, bytes) <= maxFileBytes) return;
    throw new CallError('LIMIT_EXCEEDED', `one reply holds at most ${maxFiles} files or ${maxFileBytes / 2 ** 20} MB`, {
      hint: 'Spread them over several messages of a session.',
    });
  }

  addFile(file: DownloadedFile, { isRead = false } = {}): void {
    this.requireRoomFor(file.bytes.length);
    if (this.#readFile) this.files.pop();
    this.#readFile = isRead ? file : undefined;
    this.files.push(file);
  }

  record(entry: TraceEntry): void {
    if (this.trace.length >= maxTraceEntries || this.#traceBytes > maxTraceBytes) {
      this.warn(`The trace ends after ${this.trace.length} commands, at its limit. The later ones ran all the same.`);
      return;
    }
    this.trace.push(entry);
    this.#traceBytes += weigh(entry);
  }
}
