// Word keeps formulas as Office Math, whose structures match MathML's nearly one to one.
import { ImportedXmlComponent } from 'docx';
import { children, type DomElement, tagOf } from '../../documents/html/dom.ts';
import { fragment } from '../parse.ts';

type Part = ImportedXmlComponent;

/** The element, and the slots that MathML's children fill in their order. */
const structures = new Map([
  ['mfrac', ['f', 'num', 'den']],
  ['msub', ['sSub', 'e', 'sub']],
  ['msup', ['sSup', 'e', 'sup']],
  ['msubsup', ['sSubSup', 'e', 'sub', 'sup']],
  ['munder', ['limLow', 'e', 'lim']],
  ['mover', ['limUpp', 'e', 'lim']],
]);
const scripts = ['double-struck', 'script', 'fraktur', 'sans-serif', 'monospace'];
/** Word wants an accent as its combining character. */
const accents = new Map(
  Object.entries({
    '^': '\u0302',
    '~': '\u0303',
    ˉ: '\u0304',
    '‾': '\u0305',
    '˙': '\u0307',
    '¨': '\u0308',
    '→': '\u20d7',
  }),
);
const largeOperator = /^[∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂]$/;
const relation = /^[=<>≤≥≠≈≡+−,]$/;

export function officeMath(mathMl: string, display: boolean): Part {
  const formula = node('oMath', sequence(children(fragment(mathMl))));
  return display ? node('oMathPara', [formula]) : formula;
}

function node(name: string, content: (Part | string)[] = [], attributes?: Record<string, string>): Part {
  const part = new ImportedXmlComponent(`m:${name}`, attributes);
  for (const child of content) part.push(child);
  return part;
}

const setting = (name: string, value: string): Part => node(name, [], { 'm:val': value });
const slot = (name: string, element?: DomElement): Part => node(name, element ? sequence([element]) : []);

function sequence(elements: DomElement[]): Part[] {
  const parts: Part[] = [];
  for (let index = 0; index < elements.length; index++) {
    const element = elements[index];
    if (!element) continue;
    if (!largeOperator.test((children(element)[0] ?? element).textContent) || tagOf(element) === 'mrow') {
      parts.push(...convert(element));
      continue;
    }
    // A sum or an integral holds its operand, which MathML leaves beside it.
    const start = index + 1;
    while (index + 1 < elements.length && (index < start || !relation.test(elements[index + 1]?.textContent ?? '')))
      index++;
    parts.push(largeOperation(element, elements.slice(start, index + 1)));
  }
  return parts;
}

function convert(element: DomElement): Part[] {
  const tag = tagOf(element);
  const inner = children(element);
  const [first, second, third] = inner;
  if (tag === 'annotation' || tag === 'mphantom') return [];
  if (tag === 'mspace') return Number.parseFloat(element.getAttribute('width') ?? '') > 0 ? [run(element, ' ')] : [];
  if (!first) return element.textContent ? [run(element, element.textContent)] : [];
  if (tag === 'msqrt') {
    return [node('rad', [node('radPr', [setting('degHide', '1')]), slot('deg'), node('e', sequence(inner))])];
  }
  if (tag === 'mroot') return [node('rad', [slot('deg', second), slot('e', first)])];
  if (tag === 'munderover') {
    return [node('limUpp', [node('e', [node('limLow', [slot('e', first), slot('lim', second)])]), slot('lim', third)])];
  }
  if (tag === 'mover' && second && element.getAttribute('accent') === 'true') {
    const mark = accents.get(second.textContent) ?? second.textContent;
    return [node('acc', [node('accPr', [setting('chr', mark)]), slot('e', first)])];
  }
  if (tag === 'mtable') return [matrix(inner)];
  if (tag === 'menclose') return [node('borderBox', [node('e', sequence(inner))])];

  const [name, ...slots] = structures.get(tag) ?? [];
  if (!name) return delimited(inner);
  const noBar = element.getAttribute('linethickness') === '0px' ? [node('fPr', [setting('type', 'noBar')])] : [];
  return [node(name, [...noBar, ...slots.map((slotName, index) => slot(slotName, inner[index]))])];
}

function largeOperation(operator: DomElement, operand: DomElement[]): Part {
  const tag = tagOf(operator);
  const [sign = operator, ...limits] = children(operator);
  const lower = /sub|under/.test(tag) ? limits.shift() : undefined;
  const [upper] = limits;
  const settings = [
    setting('chr', sign.textContent),
    setting('limLoc', /under|over/.test(tag) ? 'undOvr' : 'subSup'),
    setting('subHide', lower ? '0' : '1'),
    setting('supHide', upper ? '0' : '1'),
  ];
  return node('nary', [node('naryPr', settings), slot('sub', lower), slot('sup', upper), node('e', sequence(operand))]);
}

/** Brackets from `\left` and `\right` grow with what is between them. */
function delimited(elements: DomElement[]): Part[] {
  const fence = (element?: DomElement): string | undefined =>
    element?.getAttribute('fence') === 'true' ? element.textContent : undefined;
  const [open, close] = [fence(elements[0]), fence(elements.at(-1))];
  if (elements.length < 2 || (open === undefined && close === undefined)) return sequence(elements);
  const inside = elements.slice(open === undefined ? 0 : 1, close === undefined ? undefined : -1);
  return [
    node('d', [
      node('dPr', [setting('begChr', open ?? ''), setting('endChr', close ?? '')]),
      node('e', sequence(inside)),
    ]),
  ];
}

function matrix(rows: DomElement[]): Part {
  const cells = rows.map((row) => children(row));
  const width = Math.max(...cells.map((row) => row.length));
  return node(
    'm',
    cells.map((row) =>
      node(
        'mr',
        Array.from({ length: width }, (_, column) => slot('e', row[column])),
      ),
    ),
  );
}

function run(token: DomElement, text: string): Part {
  const variant = token.getAttribute('mathvariant') ?? '';
  const script = scripts.find((name) => name === variant);
  const isUpright = variant === 'normal' || (tagOf(token) === 'mi' && [...text].length > 1) || script !== undefined;
  const style = variant === 'bold-italic' ? 'bi' : variant === 'bold' ? 'b' : isUpright ? 'p' : undefined;
  const settings =
    tagOf(token) === 'mtext'
      ? [node('nor')]
      : [...(script ? [setting('scr', script)] : []), ...(style ? [setting('sty', style)] : [])];
  // U+2061 marks a function's application, and Word draws a box for it.
  const shown = node('t', [text.replaceAll('\u2061', '\u2009')], { 'xml:space': 'preserve' });
  return node('r', settings.length > 0 ? [node('rPr', settings), shown] : [shown]);
}
