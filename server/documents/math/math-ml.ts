import { characters, environment, group, tidy, word } from './math.ts';

/** What the XML parser's nodes and the HTML parser's have in common. */
interface Node {
  nodeType: number;
  nodeName: string;
  textContent: string | null;
  firstChild: Node | null;
  nextSibling: Node | null;
}

export function mathMlToLatex(math: Node): string {
  return tidy(convert(math));
}

function convert(node: Node): string {
  const parts: string[] = [];
  for (let part = node.firstChild; part; part = part.nextSibling) if (part.nodeType === 1) parts.push(convert(part));
  const [first = '', second = '', third = ''] = parts;
  switch (node.nodeName.toLowerCase().replace(/^.*:/, '')) {
    case 'annotation':
    case 'annotation-xml':
      return '';
    case 'mfrac':
      return `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
      return `${group(first)}^{${second}}`;
    case 'mover':
      return `\\overset{${second}}{${first}}`;
    case 'msub':
    case 'munder':
      return `${group(first)}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${group(first)}_{${second}}^{${third}}`;
    case 'mtable':
      return environment('matrix', parts);
    case 'mtr':
      return parts.join(' & ');
    default:
      return parts.length > 0 ? parts.join('') : (word(node.textContent ?? '') ?? characters(node.textContent ?? ''));
  }
}
