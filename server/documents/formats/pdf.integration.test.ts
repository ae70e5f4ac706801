import { describe, expect, test } from 'vitest';
import { block, fullPagePicture, glyphs, grid, pdf, row, rule, text } from '../testing/pdf.ts';
import { lines, markdownOf, paragraphs, read, table } from '../testing/read.ts';

const prose = (name) => [
  `${name} begins here and runs along the quay past`,
  'the cranes and the sheds where the nets are kept',
  'until it comes to the old light at the far end of it',
  'and stops.',
];
const whole = (name) => prose(name).join(' ');

describe('text', () => {
  test('headings are ranked by size, and found at the size of the body', async () => {
    const page = [
      text(72, 100, 'Harbour guide', { size: 20 }),
      text(72, 140, 'Arriving', { font: 'bold' }),
      block(72, 160, prose('One')),
      text(72, 230, 'FEES AND DUES'),
      block(72, 250, prose('Two')),
      text(72, 320, 'Table 1: Not a heading', { font: 'bold' }),
      block(72, 340, prose('Three')),
    ];
    const { markdown, title } = await read(pdf([page.join('')], { title: 'The guide' }));
    expect(title).toBe('The guide');
    expect(markdown).toBe(
      paragraphs(
        '# Harbour guide',
        '## Arriving',
        whole('One'),
        '### FEES AND DUES',
        whole('Two'),
        '**Table 1: Not a heading**',
        whole('Three'),
      ),
    );
  });

  test('an underscore that is drawn as a rule is read, and so is lowered text', async () => {
    const name =
      text(72, 100, 'low', { font: 'mono' }) + rule(90.6, 100, 94, 100) + text(94.5, 100, 'tide', { font: 'mono' });
    const formula = text(72, 130, 'Salt and H') + text(118.7, 132, '2', { size: 7 }) + text(122.6, 130, 'O');
    const markdown = await markdownOf(pdf([name + formula + block(72, 160, prose('One'))]));
    expect(markdown).toContain('low_tide');
    expect(markdown).toContain('H<sub>2</sub>O');
  });

  test('a bookmark makes a heading of a line that looks like any other', async () => {
    const file = pdf([text(72, 100, 'Tides') + block(72, 130, prose('One'))], {
      catalog: '/Outlines 100 0 R',
      extra: ['<</First 101 0 R>>', '<</Title(Tides)/Dest[200 0 R/Fit]>>'],
    });
    expect(await markdownOf(file)).toBe(paragraphs('# Tides', whole('One')));
  });

  test('so does a tag', async () => {
    const content = `/H2<</MCID 0>>BDC ${text(72, 100, 'Tides')} EMC ${block(72, 130, prose('One'))}`;
    const file = pdf([{ content, entries: '/StructParents 0' }], {
      catalog: '/MarkInfo<</Marked true>>/StructTreeRoot 100 0 R',
      extra: [
        '<</Type/StructTreeRoot/K 101 0 R/ParentTree<</Nums[0[101 0 R]]>>>>',
        '<</S/H2/P 100 0 R/Pg 200 0 R/K 0>>',
      ],
    });
    expect(await markdownOf(file)).toBe(paragraphs('## Tides', whole('One')));
  });

  test('lists keep their numbers, their depth and their wrapped lines', async () => {
    const page = [
      row(100, [72, 90], ['7.', 'Moor the boat with two lines at the bow and two']),
      text(90, 112, 'at the stern'),
      row(124, [90, 105], ['•', 'fenders out']),
      row(136, [72, 90], ['8.', 'Pay']),
    ];
    expect(await markdownOf(pdf([page.join('')]))).toBe(
      lines('7. Moor the boat with two lines at the bow and two at the stern', '   - fenders out', '8. Pay'),
    );
  });

  test('short lines of like length, such as an address, are not run together', async () => {
    const address = [
      'Ship: Morning Star of the North',
      'Berth: East quay, by the crane',
      'Master: on leave until further',
    ];
    expect(
      await markdownOf(pdf([block(72, 100, address) + text(72, 200, `${whole('One').slice(0, 100)}.`)])),
    ).toContain(paragraphs(...address));
  });

  test.each([
    ['numbers', ['12', '345', '6.5', '7,890', '23']],
    ['words', ['apples', 'pears', 'green beans', 'flour', 'milk']],
    ['tasks', ['Call the pilot today', 'Pick up the charts', 'Renew the licence', 'Book a berth in May']],
    ['a log', [1, 2, 3].map((job) => `2024-03-01 12:00:0${job} worker finished job ${job} in 13 ms`)],
    ['a log with levels', ['INFO the worker has begun', 'WARN the disk is nearly full', 'ERROR the disk is full now']],
    ['a log with no times', [1, 2, 3, 4].map((job) => `worker${job} has finished its job and waits for the next`)],
  ])('the lines of %s are not run together', async (_, entries) => {
    expect(await markdownOf(pdf([block(72, 100, entries)]))).toBe(paragraphs(...entries));
  });

  test.each([
    [['555 Broadway Suite 1200', 'New York NY 10012']],
    [['Ada Brown', 'Mill Lane 12', 'Leith Ltd.']],
    [['apples', 'pears', 'plums']],
    [['buy some milk', 'call the pilot']],
    [['Call the pilot.', 'Pay the dues.']],
    [['120', '345']],
  ])('the few short lines %j keep their breaks', async (entries) => {
    expect((await markdownOf(pdf([block(72, 100, entries)]))).split(/ *\n+/)).toEqual(entries);
  });

  test('a short sentence is joined, also before a capital', async () => {
    const sentence = ['Wir danken Ihnen sehr fuer den', 'Auftrag und die Geduld.'];
    expect(await markdownOf(pdf([block(72, 100, sentence)]))).toBe(sentence.join(' '));
  });

  test('the last item of a list goes on over the page', async () => {
    const items = ['• Moor', '• Pay', '• Rest', `• ${prose('One')[0]}`];
    const file = pdf([block(72, 600, items), block(78, 100, prose('One').slice(1))]);
    expect(await markdownOf(file)).toContain(`- ${whole('One')}`);
  });

  test('prose in a narrow column is still joined', async () => {
    const narrow = ['The old light', 'at the end of', 'the quay was', 'put out in', 'the spring.'];
    expect(await markdownOf(pdf([block(72, 100, narrow)]))).toBe(narrow.join(' '));
  });

  test('a broken word is mended, and a compound keeps its hyphen', async () => {
    const page = block(72, 100, [
      'The long-term plan of the board asks for dredg-',
      'ing of the channel, as part of a wider and long-',
      'term effort.',
    ]);
    expect(await markdownOf(pdf([page]))).toBe(
      'The long-term plan of the board asks for dredging of the channel, as part of a wider and long-term effort.',
    );
  });

  test('code keeps its indentation, and links their targets', async () => {
    const content =
      block(72, 100, prose('One')) +
      text(72, 170, 'Chart') +
      block(72, 200, ['if (a * b) {', '    go();', '}'], { font: 'mono' });
    const entries = '/Annots[<</Subtype/Link/Rect[70 618 110 632]/A<</S/URI/URI(https://example.com/c)>>>>]';
    expect(await markdownOf(pdf([{ content, entries }]))).toBe(
      paragraphs(whole('One'), '[Chart](https://example.com/c)', lines('```', 'if (a * b) {', '    go();', '}', '```')),
    );
  });

  test('text that cannot be seen is left out, but white on a colour is kept', async () => {
    const page = [
      text(72, 100, 'Plain.'),
      text(72, 130, 'white', { before: '1 g' }),
      text(72, 160, 'inkless', { before: '3 Tr' }),
      text(900, 190, 'outside'),
      `q 0 0 1 rg 60 560 200 30 re f Q ${text(72, 220, 'Reversed.', { before: '1 g' })}`,
    ];
    expect(await markdownOf(pdf([page.join('')]))).toBe(paragraphs('Plain.', 'Reversed.'));
  });

  test('form values and comments are kept, and so is a watermark', async () => {
    const field = '<</Subtype/Widget/FT/Tx/T(ship)/V(Ada)/DA(/Helv 10 Tf 0 g)/Rect[100 688 200 702]/AP<</N 100 0 R>>>>';
    const note = '<</Subtype/Text/Rect[0 0 9 9]/Contents(Check this)>>';
    const shown = 'BT /regular 10 Tf 2 4 Td (Ada) Tj ET';
    const content = `${text(72, 100, 'Ship:')} BT /regular 60 Tf .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET`;
    const file = pdf([{ content, entries: `/Annots[${field}${note}]` }], {
      extra: [`<</Subtype/Form/BBox[0 0 100 14]/Resources 3 0 R/Length ${shown.length}>>stream\n${shown}\nendstream`],
    });
    expect(await markdownOf(file)).toBe(
      paragraphs('Ship: Ada', 'Comment on page 1: Check this', 'Watermark of page 1: DRAFT'),
    );
  });

  test('the recognized text behind a scan is read', async () => {
    expect(await read(pdf([fullPagePicture + block(72, 100, prose('One'), { before: '3 Tr' })]))).toMatchObject({
      markdown: whole('One'),
      warnings: ["The text is the file's own OCR of a scan, and may have mistakes: page 1."],
    });
  });

  test('a small picture and a background are named as not read, but an icon is not', async () => {
    const page = (width, height) => `q ${width} 0 0 ${height} 0 0 cm /Picture Do Q ${block(72, 100, prose('One'))}`;
    expect((await read(pdf([page(120, 20), page(24, 24), page(612, 792)]))).warnings).toEqual([
      'Any text in the pictures was left out: pages 1, 3.',
    ]);
  });

  test('a page with a formula is named', async () => {
    const page = {
      content: 'BT /math 10 Tf 72 700 Td (x) Tj ET',
      entries: '/Resources<</Font<</math<</Subtype/Type1/BaseFont/CMMI10>>>>>>',
    };
    expect((await read(pdf([block(72, 100, prose('One')), page]))).warnings).toEqual([
      expect.stringMatching(/^Formulas are given as plain characters.*: page 2\.$/),
    ]);
  });

  test('a page that lies on its side is turned upright', async () => {
    const page = prose('One').map((line, index) => text(100 + index * 12, 700, line, { turned: true }));
    expect(await markdownOf(pdf([page.join('')]))).toBe(whole('One'));
  });
});

