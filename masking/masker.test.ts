import { expect, test } from 'vitest';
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
