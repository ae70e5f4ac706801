import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MessageReader, type RawMessage } from './message-reader.ts';

function readAll(texts: string[], chunkBytes = 65_536): RawMessage[] {
  const reader = new MessageReader();
  const bytes = Buffer.from(`${texts.join('\0')}\0`);
  const messages: RawMessage[] = [];
  for (let at = 0; at < bytes.length; at += chunkBytes)
    messages.push(...reader.read(bytes.subarray(at, at + chunkBytes)));
  return messages;
}
const event = (params: unknown): string => JSON.stringify({ method: 'A.b', params, sessionId: 'S1' });
const reply = (result: unknown): string => JSON.stringify({ id: 7, result, sessionId: 'S1' });

test('messages within the limits come out as they went in, however they are split', () => {
  const message = fc.tuple(fc.constantFrom(event, reply), fc.jsonValue(), fc.constantFrom(0, 60_000));
  const property = fc.property(
    fc.array(message, { minLength: 1, maxLength: 4 }),
    fc.integer({ min: 7, max: 70_000 }),
    (parts, size) => {
      const texts = parts.map(([wrap, value, padding]) => wrap([value, '\\'.repeat(padding)]));
      const messages = readAll(texts, size);
      expect(messages.map(({ json }) => String(json))).toEqual(texts);
      for (const { sessionId, id, method } of messages)
        expect([sessionId, id ?? method]).toEqual(['S1', id ? 7 : 'A.b']);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([65_531, 65_532, 65_533, 65_536])('a huge text in an event is cut between characters (%i)', (chunkBytes) => {
  const text = '\u0001"\\x'.repeat(9e5);
  const [{ json }] = readAll([event({ text, second: text, after: 'kept' })], chunkBytes);
  const { params, sessionId } = JSON.parse(String(json));
  expect([text.startsWith(params.text), params.second.length, params.after, sessionId]).toEqual([
    true,
    256,
    'kept',
    'S1',
  ]);
  expect(json.length).toBeLessThan(7e6);
});

test('a message that is too long or has too many values is only named, and the next is read', () => {
  const messages = readAll([
    reply('x'.repeat(7e7)),
    reply(Array(21e5).fill(0)),
    event(Array(3e5).fill(0)),
    reply(','.repeat(3e6)),
  ]);
  expect(messages.map(({ id, method, sessionId, json }) => [id ?? method, sessionId, Boolean(json)])).toEqual([
    [7, 'S1', false],
    [7, 'S1', false],
    ['A.b', 'S1', false],
    [7, 'S1', true],
  ]);
});
