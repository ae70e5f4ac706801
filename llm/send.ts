import { z } from 'zod';
import { readCapped, retryAfterMs } from '../util/http.ts';
import { parseJson } from '../util/json.ts';
import { outboundFetch } from './outbound.ts';
import type { Endpoint } from './types.ts';

const maxReplyBytes = 8 * 2 ** 20;

/** A request that failed. Without a `status`, no reply came. */
export class RequestFault extends Error {
  override readonly name = 'RequestFault';

  constructor(
    message: string,
    readonly details: { status?: number; code?: string; param?: string; retryAfterMs?: number; hint?: string } = {},
  ) {
    super(message);
  }
}

/** Runs one call of a client package over the `fetch` that it is handed. Rejects with a `RequestFault`. */
export type Send = <T>(signal: AbortSignal, call: (fetcher: typeof fetch) => Promise<T>) => Promise<T>;

/** Gives every provider's package the same credentials, cancellation, size limit and errors. */
export function createSend(endpoint: Endpoint, send: typeof fetch = outboundFetch): Send {
  async function exchange(url: string, init: RequestInit | undefined, signal: AbortSignal): Promise<Response> {
    // The packages add keys and headers from process.env, which a caller's endpoint must never see.
    const headers = { accept: 'application/json', 'content-type': 'application/json', ...endpoint.headers };
    const response = await send(url, { method: init?.method, body: init?.body, headers, signal });
    const tooLarge = (): Error => new RequestFault('its reply is over 8 MB', { status: response.status });
    const text = String(await readCapped(response, { maxBytes: maxReplyBytes, tooLarge }));
    if (!response.ok || lateError.safeParse(parseJson(text)).success)
      throw readFault(response, withoutCredentials(text, endpoint));
    return new Response(text, { headers: { 'content-type': 'application/json' } });
  }

  return async (signal, call) => {
    // Kept aside, since the packages wrap what fetch throws and lose its details.
    let fault: RequestFault | undefined;
    try {
      return await call((url, init) =>
        exchange(String(url), init, signal).catch((error: unknown) => {
          fault = error instanceof RequestFault ? error : connectionFault(error);
          throw fault;
        }),
      );
    } catch (error) {
      if (fault) throw fault;
      if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
      throw new RequestFault("its reply is not in the provider's format", {
        status: 200,
        hint: "Check the URL, and that LLM_CLIENT names the server's kind.",
      });
    }
  };
}

/** Servers quote the key that they refuse. */
function withoutCredentials(text: string, { headers }: Endpoint): string {
  const keys = Object.values(headers).map((value) => value.replace(/^(Bearer|Basic) /, ''));
  // A short key is a placeholder, and masking it would garble the message.
  return keys.filter((key) => key.length >= 8).reduce((masked, key) => masked.replaceAll(key, '***'), text);
}

const optionalText = z.string().optional().catch(undefined);
const errorDetails = z.object({ message: z.string(), code: optionalText, type: optionalText, param: optionalText });
const nestedError = z.object({ error: errorDetails }).transform(({ error }) => error);
const errorBody: z.ZodType<z.infer<typeof errorDetails>> = z.union([
  nestedError,
  z.tuple([nestedError]).transform(([error]) => error), // Gemini
  z.object({ error: z.string() }).transform(({ error }) => ({ message: error })), // Ollama
  errorDetails, // vLLM
]);

const failure = z.object({ error: z.object({ message: z.string(), code: z.unknown().optional() }) });
/** A gateway that has already sent its 200 can tell of a failure only in the body. */
const lateError = z.union([
  failure,
  z.object({ choices: z.tuple([failure], z.unknown()) }).transform(({ choices }) => choices[0]),
]);

function readFault({ ok, status, statusText, headers }: Response, text: string): RequestFault {
  const body = parseJson(text);
  const late = ok ? lateError.safeParse(body).data : undefined;
  const error = errorBody.safeParse(late ?? body).data;
  const message = error?.message ?? (text.trimStart().startsWith('<') ? '' : text);
  return new RequestFault(message.trim().slice(0, 600) || statusText, {
    status: ok ? z.int().min(400).max(599).catch(502).parse(late?.error.code) : status,
    code: error?.code ?? error?.type,
    param: error?.param,
    retryAfterMs: waitAskedFor(headers, text),
  });
}

function waitAskedFor(headers: Headers, text: string): number | undefined {
  // Gemini sends no header.
  const inBody = /(?:"retryDelay":\s*"|retry in )([\d.]+)s/i.exec(text)?.[1];
  const readings = [
    Number.parseFloat(headers.get('retry-after-ms') ?? ''),
    retryAfterMs(headers),
    Math.ceil(Number(inBody)) * 1_000,
  ];
  return readings.find(Number.isFinite);
}

function connectionFault(error: unknown): RequestFault {
  // fetch says only "fetch failed", and keeps the reason in the cause.
  const reason = error instanceof TypeError && error.cause ? error.cause : error;
  const known = z.object({ message: optionalText, code: optionalText, hint: optionalText }).safeParse(reason).data;
  return new RequestFault(known?.message || known?.code || String(reason), { code: known?.code, hint: known?.hint });
}
