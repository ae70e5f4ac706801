// Code blocks in these languages become pictures: a worker finds them, a browser draws them, and a worker places them.
import { element } from '../documents/html/build.ts';
import { children, type DomElement, descendants } from '../documents/html/dom.ts';
import type { Picture } from './layout.ts';
import { dataUri } from './pictures.ts';

const kinds = ['mermaid', 'vega', 'vega-lite', 'markmap'] as const;
export type DiagramKind = (typeof kinds)[number];

export interface Diagram {
  kind: DiagramKind;
  source: string;
}

/** The size is in CSS pixels. */
export type Drawing = { png: Uint8Array; width: number; height: number } | { problem: string };

/** Numbers their blocks, for `placeDrawings`. */
export function markDiagrams(body: DomElement): Diagram[] {
  const diagrams: Diagram[] = [];
  for (const block of descendants(body, 'pre')) {
    const language = children(block, 'code')[0]?.getAttribute('class')?.toLowerCase();
    const kind = kinds.find((name) => language === `language-${name}`);
    if (!kind) continue;
    block.setAttribute('data-diagram', `${diagrams.length}`);
    diagrams.push({ kind, source: block.textContent });
  }
  return diagrams;
}

/** Gives the new `img` elements. A diagram that was not drawn stays a block of code. */
export function placeDrawings(root: DomElement, diagrams: Diagram[], drawings: Drawing[]): Map<DomElement, Picture> {
  const placed = new Map<DomElement, Picture>();
  for (const block of descendants(root, 'pre').filter((one) => one.hasAttribute('data-diagram'))) {
    const index = Number(block.getAttribute('data-diagram'));
    const drawing = drawings[index];
    block.removeAttribute('data-diagram');
    if (!drawing || 'problem' in drawing) continue;
    const { png: bytes, width, height } = drawing;
    const picture: Picture = { bytes, type: 'png', width, height };
    const paragraph = root.ownerDocument.createElement('p');
    paragraph.innerHTML = element('img', '', {
      src: dataUri(picture),
      alt: `${diagrams[index]?.kind} diagram`,
      width: `${width}`,
    });
    block.replaceWith(paragraph);
    for (const image of children(paragraph, 'img')) placed.set(image, picture);
  }
  return placed;
}
