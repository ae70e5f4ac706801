import type { TraceEntry } from '../../sdk/protocol.ts';
import { type DownloadedFile, MAX_FILE_BYTES } from '../browser/downloads.ts';
import { clip } from '../browser/journal.ts';
import { StepError } from '../browser/step-error.ts';
import { weigh } from '../memory-budget.ts';

const MAX_LOG_CHARS = 4_000_000;
const MAX_SCREENSHOT_CHARS = 100 * 2 ** 20;
const MAX_TRACE_ENTRIES = 10_000;
const MAX_TRACE_BYTES = 16 * 2 ** 20;
const MAX_FILES = 1000;
const MAX_WARNINGS = 100;

/** What one program gathers for its reply, within limits. */
export class Output {
  readonly lines: string[] = [];
  readonly screenshots = new Map<string, string>();
  readonly trace: TraceEntry[] = [];
  readonly warnings = new Set<string>();
  /** Oldest first. */
  readonly files: DownloadedFile[] = [];
  /** One that the program got as text. The next file takes its place. */
  private readFile?: DownloadedFile;
  private logChars = 0;
  private traceBytes = 0;

  /** An estimate, for the server's memory budget. */
  get bytes(): number {
    const pictures = [...this.screenshots.values()].reduce((sum, { length }) => sum + length, 0);
    const files = this.files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    return 2 * Math.min(this.logChars, MAX_LOG_CHARS) + this.traceBytes + pictures + files;
  }

  dropFiles(): void {
    this.screenshots.clear();
    this.files.length = 0;
    this.readFile = undefined;
  }

  log(line: string): void {
    if (this.logChars > MAX_LOG_CHARS) return;
    // Each line costs something, however short.
    this.logChars += line.length + 20;
    this.lines.push(
      this.logChars > MAX_LOG_CHARS ? `The log ends here: it is limited to ${MAX_LOG_CHARS} characters.` : line,
    );
  }

  /** Tells the caller, once, of something that was asked for and not done. */
  warn(sentence: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(clip(sentence));
    else if (!this.warnings.has(sentence)) this.warnings.add(`There were more than ${MAX_WARNINGS} warnings.`);
  }

  addScreenshot(name: string, base64: string): void {
    this.screenshots.delete(name);
    const size = [...this.screenshots.values()].reduce((sum, { length }) => sum + length, base64.length);
    if (size > MAX_SCREENSHOT_CHARS) {
      throw new StepError(
        'LIMIT_EXCEEDED',
        `the screenshots of one reply are limited to ${MAX_SCREENSHOT_CHARS / 2 ** 20} MB`,
        {
          hint: 'Spread them over several messages of a session.',
        },
      );
    }
    this.screenshots.set(name, base64);
  }

  requireRoomFor(bytes: number): void {
    const kept = this.files.filter((file) => file !== this.readFile);
    if (kept.length < MAX_FILES && kept.reduce((sum, file) => sum + file.bytes.length, bytes) <= MAX_FILE_BYTES) return;
    throw new StepError(
      'LIMIT_EXCEEDED',
      `one reply holds at most ${MAX_FILES} files or ${MAX_FILE_BYTES / 2 ** 20} MB`,
      {
        hint: 'Spread them over several messages of a session.',
      },
    );
  }

  addFile(file: DownloadedFile, { isRead = false } = {}): void {
    this.requireRoomFor(file.bytes.length);
    if (this.readFile) this.files.pop();
    this.readFile = isRead ? file : undefined;
    this.files.push(file);
  }

  record(entry: TraceEntry): void {
    if (this.trace.length >= MAX_TRACE_ENTRIES || this.traceBytes > MAX_TRACE_BYTES) {
      this.warn(`The trace ends after ${this.trace.length} commands, at its limit. The later ones ran all the same.`);
      return;
    }
    this.trace.push(entry);
    this.traceBytes += weigh(entry);
  }
}
