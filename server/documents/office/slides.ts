// Rewrites a PPTX file so that anydoc keeps its formulas, raised text and comments, and shows where each slide begins.
import { strToU8 } from 'fflate';
import { escapeHtml } from '../../../util/escape.ts';
import { toLatex } from '../math/math.ts';
import {
  attribute,
  child,
  children,
  create,
  descendants,
  type Element,
  parseXml,
  remove,
  serializeXml,
} from '../xml.ts';
import { mark, marks } from './marks.ts';
import { type Parts, relatedParts } from './package.ts';
import { slideOrderer } from './shape-order.ts';

export function prepareSlides(parts: Parts): void {
  const putInOrder = slideOrderer(parts);
  for (const path of Object.keys(parts).filter((name) => /^ppt\/slides\/[^/]+\.xml$/.test(name))) {
    const slide = parseXml(parts[path]);
    const shapes = child(slide, 'cSld', 'spTree');
    if (!slide || !shapes) continue;
    for (const alternatives of descendants(shapes, 'AlternateContent')) replaceMath(alternatives);
    for (const run of descendants(shapes, 'r')) {
      const baseline = Number.parseInt(attribute(child(run, 'rPr'), 'baseline') ?? '', 10);
      const text = child(run, 't');
      if (baseline && text) text.textContent = mark(baseline > 0 ? 'sup' : 'sub', text.textContent ?? '');
    }
    putInOrder(shapes, path);
    shapes.insertBefore(textBox(shapes, marks.newSlide), child(shapes, 'grpSpPr')?.nextSibling ?? null);
    for (const comment of commentsOn(parts, path)) shapes.appendChild(textBox(shapes, `Comment: ${comment}`));
    parts[path] = serializeXml(slide);
  }
}

/** A shape with a formula is stored twice, and the fallback is only a picture of it. */
function replaceMath(alternatives: Element): void {
  const choice = child(alternatives, 'Choice');
  if (descendants(choice, 'oMath').length === 0) return;
  for (const paragraph of descendants(choice, 'p')) {
    for (const holder of children(paragraph, 'm')) {
      const tex = descendants(holder, 'oMath')
        .map((math) => mark('tex', toLatex(math)))
        .join(' ');
      paragraph.replaceChild(create(paragraph, 'r', [create(paragraph, 't', [tex])]), holder);
    }
  }
  for (const shape of children(choice)) alternatives.parentNode?.insertBefore(shape, alternatives);
  remove(alternatives);
}

function commentsOn(parts: Parts, slidePath: string): string[] {
  const roots = [...relatedParts(parts, slidePath).values()]
    .filter((path) => path.startsWith('ppt/comments/'))
    .map((path) => parseXml(parts[path]));
  return roots.flatMap((root) =>
    [...descendants(root, 'text'), ...descendants(root, 'txBody')].map((body) => body.textContent ?? ''),
  );
}

function textBox(shapes: Element, text: string): Element {
  const drawing = shapes.namespaceURI?.replace(/presentationml/, 'drawingml');
  const xml = `<p:sp xmlns:p="${shapes.namespaceURI}" xmlns:a="${drawing}"><p:txBody><a:p><a:r><a:t>${escapeHtml(text)}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const box = parseXml(strToU8(xml));
  if (!box || !shapes.ownerDocument) throw new Error('A text box could not be made.');
  return shapes.ownerDocument.importNode(box, true);
}
