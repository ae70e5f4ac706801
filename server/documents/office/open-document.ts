// Rewrites an ODT or ODP file so that anydoc leaves out its hidden text and keeps its comments, formulas and charts.

import { mathMlToLatex } from '../math/math-ml.ts';
import { pageField } from '../page-labels.ts';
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
import type { Margins } from './margins.ts';
import { mark, marks } from './marks.ts';
import type { Parts } from './package.ts';
import { orderPage } from './shape-order.ts';

const deepestInheritance = 20;

export function prepareOpenDocument(parts: Parts): void {
  const root = parseXml(parts['content.xml']);
  const body = child(root, 'body');
  const [sample] = descendants(body, 'p');
  if (!root || !body) return;
  const styles = [...descendants(parseXml(parts['styles.xml']), 'style'), ...descendants(root, 'style')];
  const stylesByName = new Map(styles.map((style) => [attribute(style, 'name'), style]));

  for (const node of ['span', 'p', 'h', 'section'].flatMap((name) => descendants(body, name)))
    applyStyle(node, stylesByName);
  for (const field of descendants(body, 'page-number')) remove(field);
  for (const page of descendants(body, 'page')) orderPage(page);
  if (sample) {
    for (const [index, comment] of descendants(body, 'annotation').entries()) replaceComment(comment, index, sample);
    for (const object of descendants(body, 'object')) replaceObject(object, parts, sample);
    for (const page of descendants(body, 'page'))
      page.insertBefore(textBox(page, [create(sample, 'p', [marks.newSlide])]), page.firstChild);
  }
  parts['content.xml'] = serializeXml(root);
}

/** anydoc does not read a text document's headers and footers. */
export function readOdtMargins(parts: Parts): Margins {
  const root = parseXml(parts['styles.xml']);
  const stylesByName = new Map(descendants(root, 'style').map((style) => [attribute(style, 'name'), style]));
  const linesOf = (margin: keyof Margins): string[] =>
    descendants(root, 'master-page')
      .flatMap((page) => children(page))
      .filter((part) => part.localName?.startsWith(margin) && attribute(part, 'display') !== 'false')
      .flatMap((part) => {
        const named = (...names: string[]): Element[] => names.flatMap((name) => descendants(part, name));
        for (const node of named('span', 'p')) applyStyle(node, stylesByName);
        for (const node of named('annotation', 'binary-data')) remove(node);
        for (const field of named('page-number', 'page-count')) field.textContent = pageField;
        for (const space of named('s', 'tab', 'line-break')) space.textContent = ' ';
        // A text box's paragraphs lie within another, and are taken out of it first.
        return named('h', 'p')
          .toReversed()
          .map((paragraph) => {
            remove(paragraph);
            return paragraph.textContent ?? '';
          })
          .toReversed();
      });
  return { header: linesOf('header'), footer: linesOf('footer') };
}

function applyStyle(node: Element, stylesByName: Map<string | undefined, Element>): void {
  const lineage: Element[] = [];
  let style = stylesByName.get(attribute(node, 'style-name') ?? '');
  for (
    ;
    style && lineage.length < deepestInheritance;
    style = stylesByName.get(attribute(style, 'parent-style-name') ?? '')
  )
    lineage.push(style);
  const inherited = (name: string): string | undefined =>
    lineage.map((entry) => attribute(child(entry, 'text-properties'), name)).find(Boolean);
  const position = inherited('text-position') ?? '';

  if ((attribute(node, 'display') ?? inherited('display')) === 'none') {
    remove(node);
  } else if (node.localName === 'span' && /^(super|sub|-?[1-9])/.test(position) && children(node).length === 0) {
    node.textContent = mark(/^(sub|-)/.test(position) ? 'sub' : 'sup', node.textContent ?? '');
  } else if (node.localName === 'p' && lineage.some((entry) => attribute(entry, 'name') === 'Title')) {
    const heading = create(node, 'h');
    while (node.firstChild) heading.appendChild(node.firstChild);
    node.parentNode?.replaceChild(heading, node);
  }
}

/** `sample` is any element of the text namespace. */
function replaceComment(comment: Element, index: number, sample: Element): void {
  const paragraphs = children(comment, 'p');
  paragraphs[0]?.insertBefore(create(sample, 'span', ['Comment: ']), paragraphs[0].firstChild);
  const parent = comment.parentNode as Element;
  const note = create(sample, 'note', [create(sample, 'note-body', paragraphs)]);
  note.setAttributeNS(sample.namespaceURI, `${sample.prefix}:id`, `comment${index}`);
  parent.replaceChild(parent.localName === 'page' ? textBox(parent, descendants(note, 'p')) : note, comment);
}

/** A formula or a chart is a small document of its own. */
export function embeddedPart(object: Element, parts: Parts): Element | undefined {
  return parseXml(parts[`${attribute(object, 'href')?.replace(/^\.\/|\/$/g, '')}/content.xml`]);
}

/** A chart includes its data as a table. */
function replaceObject(object: Element, parts: Parts, sample: Element): void {
  const frame = object.parentNode as Element;
  const embedded = embeddedPart(object, parts);
  const chart = child(embedded, 'body', 'chart', 'chart');
  const adopt = (node: Element): Element => frame.ownerDocument?.importNode(node, true) ?? node;
  if (embedded?.localName === 'math') {
    const tex = create(sample, 'span', [mark('tex', mathMlToLatex(embedded))]);
    const inText = (frame.parentNode as Element).namespaceURI === sample.namespaceURI;
    frame.parentNode?.replaceChild(inText ? tex : textBox(frame, [create(sample, 'p', [tex])]), frame);
  } else if (chart) {
    for (const description of descendants(chart, 'g')) remove(description);
    const content = [...children(child(chart, 'title'), 'p'), ...children(chart, 'table')];
    frame.parentNode?.replaceChild(textBox(frame, content.map(adopt)), frame);
  }
}

function textBox(drawing: Element, content: Element[]): Element {
  return create(drawing, 'frame', [create(drawing, 'text-box', content)]);
}
