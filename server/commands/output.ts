import type { TraceEntry } from '../../sdk/protocol.ts';
import type { DownloadedFile } from '../browser/downloads.ts';
import { clip } from '../browser/journal.ts';
import { StepError } from '../browser/step-error.ts';
import { weigh } from '../memory-budget.ts';

const MAX_LOG_CHARS = 4_000_000;
const MAX_SCREENSHOT_CHARS = 100 * 2 ** 20;
const MAX_TRACE_ENTRIES = 10_000;
const MAX_WARNINGS = 100;

/** What one program gathers for its reply, within limits. */
export class Output {
  readonly lines: string[] = [];
  readonly screenshots = new Map<string, string>();
  readonly trace: TraceEntry[] = [];
  readonly warnings = new Set<string>();
  file?: DownloadedFile;
  private logChars = 0;

  private traceBytes = 0;

  /** An estimate, for the server's memory budget. */
  get bytes(): number {
    const pictures = [...this.screenshots.values()].reduce((sum, { length }) => sum + length, 0);
    return 2 * Math.min(this.logChars, MAX_LOG_CHARS) + this.traceBytes + pictures + (this.file?.bytes.length ?? 0);
  }

  dropFiles(): void {
    this.screenshots.clear();
    this.file = undefined;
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

  record(entry: TraceEntry): void {
    if (this.trace.length >= MAX_TRACE_ENTRIES) return;
    this.trace.push(entry);
    this.traceBytes += weigh(entry);
  }
}
