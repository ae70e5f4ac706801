import { type Field, fieldOf } from './test-fields.ts';

export interface Line {
  kind: 'heading' | 'item' | 'row' | 'prose' | 'blank';
  /** A heading's level, or the indent of anything else. */
  depth: number;
  /** Of an item in a numbered list. */
  number?: number;
  /** What a label such as `**Action:**` stands for. The label is not part of `text`. */
  field?: Field;
  text: string;
  /** The text with its label. */
  whole: string;
}

const bullet =
  /^(?:[-*+]\s+|[•◦▪‣·●○■–—]\s*|-(?=[\p{L}*])|(?:step\s*)?\(?(\d+)(?:[.)](?!\d)\s*|(?:\.\d+)+\.?\s+|\s*[:–-]\s+)|[a-z][.)]\s+)(?:\[[ x]\]\s+)?/iu;

/** Sorts the lines of a Markdown file by kind, and takes the markup off them. Comments and code blocks are left out. */
export function splitLines(markdown: string): Line[] {
  return tidied(markdown).split('\n').map(readLine);
}

/** A file cut before each heading. What stands above the first has none. */
export function splitSections(markdown: string): { heading?: Line; text: string }[] {
  const sections: { heading?: Line; text: string }[] = [];
  for (const raw of tidied(markdown).split('\n')) {
    const [line, last] = [readLine(raw), sections.at(-1)];
    if (last && line.kind !== 'heading') last.text += `${raw}\n`;
    else sections.push({ heading: line.kind === 'heading' ? line : undefined, text: `${raw}\n` });
  }
  return sections;
}

function tidied(markdown: string): string {
  return withoutComments(markdown)
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/^ *(```|~~~)[^\n`]*\n[\s\S]*?^ *\1.*$/gm, '')
    .replace(
      /^([^\s#|*+\d-].*)\n *(=+|-{3,}) *$/gm,
      (_all, title, rule) => `${rule.startsWith('=') ? '#' : '##'} ${title}`,
    );
}

/** In quotes, a comment is a value like any other. */
export function withoutComments(markdown: string): string {
  return markdown.replace(/("[^"\n]*")|<!--[\s\S]*?-->/g, '$1');
}

function readLine(raw: string): Line {
  const line = raw.replace(/^(\s*> ?)+/, '');
  const text = line.trim();
  const depth = line.slice(0, line.search(/\S|$/)).replaceAll('\t', '    ').length;
  if (/^([-*_=] *)*$|^[|:\s-]+$/.test(text)) return { kind: 'blank', depth, text: '', whole: '' };
  const heading = /^(#{1,6})(?:\s+|(?=\p{L}))(.*?)(\s+#+)?$/u.exec(text);
  if (heading) return { kind: 'heading', depth: heading[1]?.length ?? 1, ...labelled(heading[2] ?? '') };
  if (text.startsWith('|')) return { kind: 'row', depth, text, whole: text };
  const unbolded = text.replace(/^\*\*((?:step\s*)?\d+[.):])\*\*/i, '$1');
  const marker = bullet.exec(unbolded);
  if (!marker) return { kind: 'prose', depth, ...labelled(text) };
  return { kind: 'item', depth, number: Number(marker[1]) || undefined, ...labelled(unbolded.slice(marker[0].length)) };
}

function labelled(markdown: string): Pick<Line, 'field' | 'text' | 'whole'> {
  const whole = plain(markdown);
  const [, label = '', text = ''] =
    /^([\p{L}\d -]{2,24}?)\s*[:：]\s*(.*)$/u.exec(whole) ??
    /^(?:\*\*|__)([\p{L} ]+)(?:\*\*|__)\s+[-–—]?\s*(.*)$/u.exec(markdown) ??
    [];
  const named = fieldOf(label);
  // "Setup: open the admin page" is a step.
  const field = /^(setup|teardown)$/.test(named ?? '') && !/\.js["”]?$/.test(text) ? undefined : named;
  // A bold first word without a colon is a label only when it could not be the step's verb.
  const isLabel = field && (/^[^:：]{2,26}[:：]/.test(whole) || /^(action|expected|objective)/i.test(label));
  return isLabel ? { field, text: plain(text), whole } : { text: whole, whole };
}

/** Takes off emphasis and links, and turns `code` into a quoted value. What is in quotes stays as it is. */
export function plain(markdown: string): string {
  const kept: string[] = [];
  return markdown
    .replace(/"[^"]*"|“[^”]*”|\{\{.*?\}\}|`([^`]+)`/g, (all, code?: string) => {
      const value = code === undefined ? all : /^(\/|https?:|["“]|\{\{.*\}\}$)/.test(code) ? code : `"${code}"`;
      return `\ue000${kept.push(value) - 1}\ue001`;
    })
    .replace(/(?<![\p{L}\d\\])(\*{1,3}|_{1,3})(?=\S)(.+?)(?<=\S)\1(?![\p{L}\d])/gu, '$2')
    .replace(/^(\*\*|__)([^*_]+:)\s*\1/, '$2 ')
    .replace(/\[([^\]]+)\]\([^)]*\)|<(https?:[^>]+)>/g, '$1$2')
    .replace(/\\([*_#|.[\]()$-])/g, '$1')
    .replace(/<br\s*\/?>|\s+/g, ' ')
    .replace(/\ue000(\d+)\ue001/g, (all, index) => kept[Number(index)] ?? all)
    .trim();
}
