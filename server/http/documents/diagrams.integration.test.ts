import { createCanvas, loadImage } from '@napi-rs/canvas';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { serve, shareServer } from './testing/setup.ts';

const server = shareServer();
const render = async (markdown, more) =>
  (await server.post('/api/render-markdown', { markdown, outputFormat: 'html', ...more })).body;
const fence = (kind, source) =>
  `\`\`\`${kind}\n${typeof source === 'string' ? source : JSON.stringify(source)}\n\`\`\`\n\n`;
const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

const bars = {
  data: {
    values: [
      { port: 'Brest', height: 7 },
      { port: 'Kiel', height: 1 },
    ],
  },
  transform: [{ calculate: 'datum.height * 2', as: 'range' }],
  mark: { type: 'bar', color: '#ff0000' },
  encoding: { x: { field: 'port' }, y: { field: 'range', type: 'quantitative' } },
};
const square = {
  width: 40,
  height: 30,
  marks: [
    { type: 'rect', encode: { enter: { width: { value: 40 }, height: { value: 30 }, fill: { value: '#00ff00' } } } },
  ],
};

/** Each picture's width on the page and in pixels, and its colours. */
function picturesIn(html) {
  const describe = async ([, src, width]) => {
    const image = await loadImage(src);
    const context = createCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const pixels = Buffer.from(context.getImageData(0, 0, image.width, image.height).data).toString('hex');
    return {
      width: Number(width),
      pixels: image.width,
      colours: new Set(pixels.match(/.{8}/g).map((rgba) => rgba.slice(0, 6))),
    };
  };
  return Promise.all([...html.matchAll(/<img src="(.*?)".*? width="(\d+)"/g)].map(describe));
}

test('each kind of fence is drawn', async () => {
  const { html, warnings } = await render(
    fence('mermaid', 'flowchart LR\n  Ebb --> Flood\n  style Flood fill:#0000ff') +
      fence('vega-lite', bars) +
      fence('vega', square) +
      fence('markmap', '---\nmarkmap:\n  color: "#ff00ff"\n---\n# Tides\n## Ebb\n## Flood'),
  );
  expect(warnings).toBeUndefined();
  const pictures = await picturesIn(html);
  expect(['0000ff', 'ff0000', '00ff00', 'ff00ff'].map((colour, index) => pictures[index].colours.has(colour))).toEqual(
    Array(4).fill(true),
  );
  expect(pictures[2]).toMatchObject({ width: 40, pixels: 80 });
});

test('they reach a DOCX file and a PDF, at the resolution that is asked for', async () => {
  const docx = unzipSync(
    await bytesAt((await render(fence('vega', square), { outputFormat: 'docx', scaleFactor: 3 })).outputUrl),
  );
  const [, png] = Object.entries(docx).find(([name]) => name.endsWith('.png'));
  expect((await loadImage(Buffer.from(png))).width).toBe(120);
  const pdf = await bytesAt((await render(fence('vega', square), { outputFormat: 'pdf' })).outputUrl);
  expect(pdf.toString('latin1')).toMatch(/\/Subtype \/Image\s+\/Width 80/);
});

test('one with a mistake stays code and is named, and none reaches the network', async () => {
  const site = await serve({ '/data.json': ['application/json', '[]'] });
  const { html, warnings } = await render(
    fence('mermaid', 'flowchart LR\n  a -->') +
      fence('vega-lite', { ...bars, data: { url: `${site.url}/data.json` } }) +
      fence('mermaid', 'pie\n  "\u{10fff0}": 1') +
      fence('markmap', `# Map\n## ![logo](${site.url}/logo.png)`),
  );
  expect(warnings).toEqual([
    expect.stringMatching(/^Diagram 1 \(mermaid\) was left as code: Parse error/),
    expect.stringMatching(/^Diagram 2 \(vega-lite\) was left as code: .*no network/),
    expect.stringMatching(/^Diagram 3 .*No font .*U\+10FFF0/),
  ]);
  expect(html).toMatch(/^<pre><code class="language-mermaid">flowchart.*<img /s);
  expect(site.requests).toEqual([]);
});

test('too many are refused', async () => {
  expect(await render(fence('vega', square).repeat(101))).toMatchObject({ code: 'TOO_LARGE' });
});
