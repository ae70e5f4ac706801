// Readers write HTML with these. The data attributes carry what HTML has no element for through to Markdown.
import { escapeHtml } from '../../../util/escape.ts';

export function escapeLines(text: string): string {
  return escapeHtml(text).replaceAll('\n', '<br>');
}

export function element(tag: string, html: string, attributes: Record<string, string | undefined> = {}): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value === undefined ? '' : ` ${name}="${escapeHtml(value)}"`,
  );
  return `<${tag}${written.join('')}>${html}</${tag}>`;
}

/** The first row is the header. Cells are HTML. */
export function htmlTable(rows: string[][]): string {
  const written = rows.map((row, index) =>
    element('tr', row.map((cell) => element(index ? 'td' : 'th', cell)).join('')),
  );
  return element('table', written.join('\n'));
}

export function image(alt = '', src = ''): string {
  return `<img alt="${escapeHtml(alt)}"${src && ` src="${escapeHtml(src)}"`}>`;
}

export function noteReference(label: string): string {
  return element('sup', escapeHtml(`[${label}]`), { 'data-note-reference': label });
}

export function noteBody(label: string, html: string): string {
  return element('div', html, { 'data-note': label });
}

export function formula(tex: string, display: boolean): string {
  return element('span', escapeHtml(tex), { 'data-tex': display ? 'display' : 'inline' });
}
