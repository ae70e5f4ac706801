import { characters, environment, group, tidy, word } from './math.ts';
import { children, type Element } from './xml.ts';

export function mathMlToLatex(math: Element): string {
  return tidy(convert(math));
}

function convert(node: Element): string {
  const parts = children(node).map(convert);
  const [first = '', second = '', third = ''] = parts;
  switch (node.localName) {
    case 'annotation':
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
