import { expect, test, vi } from 'vitest';
import { parseEnv } from './env-file.ts';
import { textOf } from './text-file.ts';

test.each([
  ['A=plain', 'plain'],
  ['  export\tA = two words  # note', 'two words'],
  ['A=key#1=$HOME', 'key#1=$HOME'],
  ['A=#first', '#first'],
  ['A= # note', ''],
  ['A=" x # y " # note', ' x # y '],
  ['A=\'say "hi"\'', 'say "hi"'],
  ['A="say \\"hi\\""', 'say "hi"'],
  ['A="C:\\new\\tools"', 'C:\\new\\tools'],
  ['A="C:\\tools\\"', 'C:\\tools\\'],
  ['A="one\ntwo"', 'one\ntwo'],
  ['A=1\nA=2', '2'],
])('%j gives %j', (line, value) => {
  const { values, problems } = parseEnv(`# Settings\n\n${line}\nB="last"`);
  expect([Object.fromEntries(values), problems]).toEqual([{ A: value, B: 'last' }, []]);
});

test.each(['hunter2', 'A: hunter2', 'A="hunter2', 'A=“hunter2”'])('%j is reported by its number alone', (line) => {
  const { values, problems } = parseEnv(`\n${line}\nB="last"`);
  expect(Object.fromEntries(values)).toEqual({ B: 'last' });
  expect(problems).toEqual([expect.stringMatching(/^line 2\b(?!.*hunter2)/)]);
});

const text = 'A=é€\r\nB=2\r\n';

test.each([
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${text}`)],
  ['UTF-16 from PowerShell', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16 without a BOM', Buffer.from(text, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('A=\xe9\x80\r\nB=2\r\n', 'latin1')],
])('%s is read as the same text', async (encoding, bytes) => {
  using write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  expect(await textOf(bytes, '.env')).toBe('A=é€\nB=2\n');
  expect(write.mock.calls.join().includes('was read as')).toBe(encoding === 'Windows-1252');
});

test('bytes that are not text are refused', async () => {
  await expect(textOf(Buffer.from('PK\x03\x04\0\0'), 'a.zip')).rejects.toThrow('a.zip is not a text file');
});
