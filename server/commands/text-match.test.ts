import { expect, test } from 'vitest';
import { softGap } from '../browser/in-page/contract.ts';
import { containsPhrase } from './text-match.ts';

test.each([
  ['Cart (2 items)', '(2 items)'],
  ['You pay $18.', '$18'],
  ['12 items, 2 items', '2 items'],
  ['Sum:\u00a0\n  9 €', ' Sum: 9 € '],
  ['Hello \u2068Kim\u2069!', 'Hello Kim!'],
  ['Cafe\u0301 open', 'Café'],
  ["Kim's list", 'Kim'],
  ['18 .75', '18.75'],
  ['ORD-1001', '1001'],
  ['10-20 days', '20 days'],
  ['注文が完了しました', '完了'],
  ['a+b [c] ^d$', 'a+b [c] ^d$'],
  [`Qty${softGap}2`, 'Qty 2'],
  [`$${softGap}18`, '$18'],
  [' ', ''],
])('%j holds %j', (text, phrase) => expect(containsPhrase(text, phrase)).toBe(true));

test.each([
  ['12 items', '2 items'],
  ['2 items', '2 item'],
  ['Unpaid', 'paid'],
  ['Paid', 'paid'],
  ['Écarté', 'cart'],
  ['user_name', 'user'],
  ["You can't edit", 'You can'],
  ['$18.75', '$18'],
  ['$18.75', '75'],
  ['18 .75', '18'],
  ['1,018', '018'],
  ['$.75', '75'],
  ["CHF 1'200", '200'],
  ['-$5.00', '$5.00'],
  ['12件', '2件'],
  [`$18${softGap}.75`, '$18'],
  ['axb', 'a.b'],
  ['anything', ''],
])('%j does not hold %j', (text, phrase) => expect(containsPhrase(text, phrase)).toBe(false));