describe('reading order', () => {
  test('columns are read one after the other, also when they were drawn across', async () => {
    const side = (name) => [...prose(name).slice(0, 3), ...prose(name).slice(1, 3), ...prose(name).slice(1)];
    const page = side('Left').map((line, index) => row(100 + index * 12, [72, 320], [line, side('Right')[index]]));
    expect(await markdownOf(pdf([page.join('')]))).toBe(paragraphs(side('Left').join(' '), side('Right').join(' ')));
  });

  test('a wide table above two columns is not cut along their gutter', async () => {
    const figures = [1, 2, 3, 4, 5].map((n) => [`${n}`, '10', '20', '30']);
    const wide = figures.map((cells, index) => row(100 + index * 12, [100, 200, 350, 450], cells)).join('');
    const column = (x, name) => block(x, 200, prose(`${name} 1`)) + block(x, 260, prose(`${name} 2`));
    expect(await markdownOf(pdf([wide + column(72, 'Left') + column(320, 'Right')]))).toBe(
      paragraphs(table(...figures), ...['Left 1', 'Left 2', 'Right 1', 'Right 2'].map(whole)),
    );
  });

  test('a two-page spread is read page by page', async () => {
    const half = (x, name) =>
      text(x, 80, `${name} page has a title that spans both columns`, { size: 16 }) +
      block(x, 110, prose(`${name} 1`)) +
      block(x + 250, 110, prose(`${name} 2`));
    const markdown = await markdownOf(
      pdf([{ content: half(50, 'Left') + half(660, 'Right'), entries: '/MediaBox[0 0 1224 792]' }]),
    );
    expect(markdown.match(/(Left|Right) \w+/g)).toEqual([
      'Left page',
      'Left 1',
      'Left 2',
      'Right page',
      'Right 1',
      'Right 2',
    ]);
  });

  test('running heads and page numbers go, and a sentence crosses the page break', async () => {
    const page = (number, body) => text(72, 40, 'Annual report') + block(72, 100, body) + text(300, 760, `${number}`);
    const file = pdf([page(11, prose('One').slice(0, 2)), page(12, prose('One').slice(2))]);
    expect(await markdownOf(file)).toBe(paragraphs('Annual report', whole('One')));
  });

  test('numbered headings at the top of each page are no running head', async () => {
    const page = (number) => text(72, 80, `Exercise ${number}`, { font: 'bold' }) + block(72, 110, prose('One'));
    expect(await markdownOf(pdf([page(1), page(2)]))).toBe(
      paragraphs('# Exercise 1', whole('One'), '# Exercise 2', whole('One')),
    );
  });

  test('a paragraph that short pages repeat is no running head', async () => {
    const page = (name) => text(72, 50, `Dear ${name},`) + text(72, 90, 'Your berth is ready.') + text(72, 130, name);
    const markdown = await markdownOf(pdf([page('Ada'), page('Bea')]));
    expect(markdown.match(/Your berth is ready/g)).toHaveLength(2);
  });

  test('letters that are spaced out one by one stay a word', async () => {
    const placed = (y, value, step) => [...value].map((letter, at) => glyphs(72 + at * step, y, letter)).join('');
    expect(await markdownOf(pdf([placed(100, 'HARBOUR DUES', 7.5) + placed(200, 'ABCD', 11)]))).toMatch(
      /HARBOUR DUES\s+A B C D/,
    );
  });

  test('a ticked box of a form is told from an empty one, although its tick is a drawing', async () => {
    const box = (y, state) =>
      `<</Type/Annot/Subtype/Widget/FT/Btn/T(box${y})/Rect[72 ${790 - y} 82 ${800 - y}]/V/${state}/AS/${state}/AP<</N<</Yes 102 0 R>>>>>>`;
    const tick = '<</Subtype/Form/BBox[0 0 10 10]/Length 13>>stream\n1 1 m 9 9 l S\nendstream';
    const page = { content: text(88, 100, 'Pilot') + text(88, 140, 'Tug'), entries: '/Annots[100 0 R 101 0 R]' };
    const file = pdf([page], { extra: [box(100, 'Yes'), box(140, 'Off'), tick] });
    expect(await markdownOf(file)).toBe(paragraphs('[x] Pilot', '[ ] Tug'));
  });

  test('a total at the foot of each page is no page number', async () => {
    const page = (total) => block(72, 100, prose('One')) + text(72, 740, total);
    expect(await markdownOf(pdf([page('Total 120'), page('Total 75')]))).toMatch(/Total 120.*Total 75/s);
  });

  test.each([
    ['Serial 900%', true],
    ['Invoice no. 2024-1%', true],
    ['TK-410%', true],
    ['143%', false],
    ['Quick reference %', false],
    ['Harbour Review 143%', false],
    ['Harbour Review, No. 3, 143%', false],
    ['Invoice 77, page no. %', false],
  ])('a foot that counts as in "%s" is kept: %s', async (pattern, isKept) => {
    const feet = [...'1234'].map((digit) => pattern.replace('%', digit));
    const pages = feet.map((foot) => block(72, 100, prose('One')) + text(72, 750, foot) + text(480, 750, 'Copy'));
    const markdown = await markdownOf(pdf(pages));
    expect(feet.filter((foot) => markdown.includes(foot))).toEqual(isKept ? feet : []);
  });

  const withFeet = (feet) => read(pdf(feet.map((foot) => block(72, 100, prose('One')) + row(750, [72, 480], foot))));

  test.each([
    ['143%', '"1431" to "1434"'],
    ['Locker 20%', '"Locker 201" to "Locker 204"'],
    ['Week %', '"Week 1" to "Week 4"'],
  ])('a foot "%s" may count something other than pages, so a warning gives it', async (pattern, range) => {
    const { warnings } = await withFeet([...'1234'].map((digit) => [pattern.replace('%', digit)]));
    expect(warnings).toEqual([`Footer of pages 1-4 left out, as it counts up like a page number: ${range}.`]);
  });

  test.each(['%', '- % -', 'Page 1% of 30', '%/4'])('the page number "%s" goes without a trace', async (pattern) => {
    expect(await withFeet([...'1234'].map((digit) => [pattern.replace('%', digit)]))).toMatchObject({
      markdown: paragraphs(...Array(4).fill(whole('One'))),
      warnings: [],
    });
  });

  test('what else a footer says is given once, with its pages', async () => {
    const sums = ['120', '75', '75', '9'];
    const { markdown, warnings } = await withFeet(
      sums.map((sum, at) => [`Account 4471, page ${at + 1}`, `Sum ${sum}`]),
    );
    expect(markdown.split('\n\n').slice(4)).toEqual([
      'Footer of pages 1-4: Account 4471',
      'Footer of page 1: Sum 120',
      'Footer of pages 2-3: Sum 75',
      'Footer of page 4: Sum 9',
    ]);
    expect(warnings).toEqual([]);
  });

  test('right-to-left text is given as it is read, with ligatures, numbers and Latin words intact', async () => {
    const seen = [...'.', ...'2024', ' ', ...'ماع', ' ', ...'Port OS', ' ', 'م', 'لا', ...'سلا'];
    expect(await markdownOf(pdf([glyphs(300, 100, seen)]))).toBe('السلام Port OS عام 2024.');
  });

  test('Japanese lines are joined without a space', async () => {
    const [first, second] = [
      '今年は港に入る船の数が増えて職員は毎日の作業を短い時間で終えられるように',
      'なりました。',
    ];
    expect(await markdownOf(pdf([glyphs(72, 100, first) + glyphs(72, 112, second)]))).toBe(first + second);
  });
});

