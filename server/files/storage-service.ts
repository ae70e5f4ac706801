import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { ApiError } from '../errors.ts';
import { type FileStore, fileTypes, linkLifeMinutes, type NewFile, type SaveContext } from './store.ts';

const uploadTimeoutMs = 120_000;
const preparation = z.object({ uploadURL: z.url({ protocol: /^https?$/ }), link: z.string().min(1) });

/** The operator chose this service, so the network policy for callers does not apply to it. */
export class StorageService implements FileStore {
  readonly #url: string;
  readonly #headers: Record<string, string>;

  constructor(url: string, apiKey?: string) {
    this.#url = url.replace(/\/+$/, '');
    this.#headers = apiKey ? { authorization: `Bearer ${apiKey}` } : {};
  }

  async save({ bytes, extension }: NewFile, { signal }: SaveContext): Promise<string> {
    const query = `directory=default&ttl_minutes=${linkLifeMinutes}&file=${randomUUID()}.${extension}`;
    const prepare = { method: 'POST', headers: this.#headers };
    const answer = await send('prepare an upload', `${this.#url}/api/prepare?${query}`, prepare, signal);
    const { uploadURL, link } = readPreparation(answer);
    const upload = { method: 'PUT', headers: { 'content-type': fileTypes[extension] }, body: bytes };
    await send('take the file', uploadURL, upload, signal);
    return link;
  }
}

async function send(step: string, url: string, init: RequestInit, signal: AbortSignal): Promise<string> {
  const deadline = AbortSignal.timeout(uploadTimeoutMs);
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.any([signal, deadline]) });
    const text = await response.text();
    if (!response.ok) throw failure(`did not ${step}: it answered ${response.status}`);
    return text;
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ApiError) throw error;
    throw failure(`did not ${step}: ${deadline.aborted ? 'it took too long' : 'it cannot be reached'}`, error);
  }
}

function readPreparation(text: string): z.output<typeof preparation> {
  try {
    return preparation.parse(JSON.parse(text));
  } catch (error) {
    throw failure('did not answer with an uploadURL and a link', error);
  }
}

function failure(what: string, cause?: unknown): ApiError {
  return new ApiError('UNAVAILABLE', `The storage service ${what}.`, {
    hint: 'Check STORAGE_SERVICE_URL and STORAGE_SERVICE_API_KEY. Without them, this server keeps files itself.',
    cause,
  });
}
