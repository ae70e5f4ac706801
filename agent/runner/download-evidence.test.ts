import { expect, test } from 'vitest';
import { Secrets } from '../base/secrets.ts';
import { downloadEvidence } from './download-evidence.ts';

const secrets = new Secrets({});
secrets.provide('KEY', 'quince-4471');

function kept(name, bytes, text) {
  const file = downloadEvidence({ name, bytes, text }, secrets);
  return [file.name, file.bytes.toString()];
}

test('a download without a secret is kept as it is', () => {
  const bytes = Buffer.from([0, 255, 1]);
  expect(downloadEvidence({ name: 'a.bin', bytes, text: '' }, secrets)).toEqual({ name: 'a.bin', bytes });
});

test('a text is masked, also in its name and past the part that checks read', () => {
  expect(kept('quince-4471.csv', Buffer.from('user,key\nada,quince-4471'), 'user,key')).toEqual([
    '<secret>.csv',
    'user,key\nada,<secret>',
  ]);
});

test.each([
  ['keys.xlsx', Buffer.from('PK\0packed'), '| ada | quince-4471 |'],
  ['keys.csv', Buffer.from('\ufeffada,quince-4471', 'utf16le'), ''],
])('of %s, which cannot be masked, only the text is kept', (name, bytes, text) => {
  expect(kept(name, bytes, text)).toEqual([
    `${name}.txt`,
    expect.stringMatching(/^The file holds a secret(?!.*quince)/s),
  ]);
});
