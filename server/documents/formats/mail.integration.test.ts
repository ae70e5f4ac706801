import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { eml, filePart, msg, storedRtf, textPart } from '../testing/mail.ts';
import { docx, onePixelPng, paragraph, workbook } from '../testing/office.ts';
import { lines, markdownOf, paragraphs, read } from '../testing/read.ts';

const from = '**From:** Ada \\<ada@example.com>';

test('a message gives its subject, headers and text, whatever it is called', async () => {
  const message = lines(
    'Received: from mail.example.com by mx.example.com',
    'From: =?utf-8?q?Zo=C3=AB?= <zoe@example.com>',
    'To: a@example.com,\n Team: b@example.com;',
    'Subject: =?windows-1252?Q?5_=80_*due*?=',
    'Date: Wed, 04 Mar 2026 10:00:00 +0100',
    'Content-Type: text/plain; charset=iso-8859-1',
    'Content-Transfer-Encoding: quoted-printable',
    '',
    '=93Paid=94 <b>today\nAda\n\n# 2',
  );
  const expected = paragraphs(
    '# 5 € \\*due\\*',
    '**From:** Zoë \\<zoe@example.com>  \n**To:** a@example.com, b@example.com  \n**Date:** Wed, 04 Mar 2026 10:00:00 +0100',
    '“Paid” \\<b>today  \nAda',
    '\\# 2',
  );
  for (const saved of [message, `\ufeff${message.replaceAll('\n', '\r\n')}`, iconv.encode(message, 'utf-16')])
    expect(await read(saved, { name: 'a.txt' })).toEqual({
      format: 'eml',
      title: '5 € *due*',
      markdown: expected,
      warnings: [],
    });
});

test('a message may have the line ends of an old Mac, and text with no headers is none', async () => {
  expect(await markdownOf('\rSubject: Hi\rFrom: Ada <ada@example.com>\r\rDue', { name: 'a.eml' })).toBe(
    paragraphs('# Hi', from, 'Due'),
  );
  await expect(read('Hello\n\nworld', { name: 'a.eml' })).rejects.toMatchObject({ code: 'DOCUMENT_DAMAGED' });
});

test('a note that only looks like a message stays text', async () => {
  expect((await read('From: ada@example.com\nDate: Monday\nOwner: Bea\n\nCall back.')).format).toBe('text');
});

test('the HTML is preferred, and its logo is no attachment to miss', async () => {
  const logo = [['Content-Type: image/png', 'Content-ID: <logo>'], onePixelPng];
  const message = eml('Hi', [textPart('<p><b>Due</b> <img src="cid:logo" alt="Acme">', 'text/html'), logo], 'related');
  expect(await read(message)).toMatchObject({ markdown: paragraphs('# Hi', from, '**Due** ![Acme]()'), warnings: [] });
  expect(await markdownOf(message, { embedImages: true })).toContain('![Acme](data:image/png;base64,');
});

test('a picture within the text that cannot be read is named', async () => {
  const picture = [['Content-Type: image/png', 'Content-ID: <bill>'], onePixelPng.subarray(0, 40)];
  const { warnings } = await read(
    eml('Hi', [textPart('<p>Due <img src="cid:bill">', 'text/html'), picture], 'related'),
  );
  expect(warnings).toEqual([expect.stringMatching(/^The attachment "1" was not read/)]);
});

