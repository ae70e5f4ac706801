import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Masker } from './index.ts';

function maskerOf(...secrets) {
  const masker = new Masker({ ownFields: ['code'] });
  masker.add(secrets);
  return masker;
}

test('overlapping secrets leave no part of either', () => {
  expect(maskerOf('abcd', 'cdef').mask('1 abcdef 2')).toBe('1 <secret> 2');
});

test('masking twice changes nothing, but a secret that only touches a mask is found', () => {
  expect(maskerOf('secret').mask('<secret> secret')).toBe('<secret> <secret>');
  expect(maskerOf('t>key').mask('<secret>key')).not.toContain('key');
});

test('blank secrets and our own fields are left alone', () => {
  expect(maskerOf(' ', 'FAILED').maskData({ code: 'FAILED', lines: ['it FAILED'], count: 1 })).toEqual({
    code: 'FAILED',
    lines: ['it <secret>'],
    count: 1,
  });
});

test('exactly the characters that belong to a secret are hidden', () => {
  const word = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom('1', '2', '3'), minLength, maxLength, size: 'max' });
  const property = fc.property(fc.array(word(1, 6), { maxLength: 6 }), word(0, 60), (secrets, text) => {
    const isHidden = (at: number) =>
      secrets.some((secret) => [...secret].some((_, back) => at >= back && text.startsWith(secret, at - back)));
    const expected = [...text].map((char, at) => (isHidden(at) ? '#' : char)).join('');
    expect(
      maskerOf(...secrets)
        .mask(text)
        .replace(/(<secret>)+/g, '#'),
    ).toBe(expected.replace(/#+/g, '#'));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a long secret is hidden in each spelling, also where it was cut, and the text after it stays', () => {
  const key = `${'MIIE0123'.repeat(40)}"\n${'x9'.repeat(200)}`;
  const masker = maskerOf(key, `${key.slice(0, 300)}-twin`, 'MIIE');
  expect(masker.mask(`a ${key} b ${JSON.stringify(key)} c ${key.slice(0, 500)}… d`)).toBe(
    'a <secret> b "<secret>" c <secret>… d',
  );
});

test('a text is read once, however many secrets there are', () => {
  const masker = maskerOf(...Array.from({ length: 500 }, (_, n) => `${'a'.repeat(20)}-${n}!`));
  const text = `${'a'.repeat(1000)}-7! b`;
  masker.mask('');
  using reads = vi.spyOn(String.prototype, 'charCodeAt');
  const masked = masker.mask(text);
  expect(reads.mock.calls.length).toBe(text.length);
  expect(masked).toBe(`${'a'.repeat(980)}<secret> b`);
});

test('a secret of one letter cannot multiply the size of a text', () => {
  const masked = maskerOf('q').mask('q '.repeat(1e6));
  expect(masked.length).toBeLessThan(1e6);
  expect(masked).not.toContain('q');
});

test('HTML keeps its structure, with the secret escaped as in text or as in an attribute', () => {
  const html = '<p title="a&amp;&quot;<&nbsp;" lang="a&amp;&quot;&lt;&nbsp;">a&amp;"&lt;&nbsp;</p>';
  expect(maskerOf('a&"<\u00a0').maskHtml(html)).toBe(
    '<p title="&lt;secret&gt;" lang="&lt;secret&gt;">&lt;secret&gt;</p>',
  );
});

test('a secret is found in hex, and at any place in base64', () => {
  const secret = 'pass?>word~1';
  const masker = maskerOf(secret);
  for (const encoding of ['base64', 'base64url', 'hex'] as const) {
    expect(masker.mask(Buffer.from(secret).toString(encoding))).toBe('<secret>');
    for (const before of ['a', 'ab', 'abc'])
      expect(masker.mask(Buffer.from(`${before}${secret}!`).toString(encoding))).toMatch(/^.{1,6}<secret>.{1,4}$/);
  }
});
