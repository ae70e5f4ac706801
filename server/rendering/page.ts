import { escapeHtml } from '../../util/escape.ts';
import { element } from '../documents/html/build.ts';
import { type DomElement, descendants } from '../documents/html/dom.ts';
import { type Draft, openDraft } from './content.ts';
import { placeDrawings } from './diagrams.ts';
import { edgeGap, type Layout } from './layout.ts';
import { isFormula, mathStyles, typeset } from './math.ts';
import { fragment } from './parse.ts';
import { dataUri } from './pictures.ts';
import { fontList, pageStyles } from './styles.ts';
import { measureTables } from './wide-tables.ts';

/** The Content Security Policy is embedded in the page, so that it also applies when the file is opened from a disk. */
const contentPolicy = [
  "default-src 'none'",
  'img-src data: http: https:',
  'font-src data: http: https:',
  "style-src 'unsafe-inline' http: https:",
].join('; ');

export interface PrintablePage {
  html: string;
  /** Chrome repeats these on every page, and fills in the page numbers. */
  header?: string;
  footer?: string;
  warnings: string[];
}

/** Gives a self-contained HTML file, and as `fragment` the Markdown's HTML without the template. */
export async function writeWebPage(draft: Draft): Promise<{ html: string; fragment: string; warnings: string[] }> {
  const { html, warnings } = await writePage(draft, (main, layout) => {
    const footer = layout.footer?.text && band(layout, escapeHtml(layout.footer.text), 'margin-top: 24px');
    return [header(layout, 'margin-bottom: 24px'), main, footer].join('\n');
  });
  const body = fragment(draft.parsed.body);
  placeDrawings(body, draft.parsed.diagrams, draft.drawings ?? []);
  typesetAll(body, 'mathml', new Set());
  return { html, fragment: body.innerHTML, warnings };
}

export async function writePrintablePage(draft: Draft): Promise<PrintablePage> {
  const { html, layout, warnings } = await writePage(draft, (main) => main);
  const [left, right] = [layout.margins.left, layout.margins.right].map((margin) => Math.max(margin, edgeGap));
  const placed = (edge: string): string => `position: fixed; left: ${left}px; right: ${right}px; ${edge}: ${edgeGap}px`;
  const numbers = '<span><span class="pageNumber"></span> / <span class="totalPages"></span></span>';
  const { footer } = layout;
  const footerHtml = element('span', escapeHtml(footer?.text ?? '')) + (footer?.pageNumbers ? numbers : '');
  return {
    html,
    header: header(layout, placed('top')),
    footer: footer && band(layout, footerHtml, placed('bottom')),
    warnings,
  };
}

async function writePage(
  draft: Draft,
  frame: (main: string, layout: Layout) => string,
): Promise<{ html: string; layout: Layout; warnings: string[] }> {
  const { root, pictures, title, layout, warnings } = await openDraft(draft);
  for (const [image, picture] of pictures) image.setAttribute('src', dataUri(picture));
  for (const block of descendants(root, 'p', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'ul', 'ol')) {
    if (!block.hasAttribute('dir')) block.setAttribute('dir', 'auto');
  }
  measureTables(root);
  const hasMath = typesetAll(root, 'htmlAndMathml', warnings) > 0;
  // Escaping `</` keeps custom CSS from closing the style element, and means the same to CSS.
  const sheets = [hasMath ? mathStyles() : '', pageStyles(layout), draft.template.customCss?.replaceAll('</', '<\\/')];
  const html = [
    '<!doctype html>',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${contentPolicy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    element('title', escapeHtml(title)),
    ...sheets.flatMap((sheet) => (sheet ? element('style', sheet) : [])),
    element('body', frame(element('main', root.innerHTML), layout)),
  ].join('\n');
  return { html, layout, warnings: [...warnings] };
}

function typesetAll(root: DomElement, output: 'mathml' | 'htmlAndMathml', warnings: Set<string>): number {
  const formulas = descendants(root, 'span').filter(isFormula);
  for (const formula of formulas) {
    formula.innerHTML = typeset(formula, output, warnings) ?? element('code', escapeHtml(formula.textContent));
    formula.removeAttribute('data-tex');
  }
  return formulas.length;
}

function header(layout: Layout, placement: string): string | undefined {
  if (!layout.header) return undefined;
  const { logo, position, name, tagline, text } = layout.header;
  const line = (words: string | undefined, style?: string): string =>
    words ? element('div', escapeHtml(words), { style }) : '';
  const picture = logo ? `<img alt="" src="${dataUri(logo)}" width="${logo.width}" height="${logo.height}">` : '';
  const company = line(name, `font-size: 14px; font-weight: bold; color: ${layout.colors.primary}`) + line(tagline);
  const brand = element('div', picture + element('div', company), {
    style: 'display: flex; gap: 10px; align-items: center',
  });
  const direction = { left: 'row', center: 'column', right: 'row-reverse' }[position];
  return band(layout, brand + line(text), `${placement}; flex-direction: ${direction}; row-gap: 0`);
}

/** Styled in place, since the page's style sheets do not reach a printed header or footer. */
function band({ colors, fonts }: Layout, html: string, placement: string): string {
  const flow = 'display: flex; gap: 16px; justify-content: space-between; align-items: center';
  const style = `${flow}; color: ${colors.secondary}; font: 11px/1.3 ${fontList(fonts.body)}; ${placement}`;
  return element('div', html, { style });
}
