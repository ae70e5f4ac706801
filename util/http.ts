// Reading the replies of other servers.

interface Cap {
  maxBytes: number;
  tooLarge(): Error;
  /** Told of each chunk before it is kept. It may throw. */
  onBytes?(count: number): void;
}

/** Stops at the limit, where `arrayBuffer()` would hold a body of any size. */
export async function readCapped({ body, headers }: Response, { maxBytes, tooLarge, onBytes }: Cap): Promise<Buffer> {
  if (body && !headers.has('content-encoding') && Number(headers.get('content-length')) > maxBytes) {
    await body.cancel();
    throw tooLarge();
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    onBytes?.(chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The wait that `Retry-After` asks for, in seconds or as a date. */
export function retryAfterMs(headers: Headers): number | undefined {
  const given = headers.get('retry-after');
  if (!given) return undefined;
  const ms = Number.isNaN(Number(given)) ? Date.parse(given) - Date.now() : Number(given) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(ms, 0);
}
