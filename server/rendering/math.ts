import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import katex from 'katex';
import { messageOf } from '../../util/errors.ts';
import type { DomElement } from '../documents/html/dom.ts';

const require = createRequire(import.meta.url);

export const isFormula = (element: DomElement): boolean => element.hasAttribute('data-tex');

/** MathML needs no style sheet but depends on the reader's fonts; with HTML, a formula looks the same everywhere. */
export function typeset(
  formula: DomElement,
  output: 'mathml' | 'htmlAndMathml',
  warnings: Set<string>,
): string | undefined {
  const source = formula.textContent;
  const displayMode = formula.getAttribute('data-tex') === 'display';
  try {
    return katex.renderToString(source, { output, displayMode, strict: 'ignore', trust: false, maxSize: 50 });
  } catch (error) {
    const reason = messageOf(Object(error).rawMessage ?? error);
    warnings.add(`The formula "${source.slice(0, 60)}" was left as text: ${reason}`);
    return undefined;
  }
}

/** KaTeX's style sheet, with its fonts inside. */
export function mathStyles(): string {
  const sheet = readFileSync(require.resolve('katex/dist/katex.min.css'), 'utf8');
  return sheet.replace(/src:url\((fonts\/[\w-]+\.woff2)\)[^;}]*/g, (_, file: string) => {
    return `src:url(data:font/woff2;base64,${readFileSync(require.resolve(`katex/dist/${file}`), 'base64')})`;
  });
}
