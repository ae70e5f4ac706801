import type { Duration } from './protocol.ts';

const msPerUnit: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 3.6e6 };
const part = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)|$/y;

/** Zero for anything that is not a duration: judging those is left to the server. */
export function millisecondsOf(value: unknown): number {
  if (typeof value === 'number') return value > 0 ? value : 0;
  if (typeof value !== 'string') return 0;
  const text = value.trim();
  if (/^\d+$/.test(text)) return Number(text);
  let total = 0;
  part.lastIndex = 0;
  for (let match = part.exec(text); match; match = part.exec(text)) {
    const [, amount, unit] = match;
    if (!unit) return total;
    total += Number(amount) * (msPerUnit[unit] ?? 0);
  }
  return 0;
}

/** The limit of a whole program. The server's default would cut off a command that was given longer than that. */
export function programTimeout(options: { timeout?: Duration; operationTimeout?: Duration }): Duration | undefined {
  const commandMs = millisecondsOf(options.operationTimeout);
  return options.timeout ?? (commandMs > 20_000 ? `${Math.ceil(commandMs) + 30_000}ms` : undefined);
}
