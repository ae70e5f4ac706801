// Rewrites a Word file's XML so that what mammoth would drop or misread reaches it as plain, marked runs.
import { codePoint } from 'dingbat-to-unicode';
import { toLatex } from '../math/math.ts';
import { type Parts, relatedParts } from '../office/package.ts';
import {
  attribute,
  child,
  children,
  create,
  descendants,
  type Element,
  isOn,
  parseXml,
  property,
  remove,
  serializeXml,
} from '../xml.ts';
import { addGraphics } from './graphics.ts';
import { leftIndent, Numbering } from './numbering.ts';
import { inherited, Styles } from './styles.ts';
import { findTypedCode, type TypedCode } from './typed-code.ts';
import { findTypedHeadings } from './typed-headings.ts';

/** Maps the styles that are given out here to elements that `finish` looks for. */
export const styleMap = [
  ...[1, 2, 3, 4, 5, 6].map((level) => `p.BaasH${level} => h${level}:fresh`),
  'p.BaasQuote => blockquote > p:fresh',
  "p.BaasCode => pre:separator('\\n')",
  'p.BaasEmbedded => p.embedded:fresh',
  'p.BaasItem => p.item:fresh',
  'r.BaasMarker => span.marker:fresh',
  'r.BaasInlineTex => span.inline-tex:fresh',
  'r.BaasDisplayTex => span.display-tex:fresh',
  'r.BaasCode => code',
  "r[style-name='Emphasis'] => em",
  'comment-reference => sup',
];

const widestTable = 63;
const quoteStyle = /^(intense )?quot(e|ations)$|^block text$/i;
const codeStyle =
  /^(source ?code|code( ?block)?|html preformatted|preformatted text|verbatim char|html code|source text)$/i;

export function prepare(parts: Parts): void {
  const styles = new Styles(parseXml(parts['word/styles.xml']));
  for (const [name, bytes] of Object.entries(parts)) {
    const root = /^word\/(document\d*|footnotes|endnotes|comments)\.xml$/i.test(name) ? parseXml(bytes) : undefined;
    if (!root) continue;
    const numbering = new Numbering(parseXml(parts['word/numbering.xml']), styles);
    const related = relatedParts(parts, name);
    for (const row of descendants(root, 'tr')) fillLateStart(row);
    for (const alternatives of descendants(root, 'AlternateContent')) keepOneAlternative(alternatives);
    for (const box of descendants(root, 'txbxContent').reverse()) hoistTextBox(box);
    for (const list of descendants(root, 'ddList')) showChoice(list);
    const typedCode = findTypedCode(root, styles);
    for (const paragraph of descendants(root, 'p')) {
      if (paragraph.namespaceURI !== root.namespaceURI) continue;
      const lineage = styles.lineage(property(paragraph, 'pPr', 'pStyle'));
      prepareRuns(paragraph, lineage, styles);
      replaceMath(paragraph);
      classify(paragraph, lineage, numbering);
      markTypedCode(paragraph, typedCode);
      addGraphics(paragraph, (id) => parts[related.get(id) ?? '']);
    }
    markTypedHeadings(child(root, 'body'));
    for (const chunk of descendants(root, 'altChunk')) markEmbedded(chunk, related.get(attribute(chunk, 'id')));
    parts[name] = serializeXml(root);
  }
}

/** mammoth reads only the fallback. The other alternative is removed, or its list items would be counted twice. */
function keepOneAlternative(alternatives: Element): void {
  const fallback = child(alternatives, 'Fallback');
  const choice = child(alternatives, 'Choice');
  const onlyInChoice = (name: string): boolean => descendants(choice, name).length > descendants(fallback, name).length;
  if (choice && (!fallback || onlyInChoice('oMath') || onlyInChoice('txbxContent'))) {
    remove(fallback);
    alternatives.appendChild(create(alternatives, 'Fallback', children(choice)));
  }
  remove(choice);
}

/** mammoth finds the text of only some kinds of shape, so all of it is moved to after the shape's paragraph. */
function hoistTextBox(box: Element): void {
  let holder = box.parentNode;
  while (holder && holder.localName !== 'p') holder = holder.parentNode;
  const following = holder?.nextSibling ?? null;
  for (const block of children(box)) holder?.parentNode?.insertBefore(block, following);
}

/** The drop-down of an older form stores its entries and the number of the chosen one, and no text. */
function showChoice(list: Element): void {
  const chosen = Number(property(list, 'result') ?? property(list, 'default') ?? 0);
  const entry = attribute(children(list, 'listEntry')[chosen], 'val');
  const run = list.parentNode?.parentNode?.parentNode;
  if (entry) run?.parentNode?.insertBefore(markedRun(list, undefined, entry), run);
}

