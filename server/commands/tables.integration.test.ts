import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';

const open = usePages();
const cell = (text, more = '', role = 'gridcell') => `<div role=${role} ${more}>${text}</div>`;

test.each([
  [
    'cells that span rows',
    '<table><tr><th>Region<th>City<th>Sales ▲<tr><td rowspan=2>North<td>Oslo<td>10<tr><td>Bergen<td>20</table>',
    [
      { Region: 'North', City: 'Oslo', Sales: '10' },
      { Region: 'North', City: 'Bergen', Sales: '20' },
    ],
    'Sales',
  ],
  [
    'two rows of headers',
    '<table><thead><tr><th rowspan=2>Item<th colspan=2>2030<th colspan=2>2031<tr><th>Q1<th>Q2<th>Q1<th>Rest</thead><tr><td>Cap<td>1<td>2<td>3<td>4</table>',
    [{ Item: 'Cap', '2030 Q1': '1', Q2: '2', '2031 Q1': '3', Rest: '4' }],
    '2031 Q1',
  ],
  [
    'an empty corner, hidden parts, fields and an inner table',
    `<table><tr><td><th hidden>Id<th>Qty<th>Paid<th>Parts<tr hidden><th>Old<td hidden>1<td>0<td><td>
      <tr><th>Cap<td hidden>2<td><input value=3><td><input type=checkbox checked><td><table><tr><td>a<td>b</table></table>`,
    [{ 1: 'Cap', Qty: '3', Paid: 'true', Parts: 'a b' }],
    'Parts',
  ],
  [
    'wrappers, and rows and cells out of order',
    `<div role=grid><div role=row aria-rowindex=1>${cell('Stock', 'aria-colindex=1', 'columnheader')}${cell('Price', 'aria-colindex=3', 'columnheader')}</div>
      <div role=row aria-rowindex=3><div role=presentation>${cell('$9', 'aria-colindex=3')}${cell('4', 'aria-colindex=1')}</div></div>
      <div role=row aria-rowindex=2>${cell('$9', 'aria-colindex=3')}${cell('3', 'aria-colindex=1')}</div></div>`,
    [
      { Stock: '3', Price: '$9' },
      { Stock: '4', Price: '$9' },
    ],
    'Price',
  ],
])('getTable and [column=] read %s', async (_, html, rows, column) => {
  await using page = await open(`<main>${html}</main>`);
  const role = html.startsWith('<table') ? 'cell' : 'gridcell';
  expect(await page.value(`[getTable('main'), getTexts('role=${role}[column="${column}"]')]`)).toEqual([
    rows,
    rows.map((row) => row[column]),
  ]);
});

test('a table without headers loses no row, a page of a grid says that it is one, and two tables are refused', async () => {
  await using page = await open(`<table id=bare><tr><td>a<td>b<tr><td colspan=2>c</table>
    <table id=paged aria-rowcount=51><tr aria-rowindex=1><th>No<tr aria-rowindex=12><td>11</table>`);
  const { value, warnings } = await page.run(
    "[getTable('#bare'), getTable('#paged'), getAttributes('table, html', 'id')]",
  );
  expect(value).toEqual([
    [
      { 1: 'a', 2: 'b' },
      { 1: 'c', 2: '' },
    ],
    [{ No: '11' }],
    [null, 'bare', 'paged'],
  ]);
  expect(warnings).toEqual([expect.stringContaining('has 50 rows, and shows 1')]);
  expect((await page.failure("getTable('body')")).code).toBe('WRONG_ELEMENT');
});