describe('tables', () => {
  const xs = [75, 205, 305];

  test('a ruled cell may wrap, and cannot break out', async () => {
    const page = [
      grid([72, 200, 300, 400], [90, 104, 130]),
      row(100, xs, ['Ship', 'Berth', 'Note']),
      row(114, xs, ['Morning Star of the', '4', 'a | b']),
      text(75, 126, 'North'),
    ];
    expect(await markdownOf(pdf([page.join('')]))).toBe(
      table(['Ship', 'Berth', 'Note'], ['Morning Star of the North', '4', 'a \\| b']),
    );
  });

  test('the rows of a dense table stay apart without rules between them', async () => {
    const rows = [
      ['Cod', '1,200', '31'],
      ['Hake', '980', '7'],
      ['Ling', '15', '2'],
      ['Sole', '4', '90'],
    ];
    const page =
      grid([72, 200, 300, 400], [90, 104, 128, 152]) +
      row(100, xs, ['Fish', 'Kg', 'Boxes']) +
      rows.map((cells, index) => row(113 + index * 12, xs, cells)).join('');
    expect(await markdownOf(pdf([page]))).toBe(table(['Fish', 'Kg', 'Boxes'], ...rows));
  });

  test('alignment alone makes a table, with its empty and wrapped cells', async () => {
    const page = [
      block(72, 100, prose('One')),
      row(180, xs, ['Item', 'Count', 'State']),
      rule(72, 184, 400, 184),
      row(196, xs, ['Rope', '', 'Worn at both']),
      text(305, 208, 'ends'),
      row(224, xs, ['Buoy', '12', '']),
      row(240, xs, ['Oar', '3', 'New']),
    ];
    const expected = table(
      ['Item', 'Count', 'State'],
      ['Rope', '', 'Worn at both ends'],
      ['Buoy', '12', ''],
      ['Oar', '3', 'New'],
    );
    expect(await markdownOf(pdf([page.join('')]))).toBe(paragraphs(whole('One'), expected));
  });

  test('heads on the left belong to figures on the right', async () => {
    const page =
      row(100, [72, 132, 192], ['Boats', 'Nets', 'Crew']) +
      [1, 2, 3].map((n) => row(100 + n * 13, [122, 182, 242], [`${n}`, '5', '7'])).join('');
    expect(await markdownOf(pdf([page]))).toBe(table(['Boats', 'Nets', 'Crew'], ...[1, 2, 3].map((n) => [n, 5, 7])));
  });

  test('vertical rules in the header alone still part the body', async () => {
    const page =
      grid([72, 200, 300, 400], [90, 104]) +
      grid([72, 400], [104, 118, 132]) +
      [
        ['A', 'B', 'C'],
        ['x', '', '2'],
        ['y', '3', '4'],
      ]
        .map((cells, index) => row(100 + index * 14, xs, cells))
        .join('');
    expect(await markdownOf(pdf([page]))).toBe(table(['A', 'B', 'C'], ['x', '', '2'], ['y', '3', '4']));
  });

  test('a table goes on over the page without its repeated header', async () => {
    const page = (cells) =>
      grid([72, 200, 300, 400], [90, 104, 118]) + row(100, xs, ['A', 'B', 'C']) + row(114, xs, cells);
    expect(await markdownOf(pdf([page(['x', '1', '2']), page(['y', '3', '4'])]))).toBe(
      table(['A', 'B', 'C'], ['x', '1', '2'], ['y', '3', '4']),
    );
  });

  test('a box around text is no table', async () => {
    expect(await markdownOf(pdf([grid([60, 400], [80, 160]) + block(72, 100, prose('One'))]))).toBe(whole('One'));
  });
});

