// Amounts as people read them, in reports, in the terminal and in the console.

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** A size limit, in the megabytes of 2 ** 20 bytes that settings are given in. */
export function formatSize(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return megabytes < 0.1 ? `${bytes} bytes` : `${Number(megabytes.toFixed(1))} MB`;
}
