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

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  return ms >= 60_000 && ms % 60_000 === 0 ? `${ms / 60_000}m` : `${Number((ms / 1000).toFixed(1))}s`;
}
