import { counted } from '../../util/format.ts';

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const units = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** Such as "5 minutes ago" or "in 2 hours". */
export function fromNow(iso: string): string {
  const ms = Date.parse(iso) - Date.now();
  const [unit, size] = units.find(([, length]) => Math.abs(ms) >= length) ?? [];
  if (unit && size) return relative.format(Math.round(ms / size), unit);
  return ms > 5_000 ? 'in under a minute' : 'just now';
}

export function fileSize(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte');
  return bytes < 999_500 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Adds a missing scheme. Local addresses get `http`, since they seldom have a certificate. */
export function withScheme(address: string): string {
  if (/^([a-z][a-z\d+.-]*:\/\/|data:|about:)/i.test(address)) return address;
  return `${/^(localhost|[\d.]+|\[.*\]|[\w.-]+:\d+)(:\d+)?(\/|$)/i.test(address) ? 'http' : 'https'}://${address}`;
}