/** Leaves the part's path in its place, for `fillEmbedded`. */
function markEmbedded(chunk: Element, path = 'missing'): void {
  const paragraph = create(chunk, 'p', [markedRun(chunk, undefined, path)]);
  setStyle(paragraph, 'BaasEmbedded');
  chunk.parentNode?.replaceChild(paragraph, chunk);
}

/** Marks a paragraph as code, unless it is already a heading, a list item or a quotation. */
function markTypedCode(paragraph: Element, { lines, runs }: TypedCode): void {
  const style = property(paragraph, 'pPr', 'pStyle') ?? 'BaasBody';
  if (style === 'BaasBody' && lines.has(paragraph)) setStyle(paragraph, 'BaasCode');
  if (style === 'BaasCode') return;
  for (const run of ownRuns(paragraph).filter((one) => runs.has(one))) {
    remove(child(run, 'rPr', 'rStyle'));
    const properties = child(run, 'rPr') ?? run.insertBefore(create(run, 'rPr'), run.firstChild);
    properties.appendChild(create(run, 'rStyle', [], 'BaasCode'));
  }
}

/** Marks enlarged text as headings, but only in a document that has no heading styles. */
function markTypedHeadings(body: Element | undefined): void {
  const styleOf = (paragraph: Element): string => property(paragraph, 'pPr', 'pStyle') ?? 'BaasBody';
  if (descendants(body, 'p').some((paragraph) => styleOf(paragraph).startsWith('BaasH'))) return;
  for (const [paragraph, level] of findTypedHeadings(body))
    if (styleOf(paragraph) === 'BaasBody') setStyle(paragraph, `BaasH${Math.min(level, 6)}`);
}

/** Replaces all of the paragraph's properties by one style, so that mammoth makes no list of its own. */
function setStyle(paragraph: Element, style: string): void {
  remove(child(paragraph, 'pPr'));
  paragraph.insertBefore(create(paragraph, 'pPr', [create(paragraph, 'pStyle', [], style)]), paragraph.firstChild);
}

/** Adds empty cells to a row that begins in a later column. Without them, its cells would shift left. */
function fillLateStart(row: Element): void {
  const skipped = Math.min(Number(property(row, 'trPr', 'gridBefore') ?? 0), widestTable);
  for (let column = 0; column < skipped; column++) row.insertBefore(create(row, 'tc'), child(row, 'tc') ?? null);
}

function markedRun(like: Element, style: string | undefined, text: string): Element {
  const properties = create(like, 'rPr', style ? [create(like, 'rStyle', [], style)] : []);
  return create(like, 'r', [properties, create(like, 't', [text])]);
}

/** Runs of this paragraph, also inside links and insertions, but not those of a text box within it. */
function ownRuns(parent: Element): Element[] {
  return children(parent).flatMap((node) =>
    node.localName === 'r' ? [node] : node.localName === 'pPr' ? [] : ownRuns(node),
  );
}

function prepareRuns(paragraph: Element, paragraphLineage: Element[], styles: Styles): void {
  for (const run of ownRuns(paragraph)) {
    const style = child(run, 'rPr', 'rStyle');
    const lineage = styles.lineage(property(run, 'rPr', 'rStyle'));
    const hidden = inherited([run, ...lineage, ...paragraphLineage], (holder) => isOn(holder, 'rPr', 'vanish'));
    // A field's start and end must stay paired, and Word hides the marks of comments.
    if (hidden && !child(run, 'fldChar') && !child(run, 'commentReference')) remove(run);
    else if (style && codeStyle.test(property(lineage[0], 'name') ?? '')) {
      style.parentNode?.replaceChild(create(paragraph, 'rStyle', [], 'BaasCode'), style);
    }
    translateSymbols(run);
    if (isOn(run, 'rPr', 'dstrike')) {
      remove(child(run, 'rPr', 'strike'));
      child(run, 'rPr')?.appendChild(create(paragraph, 'strike'));
    }
    // mammoth knows neither text with a pronunciation above it, nor an absolute tab.
    for (const ruby of children(run, 'ruby'))
      run.replaceChild(create(paragraph, 't', [visibleText(child(ruby, 'rubyBase'))]), ruby);
    for (const gap of [...children(run, 'ptab'), ...children(run, 'cr')])
      run.replaceChild(create(paragraph, 'tab'), gap);
  }
  // mammoth drops what is in a simple field, or in a span of another direction.
  for (const wrapper of ['fldSimple', 'dir', 'bdo'].flatMap((name) => descendants(paragraph, name)))
    wrapper.parentNode?.replaceChild(create(paragraph, 'smartTag', children(wrapper)), wrapper);
}

