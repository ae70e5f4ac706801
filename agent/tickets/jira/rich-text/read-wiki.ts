import { fenced, link, quoted, table } from './markdown.ts';

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };
const ownMarks = /[\ue000\ue001]/g;

/** Jira's wiki markup as Markdown. */
export function wikiToMarkdown(markup: string): string {
  // What is already final waits here, out of reach of the later rules.
  const finished: string[] = [];
  const keep = (text: string): string => `\ue000${finished.push(text) - 1}\ue001`;
  const restore = (text: string): string =>
    text.replace(/\ue000(\d+)\ue001/g, (_all, index) => restore(finished[Number(index)] ?? ''));

  const source = markup
    .replaceAll('\r\n', '\n')
    .replaceAll('\r', '\n')
    .replace(ownMarks, '')
    .replace(/(?<!\\)\{(code|noformat)(?::([^}\n]*))?\}([\s\S]*?)\{\1\}/g, (_all, _macro, options = '', code) =>
      keep(`\n${fenced(code, /^\w+$/.test(options) ? options : '')}\n`),
    )
    .replaceAll('\\\\', () => keep('\n'))
    .replace(/\\([^\p{L}\d\s])/gu, (_all, sign) => keep(sign))
    .replace(/&(?:#(\d{1,5})|(amp|lt|gt|quot|nbsp));/g, (_all, code, name) =>
      keep(entities[name] ?? String.fromCharCode(code).replace(ownMarks, '')),
    );
  const inlined = source
    .split('\n')
    .map((line) => inline(line, keep))
    .join('\n')
    .replace(/\{panel(?::([^}\n]*))?\}/g, (_all, options: string = '') => {
      const title = options
        .split('|')
        .find((option) => option.startsWith('title='))
        ?.slice('title='.length);
      return title ? `\n${keep(`**${title}**`)}\n` : '\n';
    })
    .replace(/\{quote\}([\s\S]*?)\{quote\}/g, (_all, text) => `\n${keep(quoted(restore(blocks(text, restore))))}\n`);
  return restore(blocks(inlined, restore))
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

function inline(line: string, keep: (text: string) => string): string {
  return line
    .replace(/\{(color|anchor)(:[^}]*)?\}/g, '')
    .replace(/\{([*_+-])\}/g, '$1')
    .replace(/\{\{(?:\{\})?([^{}]+)(?:\{\})?\}\}/g, (all, text: string, at: number, whole: string) =>
      keep(isPlaceholder(text, whole.slice(0, at)) ? all : `\`${text}\``),
    )
    .replace(/\[~(?:accountid:)?([^[\]]+)\]/g, (_all, name) => keep(`@${name}`))
    .replace(/\[\^([^[\]]+)\]|!([^\s!|][^!|]*\.\w{3,4})(?:\|[^!]*)?!/g, (_all, file, picture) =>
      keep(`(attached: ${file ?? picture})`),
    )
    .replace(/\[(?:([^[\]|]*)\|)?((?:https?:|mailto:|\/)[^[\]|]*)(?:\|[^[\]]*)?\]/g, (_all, text = '', url) =>
      keep(link(text, url)),
    )
    .replace(/"[^"]*"|https?:\/\/[^\s|]+/g, (text) => (text.includes('|') ? text : keep(text)))
    .replace(
      /(?<![\p{L}\d*])\*(?![\s*#])([^*]+)(?<!\s)\*(?![\p{L}\d])/gu,
      (_all, text) => keep('**') + text + keep('**'),
    )
    .replace(/(?<=^|[\s|])-(?![\s\d-])([^|]{1,500}?)(?<![\s-])-(?=$|[\s|.,])/g, '~~$1~~')
    .replace(/(?<=^|[\s|\ue001])([_+])(?!\s)([^_+|]+)(?<!\s)\1(?=$|[\s|.,:\ue000])/g, '$2');
}

/** Monospace is written as a step's placeholders are. */
function isPlaceholder(text: string, before: string): boolean {
  const isInQuotes = before.split('"').length % 2 === 0;
  return /^(secret:\w+|unique|today([+-]\d+)?)$/.test(text) || isInQuotes || /\bremember\b.* as $/i.test(before);
}

function blocks(text: string, restore: (text: string) => string): string {
  const lines = text.split('\n');
  const output: string[] = [];
  let counts: number[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]?.trim() ?? '';
    const [, bullets, item = ''] = /^([*#]+|-)\s+(.*)$/.exec(line) ?? [];
    if (bullets) {
      const number = (counts[bullets.length - 1] ?? 0) + 1;
      counts = counts.slice(0, bullets.length - 1);
      counts[bullets.length - 1] = number;
      const indent = '   '.repeat(bullets.length - 1);
      const marker = bullets.endsWith('#') ? `${number}.` : '-';
      output.push(`${indent}${marker} ${restore(item).trim().replaceAll('\n', `\n${indent}   `)}`);
    } else if (line.startsWith('|')) {
      const start = index;
      while (continuesTable(lines[index] ?? '', lines[index + 1] ?? '')) index++;
      const rows = lines
        .slice(start, index + 1)
        .join('\n')
        .trim()
        .split(/\n\s*(?=\|)/);
      const cellsOf = (row: string): string[] =>
        row
          .trim()
          .replace(/^\|+|\|+$/g, '')
          .replaceAll('||', '|')
          .split('|')
          .map(restore);
      output.push(table(rows.map(cellsOf), line.startsWith('||')));
    } else {
      const [, level, title] = /^h([1-6])\.\s*(.*)/.exec(line) ?? [];
      if (line === '' || level) counts = [];
      if (level) output.push(`${'#'.repeat(Number(level))} ${title}`);
      else if (line.startsWith('bq.')) output.push(`> ${line.slice('bq.'.length).trimStart()}`);
      else output.push(line.replace(/^-{4,}$/, '\n---'));
    }
  }
  return output.join('\n');
}

/** A cell may run over several lines, until its row is closed. */
function continuesTable(line: string, next: string): boolean {
  return next.trim().startsWith('|') || (next.trim() !== '' && !line.trim().endsWith('|'));
}
