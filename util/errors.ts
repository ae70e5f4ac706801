// What can be read from anything that was thrown.

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What to do about it. The errors of every part may carry this. */
export function hintOf(error: unknown): string | undefined {
  const { hint } = Object(error);
  return typeof hint === 'string' ? hint : undefined;
}
