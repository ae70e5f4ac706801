import { escapeHtml } from '../../../util/escape.ts';
import { element } from '../html/build.ts';
import { withoutPageLabel } from '../page-labels.ts';
import { marksToHtml } from './marks.ts';

/** The lines of a document's headers and footers, with `pageField` in place of page numbers. */
export type Margins = Record<'header' | 'footer', string[]>;

/** Gives each line of the headers once before the body, and of the footers once after it. */
export function withMargins(body: string, margins: Margins | undefined): string {
  const write = (lines: string[] = []): string =>
    [...new Set(lines.map(withoutPageLabel).filter(Boolean))]
      .map((text) => element('p', marksToHtml(escapeHtml(text))))
      .join('');
  return write(margins?.header) + body + write(margins?.footer);
}