/** In the font Symbol an "m" is drawn as a mu, so that "mg" would be read where the page says micrograms. */
function translateSymbols(run: Element): void {
  const font = attribute(child(run, 'rPr', 'rFonts'), 'ascii') ?? '';
  if (!/^(Symbol|Wingdings( [23])?|Webdings)$/.test(font)) return;
  const drawn = (sign: string): string => codePoint(font, sign.charCodeAt(0) & 0xff)?.string ?? sign;
  for (const text of children(run, 't'))
    text.textContent = (text.textContent ?? '').replace(/[!-~\uf020-\uf0ff]/g, drawn);
}

export function visibleText(node: Element | undefined): string {
  const text = (part: Element): string =>
    part.localName === 't' ? (part.textContent ?? '') : /^(p?tab|br)$/.test(part.localName ?? '') ? ' ' : '';
  const runs = node ? ownRuns(node).filter((run) => !isOn(run, 'rPr', 'vanish')) : [];
  return runs.flatMap((run) => children(run).map(text)).join('');
}

function replaceMath(paragraph: Element, parent = paragraph): void {
  for (const node of children(parent)) {
    if (node.localName === 'oMath' || node.localName === 'oMathPara') {
      const lines = node.localName === 'oMath' ? [node] : children(node, 'oMath');
      const style = node.localName === 'oMath' ? 'BaasInlineTex' : 'BaasDisplayTex';
      const runs = lines.map((line) => markedRun(paragraph, style, toLatex(line)));
      parent.replaceChild(create(paragraph, 'smartTag', runs), node);
    } else if (node.localName !== 'r' && node.localName !== 'pPr') {
      replaceMath(paragraph, node);
    }
  }
}

/** Settles whether a paragraph is a heading, a list item, a quotation or code, whatever its style is called. */
function classify(paragraph: Element, lineage: Element[], numbering: Numbering): void {
  const properties = child(paragraph, 'pPr');
  if (!properties || child(properties, 'rPr', 'del') || child(properties, 'rPr', 'moveFrom')) return;
  const holders = [paragraph, ...lineage];
  const styleId = property(properties, 'pStyle');
  const names = lineage.length > 0 ? lineage.map((style) => property(style, 'name') ?? '') : [styleId ?? ''];
  const listId = inherited(holders, (holder) => property(holder, 'pPr', 'numPr', 'numId'));
  const listLevel = inherited(holders, (holder) => property(holder, 'pPr', 'numPr', 'ilvl'));
  const numbered = listId === undefined ? undefined : numbering.next(listId, listLevel, styleId);
  const level = headingLevel(paragraph, holders, names);

  let style = 'BaasBody';
  let lead: Element | undefined;
  if (level) {
    style = `BaasH${Math.min(level, 6)}`;
    if (numbered?.label && visibleText(paragraph).trim()) lead = markedRun(paragraph, undefined, `${numbered.label} `);
  } else if (numbered) {
    style = 'BaasItem';
    // "List Bullet 2" and its like are separate lists, which only their indent nests.
    const indent = leftIndent(paragraph) ?? numbered.indent ?? inherited(lineage, leftIndent) ?? 0;
    lead = markedRun(paragraph, 'BaasMarker', `${listId} ${numbered.level} ${indent} ${numbered.label ?? ''}`);
  } else if (names.some((name) => codeStyle.test(name))) {
    style = 'BaasCode';
  } else if (names.some((name) => quoteStyle.test(name))) {
    style = 'BaasQuote';
  }
  setStyle(paragraph, style);
  if (lead) paragraph.insertBefore(lead, child(paragraph, 'pPr')?.nextSibling ?? null);
}

function headingLevel(paragraph: Element, holders: Element[], names: string[]): number | undefined {
  const [name = ''] = names;
  if (/^title$/i.test(name)) return 1;
  const named = /^heading ?(\d)$/i.exec(name)?.[1];
  if (named) return Number(named);
  const outline = Number(inherited(holders, (holder) => property(holder, 'pPr', 'outlineLvl')));
  // Level 9 means body text, and people give whole paragraphs a level by accident.
  if (outline < 9 && visibleText(paragraph).length <= 200) return outline + 1;
  return /^heading$/i.test(name) ? 1 : undefined;
}
