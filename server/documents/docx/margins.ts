// mammoth does not read headers and footers.
import type { Margins } from '../office/margins.ts';
import type { Parts } from '../office/package.ts';
import { countsPages, pageField } from '../page-labels.ts';
import { attribute, children, descendants, type Element, parseXml } from '../xml.ts';
import { visibleText } from './prepare.ts';

export function readMargins(parts: Parts): Margins {
  const linesOf = (margin: keyof Margins): string[] =>
    Object.keys(parts)
      .filter((name) => new RegExp(`^word/${margin}\\d*\\.xml$`).test(name))
      .flatMap((name) => descendants(parseXml(parts[name]), 'p'))
      .map((paragraph) => {
        markPageFields(paragraph);
        return visibleText(paragraph);
      });
  return { header: linesOf('header'), footer: linesOf('footer') };
}

/** A field is either one element, or the runs between a "begin" and an "end" mark. */
function markPageFields(paragraph: Element): void {
  const results = descendants(paragraph, 'fldSimple')
    .filter((field) => countsPages(attribute(field, 'instr') ?? ''))
    .flatMap((field) => descendants(field, 't'));
  let code = '';
  for (const run of descendants(paragraph, 'r')) {
    for (const node of children(run)) {
      if (node.localName === 'instrText') code += node.textContent;
      else if (node.localName === 'fldChar' && attribute(node, 'fldCharType') !== 'separate') code = '';
      else if (node.localName === 't' && countsPages(code)) results.push(node);
    }
  }
  for (const result of results) result.textContent = pageField;
}
