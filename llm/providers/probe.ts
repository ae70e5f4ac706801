import { RequestFault } from '../send.ts';

/** Asks a server about itself once. If it was down, busy or without the model, the next call asks again. */
export function probeOnce<T>(
  probe: (signal: AbortSignal) => Promise<T>,
  timeoutMs = 5_000,
): () => Promise<T | undefined> {
  let result: Promise<T | undefined> | undefined;
  return () => {
    result ??= probe(AbortSignal.timeout(timeoutMs)).catch((error: unknown) => {
      result = undefined;
      if (error instanceof RequestFault) return undefined;
      throw error;
    });
    return result;
  };
}
