import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';

const schema = createRequire(import.meta.url)('@atlaskit/adf-schema/dist/json-schema/v1/full.json');

/** Whether Atlassian's own schema allows a document. */
export const isValidAdf: (document: unknown) => boolean = new Ajv.default({ strictTuples: false }).compile(schema);

/** The words of a document or of wiki markup, with a line for each paragraph or row. */
export function plainText(node: unknown): string {
  if (typeof node === 'string') return node;
  const { type, text, attrs, content } = Object(node);
  if (!Array.isArray(content)) return text ?? attrs?.text ?? '';
  const texts = content.map(plainText);
  return texts.join(type === 'tableRow' ? ' | ' : /^(paragraph|heading|codeBlock)$/.test(type) ? '' : '\n');
}

/** A document from lines: `## ` begins a heading, `- ` and `1. ` an item, and any other line is a paragraph. */
export function adf(lines: string): object {
  const text = (words: string): object[] => [{ type: 'text', text: words }];
  const content: { type: string; attrs?: object; content: object[] }[] = [];
  for (const line of lines.split('\n').filter((one) => one.trim() !== '')) {
    const [, marker = '', words = ''] = /^(#+ |- |\d+\. )?(.*)$/.exec(line) ?? [];
    const paragraph = { type: 'paragraph', content: text(words) };
    if (marker === '') content.push(paragraph);
    else if (marker.startsWith('#'))
      content.push({ ...paragraph, type: 'heading', attrs: { level: marker.length - 1 } });
    else {
      const type = marker === '- ' ? 'bulletList' : 'orderedList';
      if (content.at(-1)?.type !== type) content.push({ type, content: [] });
      content.at(-1)?.content.push({ type: 'listItem', content: [paragraph] });
    }
  }
  return { type: 'doc', version: 1, content };
}
