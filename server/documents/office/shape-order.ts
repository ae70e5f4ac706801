// Moves the shapes of a PPTX or ODP slide into reading order, the title first.

import { attribute, child, children, descendants, type Element, parseXml } from '../xml.ts';
import { type Parts, relatedParts } from './package.ts';
import { type Box, inReadingOrder } from './reading-order.ts';

interface Format {
  isTitle(shape: Element): boolean;
  isGroup(shape: Element): boolean;
  hasContent(shape: Element): boolean;
  boxOf(shape: Element): Box | undefined;
}

function reorder(parent: Element, format: Format): void {
  const shapes = children(parent).filter(format.hasContent);
  for (const group of shapes.filter(format.isGroup)) reorder(group, format);
  const others = shapes.filter((shape) => !format.isTitle(shape)).map((shape) => ({ shape, box: format.boxOf(shape) }));
  const placed = others.flatMap(({ shape, box }) => (box ? [{ ...box, shape }] : []));
  const rest = [...inReadingOrder(placed), ...others.filter(({ box }) => !box)].map(({ shape }) => shape);
  const end = shapes.at(-1)?.nextSibling ?? null;
  for (const shape of [...shapes.filter(format.isTitle), ...rest]) parent.insertBefore(shape, end);
}

function toBox([x = Number.NaN, y = Number.NaN, width = Number.NaN, height = Number.NaN]: number[]): Box | undefined {
  return Number.isFinite(x + y + width + height) ? { x, y, width, height } : undefined;
}

const placeholderOf = (shape: Element): Element | undefined => child(children(shape)[0], 'nvPr', 'ph');

function ownBox(shape: Element | undefined): Box | undefined {
  const frame = child(shape, 'spPr', 'xfrm') ?? child(shape, 'grpSpPr', 'xfrm') ?? child(shape, 'xfrm');
  const [corner, size] = [child(frame, 'off'), child(frame, 'ext')];
  return toBox(
    [attribute(corner, 'x'), attribute(corner, 'y'), attribute(size, 'cx'), attribute(size, 'cy')].map(Number),
  );
}

/** Gives the function that orders the shapes of a deck's slide. */
export function slideOrderer(parts: Parts): (shapes: Element, path: string) => void {
  const templates = new Map<string, Element[]>();
  /** The placeholders of the layout or the master that a part is based on, and its path. */
  const templateOf = (path: string, folder: string): [Element[], string] => {
    const base = [...relatedParts(parts, path).values()].find((one) => one.startsWith(`ppt/${folder}/`)) ?? '';
    if (!templates.has(base)) templates.set(base, descendants(parseXml(parts[base]), 'sp').filter(placeholderOf));
    return [templates.get(base) ?? [], base];
  };
  const role = (shape: Element, name: 'idx' | 'type'): string | undefined => attribute(placeholderOf(shape), name);

  return (shapes, path) => {
    const [inLayout, layoutPath] = templateOf(path, 'slideLayouts');
    const [inMaster] = templateOf(layoutPath, 'slideMasters');
    reorder(shapes, {
      isTitle: (shape) => /^(title|ctrTitle)$/.test(role(shape, 'type') ?? ''),
      isGroup: ({ localName }) => localName === 'grpSp',
      hasContent: (shape) =>
        shape.localName === 'graphicFrame' || descendants(shape, 't').some(({ textContent }) => textContent?.trim()),
      boxOf(shape) {
        if (!placeholderOf(shape)) return ownBox(shape);
        // A placeholder that was never moved stands where its layout or master has it.
        const like = inLayout.find((one) => role(one, 'idx') === role(shape, 'idx'));
        const type = role(like ?? shape, 'type') ?? 'body';
        return ownBox(shape) ?? ownBox(like) ?? ownBox(inMaster.find((one) => role(one, 'type') === type));
      },
    });
  };
}

const pointsPerUnit: Record<string, number> = { cm: 28.35, mm: 2.835, in: 72, pc: 12, px: 0.75, pt: 1 };

function openDocumentBox(shape: Element): Box | undefined {
  const length = (name: string): number => {
    const text = attribute(shape, name) ?? '';
    return Number.parseFloat(text) * (pointsPerUnit[text.slice(-2)] ?? 1);
  };
  if (shape.localName !== 'g') return toBox(['x', 'y', 'width', 'height'].map(length));
  const boxes = children(shape).flatMap((part) => openDocumentBox(part) ?? []);
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return toBox([
    x,
    y,
    Math.max(...boxes.map((box) => box.x + box.width)) - x,
    Math.max(...boxes.map((box) => box.y + box.height)) - y,
  ]);
}

export function orderPage(page: Element): void {
  reorder(page, {
    isTitle: (shape) => attribute(shape, 'class') === 'title',
    isGroup: ({ localName }) => localName === 'g',
    hasContent: (shape) =>
      shape.localName !== 'notes' && (Boolean(shape.textContent?.trim()) || descendants(shape, 'object').length > 0),
    boxOf: openDocumentBox,
  });
}
