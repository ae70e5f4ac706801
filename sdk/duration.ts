// The syntax is Go's, as the protocol fixes it. Libraries also accept days, words and negative amounts.
import type { Duration } from './protocol.ts';

const msPerUnit: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const amountPattern = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

const maxChars = 100;

/** Node fires a longer timer at once. */
export const maxTimerMs = 2 ** 31 - 1;

/** Reads `300ms`, `1.5s`, `1h30m` or a number of milliseconds. Undefined for anything else. */
export function parseDuration(duration: string | number): number | undefined {
  const text = String(duration).trim();
  if (text.length > maxChars) return undefined;
  if (/^\d+(\.\d+)?$/.test(text)) return Math.min(Number(text), maxTimerMs);
  const amounts = [...text.matchAll(amountPattern)];
  if (!text || amounts.map(([whole]) => whole).join('') !== text) return undefined;
  const ms = amounts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (msPerUnit[unit] ?? 0), 0);
  return Math.min(ms, maxTimerMs);
}

/** Zero for anything that is not a duration: judging those is left to the server. */
export function millisecondsOf(value: unknown): number {
  return typeof value === 'string' || typeof value === 'number' ? (parseDuration(value) ?? 0) : 0;
}

/** The limit of a whole program. The server's default would cut off a command that was given longer than that. */
export function programTimeout(options: { timeout?: Duration; operationTimeout?: Duration }): Duration | undefined {
  const commandMs = millisecondsOf(options.operationTimeout);
  return options.timeout ?? (commandMs > 20_000 ? `${Math.ceil(commandMs) + 30_000}ms` : undefined);
}