test('attachments are converted in turn, and one that cannot be is named', async () => {
  const forwarded = eml('Inner', [
    textPart('See the sheet.'),
    filePart(
      'dues.xlsx',
      workbook({
        Q1: [
          ['a', 'b'],
          [1, 2],
        ],
      }),
    ),
  ]);
  const { markdown, warnings } = await read(
    eml('Outer message', [
      textPart('<p>Hello.<!-- never closed', 'text/html'),
      filePart('terms.docx', docx(paragraph('Pay soon.'))),
      filePart('film.bin', Buffer.from([0, 1, 2, 3, 0, 0])),
      filePart('app.log', '# not  a heading'),
      filePart('fwd.eml', forwarded, 'message/rfc822'),
    ]),
  );
  expect(markdown).toBe(
    paragraphs(
      ...[
        '# Outer message',
        from,
        'Hello.',
        '## Attachment: terms.docx',
        'Pay soon.',
        '## Attachment: film.bin',
        '(not read)',
      ],
      ...[
        '## Attachment: app.log',
        '```\n# not  a heading\n```',
        '## Attachment: fwd.eml',
        '### Inner',
        from,
        'See the sheet.',
      ],
      ...['#### Attachment: dues.xlsx', '###### Q1', lines('| a | b |', '| --- | --- |', '| 1 | 2 |')],
    ),
  );
  expect(warnings).toEqual([expect.stringMatching(/"film.bin" was not read: .*no known format/)]);
});

test('attachments that lie too deep, or are too many, refuse the message', async () => {
  const nest = (depth) =>
    eml('a'.repeat(depth + 1), [depth ? filePart('a.eml', nest(depth - 1), 'message/rfc822') : textPart('Core')]);
  expect(await markdownOf(nest(5))).toContain('Core');
  await expect(read(nest(6))).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: expect.stringContaining('limit of 5'),
  });
  const sixty = eml('Many', Array(60).fill(filePart('a.txt', 'a')));
  await expect(read(eml('Twice as many', Array(2).fill(filePart('a.eml', sixty))))).rejects.toThrow('limit of 100');
});

test.each([
  ['plain text', { '1000001F': 'Due: 5 €' }, 'Due: 5 €'],
  ['text of an older Outlook', { '1000001E': iconv.encode('Due: 5 €', 'cp1252') }, 'Due: 5 €'],
  ['HTML', { '1000001F': 'Plain', 10130102: Buffer.from('<p><b>Due</b>: 5 €') }, '**Due**: 5 €'],
  [
    'HTML within RTF',
    {
      10090102: storedRtf(
        String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1 {\*\htmltag84 <b>}Due{\*\htmltag92 </b>}: 5 \'80}`,
      ),
    },
    '**Due**: 5 €',
  ],
  ['RTF', { 10090102: storedRtf(String.raw`{\rtf1\ansi\ansicpg1252 {\b Due}: 5 \'80\par}`) }, '**Due**: 5 €'],
])("Outlook's message with %s", async (_, body, text) => {
  const sender = { '0037001F': 'Dues', '0C1A001F': 'Ada', '0C1F001F': 'ada@example.com' };
  expect(await read(msg({ ...sender, ...body }, { 'a.csv': 'x;y\n1;2' }))).toMatchObject({
    format: 'msg',
    markdown: paragraphs(
      '# Dues',
      from,
      text,
      '## Attachment: a.csv',
      lines('| x | y |', '| --- | --- |', '| 1 | 2 |'),
    ),
  });
});

test('each attachment is read in the charset that it declares, and one that declares none gets a warning', async () => {
  const attached = (name, text, charset) =>
    filePart(name, iconv.encode(text, charset), `text/plain; charset="${charset}"`);
  const { markdown, warnings } = await read(
    eml('Names', [
      textPart('See the files.'),
      [['Content-Disposition: attachment; filename="plain.csv"'], iconv.encode('Café', 'windows-1252')],
      attached('a.txt', 'Işık', 'windows-1254'),
      filePart('inner.eml', eml('Inner one', [attached('b.txt', 'Łódź', 'iso-8859-2')]), 'message/rfc822'),
      attached('a.txt', 'Да', 'koi8-r'),
    ]),
  );
  expect(markdown).toMatch(/Café.*Işık.*Łódź.*Да/s);
  expect(warnings).toEqual([expect.stringMatching(/^The attachment "plain.csv": The text does not declare its enc/)]);
});
