import { describe, expect, test } from 'vitest';
import { scorePaperwork } from '../testing/paperwork/score.ts';
import { block, glyphs, grid, pdf, row, rule, text } from '../testing/pdf.ts';
import { markdownOf, paragraphs, read, table } from '../testing/read.ts';

const convert = (...parts) => markdownOf(pdf([parts.join('')]));
const rows = (y, step, xs, cells) => cells.map((line, index) => row(y + index * step, xs, line)).join('');

test('the score tells an amount on another row, in a shared cell or without its sign', () => {
  const entries = [
    { key: 'Rope', amounts: ['4.50'], cells: ['Rope', '4.50'] },
    { key: 'Oar', amounts: ['-3.00'], cells: ['Oar', '-3.00'] },
  ];
  const misplaced = (...cells) => scorePaperwork(table(...cells), entries).misplaced.length;
  expect(misplaced(['Rope', '4.50'], ['Oar', '-3.00'])).toBe(0);
  expect(misplaced(['Rope', '-3.00'], ['Oar', '4.50'])).toBe(2);
  expect(misplaced(['Rope Oar', '4.50 -3.00'])).toBe(2);
  expect(misplaced(['Rope', '4.50'], ['Oar', '3.00'])).toBe(1);
});

describe('forms and bills', () => {
  test('labels stay with figures that stand in boxes of their own', async () => {
    const lines = [
      ['Wages and tips', '1', '1,162.29'],
      ['Capital gain', '2', ''],
      ['Interest', '3', '53.50'],
    ];
    const page = [grid([400, 420, 500], [88, 104, 120, 136]), rows(100, 16, [72, 405, 440], lines)];
    expect(await convert(...page)).toBe(table(...lines));
  });

  test('dots that lead to a figure are no columns', async () => {
    const dots = (y) => [140, 152, 164, 176, 188, 200].map((x) => text(x, y, '.')).join('');
    const line = (y, label, amount) => text(72, y, label) + dots(y) + text(240, y, amount);
    const page = [
      grid([70, 230, 300], [88, 104, 120, 136]),
      ...[100, 116, 132].map((y) => line(y, 'Wages earned', '9.00')),
    ];
    expect(await convert(...page)).toBe(table(...Array(3).fill(['Wages earned …', '9.00'])));
  });

  test('a shaded summary is apart from the address beside it', async () => {
    const summary = [
      ['Opening', '3.04'],
      ['Paid in', '25.00'],
      ['Paid out', '9.00'],
      ['Closing', '19.04'],
    ];
    const address = text(72, 106, 'Account') + block(72, 136, ['Ada Brown', 'Mill Lane']);
    const page = ['q 0.9 g 290 640 200 66 re f Q ', address, rows(100, 12, [300, 450], summary)];
    expect(await convert(...page)).toContain(table(...summary));
  });

  test('a number with a box for each digit is one number', async () => {
    const xs = [140, 154, 168, 182, 196];
    const page = [
      text(72, 100, 'Sort code'),
      grid(xs, [88, 104]),
      row(
        100,
        xs.map((x) => x + 4),
        [...'2045'],
      ),
    ];
    expect(await convert(...page)).toBe('Sort code 2045');
  });

  test('large figures stay under their small heads', async () => {
    const [heads, figures, xs] = [
      ['Last bill', 'You paid', 'Now due'],
      ['7.54', '339.20', '60.84'],
      [72, 220, 370],
    ];
    expect(await convert(row(100, xs, heads), row(124, xs, figures, { size: 18 }))).toBe(table(heads, figures));
  });

  test('a summary does not run into the table below it', async () => {
    const summary = [
      ['Paid in', '25.00'],
      ['Paid out', '9.00'],
      ['Balance', '16.00'],
    ];
    const entries = [
      ['Date', 'Payee', 'Out', 'In'],
      ['01/03', 'Chandler', '9.00', ''],
      ['02/03', 'Wages', '', '25.00'],
    ];
    const page = [
      rows(100, 12, [300, 450], summary),
      rule(70, 132, 500, 132),
      rows(144, 12, [72, 150, 380, 450], entries),
    ];
    expect(await convert(...page)).toBe(paragraphs(table(...summary), table(...entries)));
  });
});

