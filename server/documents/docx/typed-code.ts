// Many people mark code by its font alone.
import { attribute, child, children, descendants, type Element, property } from '../xml.ts';
import { inherited, type Styles } from './styles.ts';

const monospaced = /\b(courier|consolas|menlo|monaco|inconsolata|lucida console|mono|monospace|code)\b/i;
/** No line of code is this long. */
const proseLength = 200;
/** Matches a plain sentence. Code has brackets, operators or inner dots. */
const sentence = /^\p{Lu}[\p{L}\p{N}\s,'’-]{30,}[.!?]$/u;

export interface TypedCode {
  lines: Set<Element>;
  /** Inline code inside ordinary paragraphs. */
  runs: Set<Element>;
}

export function findTypedCode(root: Element, styles: Styles): TypedCode {
  const found: TypedCode = { lines: new Set(), runs: new Set() };
  const lengths = { all: 0, code: 0, longestLine: 0 };
  // In a table, such a font is there to line figures up.
  for (const paragraph of descendants(root, 'p').filter(({ parentNode }) => parentNode?.localName !== 'tc')) {
    const lineage = styles.lineage(property(paragraph, 'pPr', 'pStyle'));
    const isCode = (run: Element): boolean => {
      const holders = [run, ...styles.lineage(property(run, 'rPr', 'rStyle')), ...lineage];
      return monospaced.test(inherited(holders, (holder) => attribute(child(holder, 'rPr', 'rFonts'), 'ascii')) ?? '');
    };
    const runs = descendants(paragraph, 'r').filter((run) => textOf(run).trim());
    const code = runs.filter(isCode);
    const text = runs.map(textOf).join('');
    const { length } = text;
    lengths.all += length;
    if (code.length < runs.length) for (const run of code) found.runs.add(run);
    else if (code.length > 0) {
      if (!sentence.test(text.trim())) found.lines.add(paragraph);
      lengths.code += length;
      lengths.longestLine = Math.max(lengths.longestLine, length / (1 + descendants(paragraph, 'br').length));
    }
  }
  const isTypewritten =
    lengths.code === lengths.all || (lengths.code * 2 > lengths.all && lengths.longestLine > proseLength);
  return isTypewritten ? { lines: new Set(), runs: new Set() } : found;
}

function textOf(run: Element): string {
  return children(run, 't')
    .map(({ textContent }) => textContent)
    .join('');
}
