import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { verdictsOf } from './testing/verdicts.ts';

const open = usePages();

test('numbers are read by value, in the nearest language', async () => {
  await using page = await open(
    `<p id=de>1.234 €</p><p id=en lang=en>1.234</p><label>Menge <input type=number value=1.234></label>
    <table><tr><td>Mug<td>2<td>120,00 €</table><p id=split style="display: flex"><b>$</b><b>42</b><b>.50</b></p>
    <p id=pages>Page 2 of 5</p><p id=none>NaN</p><ul><li>3,5<li>10<li hidden>1<li>-2</ul>`,
    { locale: 'de-DE' },
  );
  const verdicts = {
    "getNumber('#de')": 1234,
    "getNumber('#en')": 1.234,
    "getNumber('label')": 1.234,
    "getNumber('tr')": 120,
    "getNumber('#split')": 42.5,
    "getNumber('#pages')": 'WRONG_ELEMENT',
    "getNumber('#none')": 'WRONG_ELEMENT',
    "getNumber('li', 'strict')": 'AMBIGUOUS_SELECTOR',
    "getNumbers('li', 'strict')": [3.5, 10, -2],
    "getNumbers('h1')": 'ELEMENT_NOT_FOUND',
    "assertNumber('tr', 2)": 'holds',
    "assertNumber('tr', '€120.00')": 'holds',
    "assertNumber('tr', '$120.00')": 'Mug 2 120,00 €',
    "assertNumber('tr', 119.996)": 'holds',
    "assertNumber('tr', 119.996, 'greater')": 'Mug 2 120,00 €',
    "assertNumber('tr', 100, 'greater')": 'holds',
    "assertNumber('tr', 'many')": 'INVALID_ARGUMENT',
    "assertNumber('li', 2)": '3,5 | 10 | -2',
    "assertNumber('li', 11, 'less')": 'holds',
    "assertNumber('li', 5, 'less')": '3,5 | 10 | -2',
    "assertNumber('#pages', 3, 'less')": 'WRONG_ELEMENT',
    "assertNumber('#pages', 3, 'different')": 'holds',
    "assertNumber('#none', 3, 'different')": 'NaN',
  };
  expect(await verdictsOf(page, verdicts)).toEqual(verdicts);
});

test('dates, durations and order', async () => {
  await using page = await open(`<p id=gb lang=en-GB>06/07/2031</p><input type=date value=2031-06-30>
    <p id=ago><time datetime=2031-06-30T10:00>yesterday</time></p><time id=wrong datetime=2031-06-30>Jul 4, 2031</time>
    <p id=worked><b>3</b>h <b>30</b>m</p>
    <ol><li>Dec 1, 2030 9:00 AM<li>Dec 1, 2030 1:00 PM<li>Jan 5, 2031</ol><ul><li>$9<li>$10<li>$10</ul>
    <dl><dt>2h<dt>45 min<dd>Same<dd>Same</dl>`);
  const verdicts = {
    "assertDate('#gb', '2031-07-06')": 'holds',
    "assertDate('#gb', '2031-06-07')": '06/07/2031',
    "assertDate('#gb', '2031-06-07', false)": 'holds',
    "assertDate('#gb', '2031-02-30', false)": 'INVALID_ARGUMENT',
    "assertDate('input', '2031-06-30')": 'holds',
    "assertDate('#ago', '2031-06-30')": 'holds',
    "assertDate('#wrong', '2031-06-30')": 'Jul 4, 2031',
    "getDuration('#worked')": 12_600,
    "assertDuration('#worked', 12600)": 'holds',
    "assertDuration('#worked', 1800)": '3h 30m',
    "assertSorted('ol li', 'ascending', 'date', 'strict')": 'holds',
    "assertSorted('ul li', 'ascending', 'number')": 'holds',
    "assertSorted('ul li', 'descending', 'number')": ['$9', '$10', '$10'],
    "assertSorted('dt', 'descending', 'duration')": 'holds',
    "assertSorted('dd', 'ascending')": ['Same', 'Same'],
    "assertSorted('dd', 'ascending', 'date')": ['Same', 'Same'],
  };
  expect(await verdictsOf(page, verdicts)).toEqual(verdicts);
});

test('a text that is too long to read is refused', async () => {
  await using page = await open(`<p>${'1 '.repeat(150_000)}</p>`);
  expect((await page.failure("assertNumber('p', 1)")).code).toBe('LIMIT_EXCEEDED');
});

test('they wait for the value', async () => {
  await using page = await open(`<p onclick="setTimeout(() => this.textContent = '$5', 200)">Loading</p>`);
  expect(await page.value("click('p'); assertNumber('p', 5); getNumber('p')")).toBe(5);
});