describe('records', () => {
  const xs = [75, 305, 405];
  const head = ['Item', 'Qty', 'Amount'];

  test('a frame with no rules between its rows keeps a line that has only an amount', async () => {
    const body = [
      ['Rope', '2', '9.00'],
      ['Delivery', '', '30.00'],
      ['Oar', '1', '12.00'],
    ];
    const page = [grid([72, 300, 400, 500], [90, 104, 250]), row(100, xs, head), rows(116, 12, xs, body)];
    expect(await convert(...page)).toBe(table(head, ...body));
  });

  test('so does one whose values are words', async () => {
    const body = ['Name', 'Flag', 'Port', 'Owner', 'Master'].map((label) => [label, `Unknown ${label}`]);
    const page = [grid([72, 300, 500], [90, 104, 170]), row(100, xs, ['Field', 'Value']), rows(116, 12, xs, body)];
    expect(await convert(...page)).toBe(table(['Field', 'Value'], ...body));
  });

  test('an amount may close its record, as on a bank statement', async () => {
    const lines = [
      ['Date', 'Payee', 'Paid'],
      ['01/03', 'Chandler', ''],
      ['', 'Card 12', '9.00'],
      ['', 'Harbour', ''],
      ['', 'Dues', '30.00'],
    ];
    expect(await convert(rows(100, 12, [72, 140, 300], lines))).toBe(
      table(lines[0], ['01/03', 'Chandler Card 12', '9.00'], ['', 'Harbour Dues', '30.00']),
    );
  });

  test('figures may be centred beside two lines', async () => {
    const record = (y, lines, figures) => block(75, y, lines) + row(y + 6, xs, ['', ...figures]);
    const page = [
      row(100, xs, head),
      record(112, ['Rope', 'Blue'], ['2', '9.00']),
      record(136, ['Oar', 'Ash'], ['1', '12.00']),
    ];
    expect(await convert(...page)).toBe(table(head, ['Rope Blue', '2', '9.00'], ['Oar Ash', '1', '12.00']));
  });

  test('a line that could belong to either row gets a warning, unless a rule settles it', async () => {
    const lines = [head, ['Rope', '2', '9.00'], ['in blue', '', ''], ['Oar', '1', '12.00']];
    const warningsOf = async (ys) =>
      (await read(pdf([grid([72, 300, 400, 500], ys) + rows(100, 12, xs, lines)]))).warnings;
    expect(await warningsOf([90, 103, 140])).toEqual([expect.stringMatching(/may be in the wrong row: page 1\.$/)]);
    expect(await warningsOf([90, 103, 127, 140])).toEqual([]);
  });

  test('a heading within a statement is a row of its own', async () => {
    const lines = [
      ['Assets', '2024', '2023'],
      ['Cash', '10', '12'],
      ['Fixed assets', '', ''],
      ['Boats', '70', '75'],
      ['Nets', '5', '6'],
    ];
    expect(await convert(rows(100, 12, xs, lines))).toBe(table(...lines));
  });
});

