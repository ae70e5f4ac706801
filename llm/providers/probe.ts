import { RequestFault } from '../transport.ts';

const probeTimeoutMs = 5_000;

/** Asks a server about itself once. If it was down, busy or without the model, the next call asks again. */
export function probeOnce<T>(probe: (signal: AbortSignal) => Promise<T>): () => Promise<T | undefined> {
  let result: Promise<T | undefined> | undefined;
  return () => {
    result ??= probe(AbortSignal.timeout(probeTimeoutMs)).catch((error: unknown) => {
      result = undefined;
      if (error instanceof RequestFault) return undefined;
      throw error;
    });
    return result;
  };
}
