import { escapeHtml } from '../../../util/escape.ts';
import { printable } from './text.ts';

/** HTML or XML that is safe to include as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part === undefined) return '';
  return escapeHtml(printable(String(part)));
}

/** Escapes every value that is not itself markup, for use between tags or in a quoted attribute. */
export function markup(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(template.map((literal, index) => literal + render(parts[index])).join(''));
}
