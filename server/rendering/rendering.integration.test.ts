import { DOMParser, onWarningStopParsing } from '@xmldom/xmldom';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { markdownOf } from '../documents/testing/read.ts';
import { writeDocx } from './docx/document.ts';
import { layoutOf } from './layout.ts';
import { writePrintablePage, writeWebPage } from './page.ts';
import { parseMarkdown } from './parse.ts';

const draft = (markdown, options) => ({
  parsed: parseMarkdown({ markdown, template: {}, ...options }),
  template: {},
  pictureFiles: new Map(),
});
const html = (markdown, options) => draft(markdown, options).parsed.body.trim();
const throughWord = async (markdown) => (await markdownOf((await writeDocx(draft(markdown))).bytes)).trim();

describe('Markdown', () => {
  test.each([
    ['\ufeff# Tide\r\n\r\n# Tide', '<h1 id="tide">Tide</h1>\n<h1 id="tide-1">Tide</h1>'],
    ['- [x] ebb\n- `[ ] flood`', '<ul>\n<li class="task-list-item">☒ ebb</li>\n<li><code>[ ] flood</code></li>\n</ul>'],
    ['README.md, www.site.test.com', '<p>README.md, <a href="http://www.site.test.com">www.site.test.com</a></p>'],
    ['From $5 to $6', '<p>From $5 to $6</p>'],
    ['$a<b$ and `$c$`', '<p><span data-tex="inline">a&lt;b</span> and <code>$c$</code></p>'],
    ['```mermaid\na-->b\n```', '<pre data-diagram="0"><code class="language-mermaid">a--&gt;b\n</code></pre>'],
  ])('%j', (markdown, expected) => expect(html(markdown)).toBe(expected));

  test('brackets are math only with preprocessMath', () => {
    expect(html('\\(x\\)')).toBe('<p>(x)</p>');
    expect(html('\\(x\\)\n\n\\[y\\]', { preprocessMath: true })).toMatch(/"inline">x<.*"display">y</s);
  });

  test.each([
    '[a](javascript:run())',
    '<a href=" JaVa&#9;script:run()">a</a>',
    '<a href="data:text/html,run()">a</a>',
    '<p onclick="run()">a</p>',
    '<svg><script>run()</script></svg>a',
    '<form action="javascript:run()"><button formaction="javascript:run()">a</button></form>',
    '<meta http-equiv="refresh" content="0;url=run()">a',
    '<object data="run()"></object><base href="run()"><link rel="stylesheet" href="run()">a',
    '<math><mtext><table><mglyph><style><img src="x" onerror="run()"></style></mglyph></table></mtext></math>a',
    '<!-- run() -->a',
  ])('%s keeps only its text', (markdown) => {
    expect(html(markdown)).not.toContain('run()');
    expect(html(markdown).replace(/<[^>]*>/g, '')).toBe('a');
  });

  test('a warning names the HTML that was removed', async () => {
    const markdown = 'A List<Ship> <svg><text>9</text></svg> <a href="file:///a">b</a> <b onclick="run()">c</b>';
    expect((await writeWebPage(draft(markdown))).warnings).toEqual([
      'Removed as unsafe or unknown HTML: <svg> elements, href addresses other than http/https/mailto/tel, <ship> tags.',
    ]);
  });

  test('a formula that is wrong stays as text, with a warning, and none can make a link', async () => {
    const { fragment, warnings } = await writeWebPage(draft('$\\nope$ $\\href{javascript:run()}{x}$'));
    expect(fragment).toContain('<code>\\nope</code>');
    expect(fragment).not.toContain('href=');
    expect(warnings).toEqual([expect.stringContaining('Undefined control sequence')]);
  });
});

describe('DOCX', () => {
  test.each([
    'A **bold *mixed*** ~~old~~ `code` [link](https://site.test/?a=1&b=2)',
    '1. One\n   - Inner\n2. Two\n\nBetween\n\n1. Again',
    '> Quoted',
    '```\nif (a < b)\n\tgo();\n```',
    '$\\sum_{i=1}^{n} i^{2}=\\sqrt[3]{x}$',
    '$\\left(\\begin{matrix}a & b \\\\ c & d\\end{matrix}\\right)$',
  ])('%j reads back the same', async (markdown) => expect(await throughWord(markdown)).toBe(markdown));

  test('a link to a heading finds its bookmark, and no two bookmarks share a number', async () => {
    const { bytes } = await writeDocx(draft('# Ebb\n\n# Höhe\n\n[Go](#höhe)'));
    const xml = strFromU8(unzipSync(bytes)['word/document.xml']);
    const [first, second] = xml.matchAll(/<w:bookmarkStart w:name="(\w+)" w:id="(\d+)"/g);
    expect(first[2]).not.toBe(second[2]);
    expect(xml).toContain(`w:anchor="${second[1]}"`);
  });

  test('odd input loses no text and leaves every part well-formed', async () => {
    const markdown = [
      'Bell\u0007 \ud800 & <unknown>kept</unknown>',
      '<table><caption>Caption</caption><tr></tr><tr><td rowspan="99" colspan="0"><ul><li>Cell<li></ul></td><td></td></tr></table>',
      `${'> '.repeat(14)}- Deep`,
      '<ul>Stray<li>Item</li></ul>',
      '<constructor>Named</constructor> [far](#nowhere) $\\text{a\u0007<b}$ $\\sum$',
    ].join('\n\n');
    const { bytes } = await writeDocx(draft(markdown));
    for (const [name, part] of Object.entries(unzipSync(bytes))) {
      if (!/\.(xml|rels)$/.test(name)) continue;
      expect(strFromU8(part)).not.toContain('\u0007');
      new DOMParser({ onError: onWarningStopParsing }).parseFromString(strFromU8(part), 'text/xml');
    }
    expect(await markdownOf(bytes)).toMatch(/Bell.*kept.*Caption.*Cell.*Deep.*Stray.*Item.*Named far/s);
  });
});

test('margins are as given, but leave room for a header and a footer', () => {
  const margins = { top: 0, right: 0, bottom: 0, left: 10 };
  expect(layoutOf({ margins }).margins).toEqual(margins);
  expect(layoutOf({ margins, headerText: 'a', headerHeight: 100, showPageNumbers: true }).margins).toEqual({
    ...margins,
    top: 124,
    bottom: 56,
  });
});

test('a printed table is sized to the paper by its longest words, and a very long word is broken', async () => {
  const printed = async (cell, count) =>
    (await writePrintablePage(draft(`|${`${cell}|`.repeat(count)}\n|${'-|'.repeat(count)}`))).html;
  const wide = await printed('1234567890 kg', 20);
  expect(wide).toContain('font-size: min(1em, 100vw / var(--ems, 1))');
  expect(wide).toMatch(/<table style="--ems: 15[23]">/);
  expect(await printed('f'.repeat(128), 1)).toMatch(/<table style="--ems: 16">.*<th style="overflow-wrap: anywhere/s);
});
