import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isValidAdf } from '../../../../examples/jira/index.ts';
import { oneLine } from '../../../results/reports/text.ts';
import { adfToMarkdown } from './read-adf.ts';
import { wikiToMarkdown } from './read-wiki.ts';
import { badge, list, panel, paragraph, strong, table, toAdf, toWiki } from './write.ts';

const node = (type, attrs, ...content) => ({ type, ...(attrs && { attrs }), ...(content.length > 0 && { content }) });
const text = (words, ...marks) => ({ type: 'text', text: words, ...(marks.length > 0 && { marks }) });
const p = (...parts) => node('paragraph', null, ...parts.map((part) => (part.type ? part : text(part))));
const row = (type, ...cells) => node('tableRow', null, ...cells.map((cell) => node(type, null, p(cell))));
const doc = (...content) => ({ type: 'doc', version: 1, content });

test('ADF keeps its tables, lists, code, links and mentions', () => {
  const document = doc(
    node('heading', { level: 2 }, text('Steps')),
    node(
      'orderedList',
      { order: 3 },
      node('listItem', null, p('Open ', text('the cart', node('link', { href: 'https://a.example/cart' })))),
      node(
        'listItem',
        null,
        p('Type ', text('SAVE', node('code'))),
        node('bulletList', null, node('listItem', null, p('twice'))),
      ),
    ),
    p(
      node('mention', { id: '1', text: '@Support' }),
      ' by ',
      node('date', { timestamp: '86400000' }),
      node('hardBreak'),
      text('old', node('strike')),
      ' ',
      node('inlineCard', { url: 'https://a.example/x' }),
    ),
    node('table', null, row('tableHeader', 'Code', 'Total'), row('tableCell', 'A|B', '$5')),
    node('expand', { title: 'Log' }, node('codeBlock', { language: 'js' }, text('a *b*\nc'))),
    node('taskList', { localId: 'a' }, node('taskItem', { localId: 'b', state: 'DONE' }, text('Works'))),
    node(
      'mediaSingle',
      { layout: 'center' },
      node('media', { type: 'file', id: 'x', collection: '', alt: 'cart.png' }),
    ),
  );
  expect(isValidAdf(document)).toBe(true);
  expect(adfToMarkdown(document).split('\n\n')).toEqual([
    '## Steps',
    '3. Open [the cart](https://a.example/cart)\n4. Type `SAVE`\n   - twice',
    '@Support by 1970-01-02\n~~old~~ https://a.example/x',
    '| Code | Total |\n| --- | --- |\n| A\\|B | $5 |',
    '**Log**',
    '```js\na *b*\nc\n```',
    '- [x] Works',
    '(attached: cart.png)',
  ]);
});

test('a value in quotes stays as it was typed, whatever the editor has made of it', () => {
  const email = text('ann@a.example', node('link', { href: 'mailto:ann@a.example' }));
  const site = text('Shop.example', node('link', { href: 'http://shop.example/' }));
  const [bold, code] = [text('Total', node('strong')), text('$5', node('code'))];
  expect(adfToMarkdown(doc(p('"', email, '" “', site, '” "', bold, ' ', code, '" ', bold)))).toBe(
    '"ann@a.example" “Shop.example” "Total $5" **Total**',
  );
  expect(wikiToMarkdown('"[ann@a.example|mailto:ann@a.example]" "[mailto:bo@a.example]"')).toBe(
    '"ann@a.example" "bo@a.example"',
  );
});

test('the text in unknown or malformed nodes is kept', () => {
  expect(adfToMarkdown(doc(node('future', null, p('Inside')), null, { type: 'table', content: 3 }))).toBe('Inside');
});

test.each([
  [
    'h2. Steps\r\n# Open it\r\n## Slowly\r\n#* or not\r\n# Pay',
    '## Steps\n1. Open it\n   1. Slowly\n   - or not\n2. Pay',
  ],
  [
    '||Code||Total||\n|[a|https://a.example]|two\nlines|\n|A\\|B| |',
    '| Code | Total |\n| --- | --- |\n| [a](https://a.example) | two<br>lines |\n| A\\|B |  |',
  ],
  ['*+Both:+* and +*both*+', '**Both:** and **both**'],
  ['{code:js}\n# a *b* [c|d]\n{code}', '```js\n# a *b* [c|d]\n```'],
  ['*Bold*, _slanted_, -gone-, {{mono}} and {color:red}red{color}', '**Bold**, slanted, ~~gone~~, `mono` and red'],
  ['[~support] see [^log.txt] and !cart.png|thumbnail!', '@support see (attached: log.txt) and (attached: cart.png)'],
  [
    'Type "{{email}}" and {{secret:PW}}. Remember it as {{order}}',
    'Type "{{email}}" and {{secret:PW}}. Remember it as {{order}}',
  ],
  [
    'Type "*a* _b_", 2 * 3 - 1, -5 to 6-, snake_case_name. Wow! Yes!',
    'Type "*a* _b_", 2 * 3 - 1, -5 to 6-, snake_case_name. Wow! Yes!',
  ],
  [
    '{panel:title=Test steps|bgColor=#eee}\n# Go\n{panel}\n{quote}Said\nso{quote}',
    '**Test steps**\n\n1. Go\n\n> Said\n> so',
  ],
])('the wiki markup %j is read', (markup, markdown) => {
  expect(wikiToMarkdown(markup)).toBe(markdown);
});

const signs = [
  '|',
  '||',
  '{code}',
  '{{',
  '}}',
  '[~admin]',
  '[a|http://b]',
  '!a.png!',
  '*',
  '_',
  '-',
  '+',
  '\\',
  '\n',
  'h1. ',
  '# ',
  '&#92;',
  '(x)',
  ' ',
  'a',
  '"',
  '\0',
  '\ud800',
];
const hostile = fc.array(fc.constantFrom(...signs), { maxLength: 12 }).map((parts) => parts.join(''));

test('any text makes valid ADF', () => {
  const check = (words) =>
    isValidAdf(
      toAdf([
        panel('error', paragraph(strong(words))),
        list(words ? [paragraph(words)] : []),
        table([words, 'b'], [[words, badge('Not run')]]),
      ]),
    );
  fc.assert(fc.property(hostile, check), { seed: 1, numRuns: 300 });
});

test('any text stays text in wiki markup', () => {
  const check = (words) => {
    expect(wikiToMarkdown(toWiki([paragraph(words)]))).toBe(oneLine(words));
    const [, cells] = toWiki([table(['a', 'b'], [[words, words]])]).split('\n');
    expect(cells.replace(/\\./g, '').replace(/&#\d+;/g, '')).toMatch(/^(\|[^|{}[\]!*_\\]+|\|){2}\|$/);
  };
  fc.assert(fc.property(hostile, check), { seed: 1, numRuns: 1000 });
});

test('the stand-in refuses what the schema does', () => {
  expect(isValidAdf(doc(p(text(''))))).toBe(false);
  expect(isValidAdf(doc(node('table', null, node('tableRow', null, node('tableCell', null, text('bare'))))))).toBe(
    false,
  );
});
