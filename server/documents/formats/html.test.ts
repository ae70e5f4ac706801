import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { lines, markdownOf, read } from '../testing/read.ts';

const page = { name: 'page.html' };

test.each([
  [
    'what is not seen',
    '<title>T</title><style>p{}</style><p hidden>a</p><p style="display: none">b</p><script>c</script><p>d',
    'd',
  ],
  [
    'text that looks like markup',
    '<p># 1 *a* &lt;img src=x&gt; snake_case</p><p>1. no list</p><p><b>a</b> - b',
    lines('\\# 1 \\*a\\* \\<img src=x> snake_case', '', '1\\. no list', '', '**a** - b'),
  ],
  [
    'a shadow root, with its slots filled',
    '<x-a><template shadowrootmode=open><h2><slot name=t>no</slot></h2><p><slot name=u>Fallback</slot></p><ul><slot></slot></ul></template><li>a</li><span slot=t>Title</span><p slot=none>no</p></x-a><template><p>no</template>',
    lines('## Title', '', 'Fallback', '', '- a'),
  ],
  [
    'a slot that is passed on to an inner shadow root',
    '<x-a><template shadowrootmode=closed><x-b><template shadowrootmode=open>Dear <slot name=n></slot>,</template><slot slot=n></slot></x-b></template>Ada</x-a>',
    'Dear Ada,',
  ],
  ['list numbers', '<ol start=3><li>a<li value=9>b</li><ul><li>c</ul></ol>', lines('3. a', '9. b', '   - c')],
  [
    'task lists',
    '<ul><li><input type=checkbox checked> done<li><input type=checkbox>open</ul>',
    lines('- [x] done', '- [ ] open'),
  ],
  [
    'highlighted code',
    '<pre class="language-js"><div>a<span>()</span></div><div>  ```</div><button>Copy</button></pre>',
    lines('````js', 'a()', '  ```', '````'),
  ],
  ['split emphasis', '<b>a</b><strong>b </strong>c 10<sup>3</sup>', '**ab** c 10<sup>3</sup>'],
  ['a heading with a permalink', '<h2><b>1. Tides</b><a href="#tides">¶</a></h2>', '## 1. Tides'],
  ['a link around a card', '<a href="/x"><h3>Title</h3><p>Text</p></a>', '### [Title](/x)\n\nText'],
  [
    'script links and inline pictures',
    '<a href=" javascript:go()">a</a> <img alt="b" src="data:image/png;base64,AAAA">',
    'a ![b]()',
  ],
  [
    'rendered math',
    'So <span class="katex"><math><annotation encoding="application/x-tex">x_1</annotation></math><span>x1</span></span>',
    'So $x_1$',
  ],
  [
    'spans',
    '<table><caption>Cap</caption><tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d</table>',
    lines('Cap', '', '| a | b |  |', '| --- | --- | --- |', '|  | c | d |'),
  ],
  [
    'blocks in cells',
    '<table><tr><th>a|b<th><code>c\\|d</code><tr><td><ul><li>x<li>y</ul><td><table><tr><td>1<td>2</table></table>',
    lines('| a\\|b | `c\\\\\\|d` |', '| --- | --- |', '| - x<br>- y | 1; 2 |'),
  ],
  [
    'MathML',
    '<math><mfrac><mi>a</mi><mi>b</mi></mfrac><msup><mi>x</mi><mn>2</mn></msup></math>',
    '$\\frac{a}{b}x^{2}$',
  ],
  ['a summary', '<details><summary>Why?</summary>Tides</details>', 'Why?\n\nTides'],
  ['fields', 'To <input value=Ann><input type=password value=x><input type=hidden value=y>', 'To Ann'],
  ['a field of several lines', '<label>Note</label><textarea>a <b>\nc</textarea>', 'Note\n\na \\<b>  \nc'],
  ['spans shown as blocks', '<span style="display:block">12</span><span style="display: block">34</span>', '12\n\n34'],
  ['text after a nested list', '<ul><li>a<ul><li>b</ul>c</ul>', lines('- a', '', '  - b', '', '  c')],
  ['a heading that ends in a number sign', '<h2>Order #</h2><h2>C#</h2>', '## Order \\#\n\n## C#'],
  ['an old price', '<span style="text-decoration: line-through">50</span> 40', '~~50~~ 40'],
  ['ruby', '<ruby>潮<rp>(</rp><rt>しお</rt><rp>)</rp></ruby>', '潮(しお)'],
  ['lettered lists', '<ol type=a start=2><li>x</ol><ol type=I start=4><li>y</ol>', '- b. x\n\n- IV. y'],
  ['a link after an exclamation mark', '<p>!</p>New!<a href="/x">See</a> Go!', '!\n\nNew\\![See](/x) Go!'],
  ['emphasis that marks cannot show', '<b>注意：</b>満潮 <b>Note:</b> a', '<strong>注意：</strong>満潮 **Note:** a'],
  ['XHTML', '<?xml version="1.0"?><html><body>a<br/><script src="x"/><![CDATA[1 < 2]]></body></html>', 'a  \n1 < 2'],
  ['a table for layout', '<table><tr><td><h1>Title</h1><p>Text<td>Side</table>', '# Title\n\nText\n\nSide'],
])('%s', async (_, html, markdown) => {
  expect(await markdownOf(html, page)).toBe(markdown);
});

