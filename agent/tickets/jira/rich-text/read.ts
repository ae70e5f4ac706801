import { isObject } from '../../../../util/json.ts';
import { adfToMarkdown } from './read-adf.ts';
import { wikiToMarkdown } from './read-wiki.ts';

/** The value of a field as Markdown: rich text of either kind, an option, or a list of options or checklist items. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return wikiToMarkdown(value);
  if (Array.isArray(value)) return value.map((item) => `- ${textOf(item)}`).join('\n');
  if (!isObject(value)) return '';
  return value.type === 'doc' ? adfToMarkdown(value) : textOf(value.value ?? value.name ?? value.text);
}
