import { Transformer } from 'markmap-lib/no-plugins';
import { deriveOptions, Markmap } from 'markmap-view';
import { parse } from 'yaml';
import { offer } from './stage.ts';

const padding = 10;

// Its plugins load their files from the network.
const transformer = new Transformer();
transformer.md.set({ html: false });

offer('markmap', async (source, stage) => {
  const [frontMatter = '', yaml = ''] = /^---\n(.*?)\n---\n/s.exec(source) ?? [];
  const { title, markmap: options } = Object(parse(yaml));
  const color = [options?.color ?? []].flat();
  const { root } = transformer.transform(source.slice(frontMatter.length));
  root.content ||= transformer.md.utils.escapeHtml(String(title ?? ''));
  const svg = stage.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'svg'));
  const map = new Markmap(svg, {
    ...deriveOptions({ ...options, color }),
    duration: 0,
    fitRatio: 1,
    maxInitialScale: 1,
  });
  await map.setData(root);
  const { x1, y1, x2, y2 } = map.state.rect;
  Object.assign(svg.style, { width: `${x2 - x1 + 2 * padding}px`, height: `${y2 - y1 + 2 * padding}px` });
  await map.fit();
});