test('a web archive is read as its page, also when it is called a Word file', async () => {
  const archive = lines(
    'Subject: Export\nMIME-Version: 1.0\nContent-Type: multipart/related;\n boundary="=_x"\n',
    '--=_x\nContent-Type: text/html; charset=UTF-8\nContent-Transfer-Encoding: quoted-printable\n',
    '<h1 class=3D"a">Caf=C3=\n=A9</h1>',
    '--=_x\nContent-Type: image/png\n\nAAAA\n--=_x--',
  );
  expect(await markdownOf(archive.replaceAll('\n', '\r\n'), { name: 'page.doc' })).toBe('# Café');
});

test.each(['<frameset><frame src="a.html"></frameset>', '<p>&#8203;</p>'])('%s has no text', async (html) => {
  for (const article of [false, true])
    await expect(read(html, { ...page, article })).rejects.toMatchObject({ code: 'DOCUMENT_EMPTY' });
});

test('addresses are made absolute', async () => {
  const html =
    '<base href="/docs/"><a href="a (1).html">a</a> <a href="#top">b</a> <img data-src="c.png" src="data:,">';
  expect(await markdownOf(html, { ...page, baseUrl: 'https://example.com/x' })).toBe(
    '[a](https://example.com/docs/a%20\\(1\\).html) [b](#top) ![](https://example.com/docs/c.png)',
  );
});

test('the declared encoding is used, unless the bytes are plainly UTF-8', async () => {
  expect(await markdownOf(iconv.encode('<meta charset="koi8-r"><p>да', 'koi8-r'))).toBe('да');
  expect(await markdownOf(iconv.encode('<meta charset="iso-8859-1"><p>5 €', 'windows-1252'))).toBe('5 €');
  expect(await markdownOf('<meta charset="iso-8859-1"><p>é')).toBe('é');
});

test('article mode keeps the headline, headings and code, and drops what surrounds them', async () => {
  const text =
    '<p>The harbour was dredged this spring, at some cost, and larger ships can now enter at any state of the tide.</p>'.repeat(
      8,
    );
  const html = `<title>Deeper water | Port News</title><nav><a href="/">Home</a></nav><article><h1>Deeper water</h1>${text}
    <div><h2 class="section-header"><a href="#how">How</a></h2></div><pre>dig <span class="comment"># deep</span></pre>${text}
    <div id="cookie-consent"><p>We would like to store cookies, if you allow it.</p></div></article><footer>All rights reserved</footer>`;
  const markdown = await markdownOf(html, { article: true });
  expect(markdown.split('\n').filter((line) => line && !line.startsWith('The harbour'))).toEqual([
    '# Deeper water',
    '## How',
    '```',
    'dig # deep',
    '```',
  ]);
});

test.each([false, true])('a page that scripts would fill is refused (article: %s)', async (article) => {
  await expect(
    read('<!doctype html><title>App</title><div id=app></div><script>go()</script>', { article }),
  ).rejects.toMatchObject({
    code: 'DOCUMENT_EMPTY',
    hint: expect.stringContaining('browser'),
  });
});

test('an article keeps every block of <main>, and nothing around it', async () => {
  const block = (html) => `<div class="block"><div><div>${html}</div></div></div>`;
  const long = `<p>${'Boats leave at dawn, weather permitting, and return by noon. '.repeat(8)}</p>`.repeat(4);
  const table = '<table><tr><th>Pier</th><th>Time</th></tr><tr><td>North</td><td>6:00</td></tr></table>';
  const main = [block('<p>Book by Friday.</p>'), block(table), block(long), '<nav><a href="/next">Next page</a></nav>'];
  const markdown = await markdownOf(`<header>Menu</header><main>${main.join('')}</main><footer>Imprint</footer>`, {
    ...page,
    article: true,
  });
  expect(markdown).toMatch(/^Book by Friday\.\n.*\| North \| 6:00 \|\n\nBoats.*by noon\.$/s);
});
