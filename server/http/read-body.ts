import type { Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate } from 'node:zlib';
import { messageOf } from '../../util/errors.ts';
import { ApiError } from '../errors.ts';
import type { Exchange } from './exchange.ts';

const decompressors = new Map<string, () => Transform>([
  ['gzip', createGunzip],
  ['deflate', createInflate],
  ['br', createBrotliDecompress],
]);

/** Counts each piece against the limit and the memory budget as it comes, so a body costs nothing until it is sent. */
export function readBytes(exchange: Exchange, maxBytes: number): Promise<Buffer> {
  const { request, signal } = exchange;
  const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
  const decompressor = decompressors.get(encoding)?.();
  const source = decompressor ?? request;
  const chunks: Buffer[] = [];
  let size = 0;

  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => {
      source.off('data', take).off('end', finish);
      chunks.length = 0;
      request.unpipe();
      decompressor?.destroy();
      // The rest is read and dropped, or a client that is still sending would never see the refusal.
      request.resume();
      reject(error);
    };
    const take = (chunk: Buffer): void => {
      size += chunk.length;
      try {
        if (size > maxBytes) throw tooLarge(maxBytes);
        exchange.holdBody(size);
        chunks.push(chunk);
      } catch (error) {
        fail(error);
      }
    };
    const finish = (): void => resolve(Buffer.concat(chunks.splice(0)));

    if (signal.aborted) return reject(signal.reason);
    if (!decompressor && encoding !== 'identity')
      return fail(unreadable('its Content-Encoding is not gzip, deflate or br'));
    if (Number(request.headers['content-length']) > maxBytes) return fail(tooLarge(maxBytes));
    signal.addEventListener('abort', () => fail(signal.reason));
    source.on('data', take).on('end', finish);
    source.on('error', (error) => fail(unreadable(messageOf(error))));
    if (decompressor) request.pipe(decompressor);
  });
}

function tooLarge(maxBytes: number): ApiError {
  return new ApiError('TOO_LARGE', `The body is larger than the limit of ${Math.floor(maxBytes / 2 ** 20)} MB.`, {
    hint: 'Pass a large file by its URL.',
  });
}

function unreadable(why: string): ApiError {
  return new ApiError('INVALID_REQUEST', `The body cannot be read: ${why}.`);
}