describe('regions', () => {
  const left = [
    ['Name:', 'Ada Brown'],
    ['Contact:', 'ada@example.com'],
    ['Port:', 'Leith'],
  ];
  const right = [
    ['Terms:', 'Net 30'],
    ['Currency:', 'Euro'],
  ];

  test.each([0, 7])('labelled values side by side stay apart, %i points out of step', async (shift) => {
    expect(await convert(rows(100, 14, [72, 150], left), rows(100 + shift, 14, [350, 430], right))).toBe(
      paragraphs(table(...left), ...right.map((pair) => pair.join(' '))),
    );
  });

  test('a quotation beside figures does not come between them', async () => {
    const figures = [
      ['Boats', '120'],
      ['Crew', '480'],
      ['Nets', '75'],
      ['Sheds', '9'],
    ];
    const quotation = ['It was the best year that the', 'harbour has had since the old', 'light was put out.'];
    const page = figures.map(
      (cells, index) => row(100 + index * 18, [72, 160], cells) + text(300, 106 + index * 12, quotation[index] ?? ''),
    );
    expect(await convert(...page)).toBe(paragraphs(table(...figures), quotation.join(' ')));
  });

  test('a count is not joined to the label beyond a rule', async () => {
    const lines = [
      ['Cod', '12', 'Ling', '7'],
      ['Hake', '31', 'Sole', '4'],
      ['Dab', '55', 'Eel', '9'],
    ];
    expect(await convert(rows(100, 14, [72, 150, 165, 250], lines), rule(163, 90, 163, 135))).toBe(table(...lines));
  });

  test('a sidebar is read by itself', async () => {
    const menu = ['Tides', 'Berths', 'Dues'];
    const items = [
      ['Item', 'Amount'],
      ['Rope', '9.00'],
      ['Oar', '12.00'],
      ['Net', '7.00'],
    ];
    const sidebar = menu.map((entry, index) => text(40, 108 + index * 32, entry)).join('');
    expect(await convert(sidebar, rule(120, 60, 120, 300), rows(100, 16, [140, 300], items))).toBe(
      paragraphs(...menu, table(...items)),
    );
  });

  test('one frame may hold sections with columns of their own', async () => {
    const items = [
      ['Item', 'Qty', 'Amount'],
      ['Rope', '2', '9.00'],
    ];
    const page = [
      grid([72, 250, 500], [60, 90]),
      rows(
        72,
        12,
        [75, 255],
        [
          ['Seller', 'Buyer'],
          ['Ada', 'Bea'],
        ],
      ),
      grid([72, 300, 400, 500], [90, 104, 118]),
      rows(100, 14, [75, 305, 405], items),
    ];
    expect(await convert(...page)).toBe(paragraphs(table(['Seller Ada', 'Buyer Bea']), table(...items)));
  });

  test('clauses whose numbers hang in the margin are no table', async () => {
    const clause = (y, number) =>
      row(y, [72, 130], [number, 'The master shall report to the harbour office within a day of']) +
      text(130, y + 12, 'arriving.');
    const sentence = 'The master shall report to the harbour office within a day of arriving.';
    expect(await convert(clause(100, '4.1'), clause(130, '4.2'), clause(160, '4.3'))).toBe(
      paragraphs(...['4.1', '4.2', '4.3'].map((number) => `${number} ${sentence}`)),
    );
  });
});

describe('check boxes', () => {
  const square = (x) => `${x} 691 9 9 re S `;
  const sides = (x) => grid([x, x + 9], [92, 101]);
  const disc = (x, radius, paint) => {
    const [cx, cy, k] = [x + 4.5, 695.5, 0.55 * radius];
    const arcs = [
      [radius, k, k, radius, 0, radius],
      [-k, radius, -radius, k, -radius, 0],
      [-radius, -k, -k, -radius, 0, -radius],
      [k, -radius, radius, -k, radius, 0],
    ];
    return `${cx + radius} ${cy} m ${arcs.map((arc) => `${arc.map((value, at) => value + (at % 2 ? cy : cx)).join(' ')} c`).join(' ')} ${paint} `;
  };
  const labels = text(85, 100, 'Yes') + text(125, 100, 'No');

  test.each([
    ['a cross', square(72) + square(112) + rule(72, 92, 81, 101) + rule(72, 101, 81, 92)],
    ['a tick', `${sides(72)}${sides(112)}73 696 m 76 692 l 82 702 l S `],
    ['a typed X', square(72) + square(112) + text(73.5, 100, 'X', { size: 9 })],
    ['a dot in a ring', disc(72, 4.5, 'S') + disc(112, 4.5, 'S') + disc(72, 2.2, 'f')],
  ])('%s marks a choice', async (_, drawing) => {
    expect(await convert(drawing, labels)).toBe('[x] Yes [ ] No');
  });

  test('the key to a chart and the boxes for the digits of a number are none', async () => {
    expect(await convert('q 1 0 0 rg 72 691 9 9 re f 0 0 1 rg 112 691 9 9 re B Q ', labels)).toBe('Yes No');
    expect(await convert(text(72, 100, 'Code'), square(100), square(109), square(118))).toBe('Code');
  });
});

test('a glyph that its font does not name is shown and reported', async () => {
  expect(await read(pdf([glyphs(72, 100, ['\ue123', '4', '2'])]))).toMatchObject({
    markdown: '\ufffd42',
    warnings: ['Characters that their font does not name are shown as \ufffd: page 1.'],
  });
});