describe('files that cannot be read, or not wholly', () => {
  const page = text(72, 100, 'Open sesame.');

  test('a password opens an encrypted file, and a missing or wrong one is named', async () => {
    const file = pdf([page], { password: 'tide' });
    expect(await markdownOf(file, { password: 'tide' })).toBe('Open sesame.');
    await expect(read(file)).rejects.toMatchObject({
      code: 'DOCUMENT_ENCRYPTED',
      message: expect.stringContaining('needs a password'),
    });
    await expect(read(file, { password: 'ebb' })).rejects.toThrow(/does not open/);
  });

  test.each([
    ['blank pages', pdf(['', '']), 'DOCUMENT_EMPTY'],
    ['a file that is cut short', pdf([page]).subarray(0, 200), 'DOCUMENT_DAMAGED'],
    ['too many pages', pdf(Array(4).fill(page)), 'TOO_LARGE'],
  ])('%s', async (_, file, code) => {
    await expect(read(file, {}, { maxPages: 3 })).rejects.toMatchObject({ code });
  });

  test('a file that has lost its end is read as far as it goes, with a warning', async () => {
    const file = pdf([page]);
    expect(await read(file.subarray(0, file.indexOf('startxref')))).toMatchObject({
      markdown: 'Open sesame.',
      warnings: [expect.stringContaining('cut short')],
    });
  });

  test('a page whose content is damaged is named', async () => {
    const file = pdf([page, { content: '', entries: '/Contents 100 0 R' }], {
      extra: ['<</Filter/FlateDecode/Length 8>>stream\nnot zlib\nendstream'],
    });
    expect((await read(file)).warnings).toEqual([expect.stringMatching(/damaged.*page 2/)]);
  });
});
