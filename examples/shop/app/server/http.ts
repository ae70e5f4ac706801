import type { Request } from 'express';

/** An answer for the customer to read. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Refusal(404, `We could not find that ${what}.`);
  return value;
}

export function cookie(request: Request, name: 'visitor' | 'session'): string {
  return request.headers.cookie?.match(new RegExp(`(?:^|; )${name}=([\\w-]+)`))?.[1] ?? '';
}
