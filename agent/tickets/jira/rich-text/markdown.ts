// The pieces of Markdown that both readers make. A ticket's fingerprint is of that Markdown, so any change to what
// they write has tickets planned again.

/** The first row is taken as the header only when it was one. */
export function table(rows: string[][], hasHeader: boolean): string {
  const lines = rows.map((cells) => {
    const texts = cells.map((cell) => cell.trim().replaceAll('|', '\\|').split('\n').filter(Boolean).join('<br>'));
    return `| ${texts.join(' | ')} |`;
  });
  if (hasHeader) lines.splice(1, 0, `|${' --- |'.repeat(rows[0]?.length ?? 1)}`);
  return lines.join('\n');
}

export function fenced(code: string, language = ''): string {
  const fence = code.includes('```') ? '~~~' : '```';
  return `${fence}${language}\n${code.replace(/^\n+|\n+$/g, '')}\n${fence}`;
}

export function quoted(text: string): string {
  return prefixed(text.trim(), '> ');
}

export function prefixed(lines: string, prefix: string): string {
  return prefix + lines.replaceAll('\n', `\n${prefix}`);
}

/** Jira makes a link of any address that is typed, such as the email in `Type "ann@example.com"`. It stays as typed. */
export function link(text: string, url: string): string {
  const bare = (address: string): string => address.replace(/^(https?:\/\/|mailto:|tel:)|\/$/gi, '').toLowerCase();
  if (text === '') return url.startsWith('mailto:') ? url.slice('mailto:'.length) : url;
  return bare(text) === bare(url) ? text : `[${text}](${url})`;
}
