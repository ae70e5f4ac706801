import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { PipeClient } from './pipe-client.ts';

test('calls wait, in order and not as text, until Chrome has read those before them', async () => {
  const toChrome = new PassThrough();
  const client = new PipeClient(toChrome, new PassThrough());
  const body = 'x'.repeat(2 ** 21);
  const calls = Array.from({ length: 20 }, (_, n) => client.request('Fetch.fulfillRequest', { n, body }));
  expect(toChrome.writableLength).toBeLessThan(2 * body.length);
  calls[5].abandon();

  const sent = [];
  for await (const chunk of toChrome) {
    sent.push(...[...String(chunk).matchAll(/"n":(\d+)/g)].map(([, n]) => Number(n)));
    if (sent.includes(19)) break;
  }
  expect(sent).toEqual([...calls.keys()].filter((n) => n !== 5));
});
