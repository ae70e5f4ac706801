import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';

export const root = join(import.meta.dirname, '../..');

/** A Markdown file as the tests see it. `where` is a file and line, and names a test. */
export function readPage(file) {
  const text = readFileSync(join(root, file), 'utf8');
  const page = { file, text, blocks: [], spans: [], links: [], anchors: [] };
  const tokens = new MarkdownIt({ html: true }).parse(text, {});
  let line = 1;
  for (const [index, token] of tokens.entries()) {
    line = token.map ? token.map[0] + 1 : line;
    const where = `${file}:${line}`;
    // A tutorial gives the name of a block's file after its language.
    const [language, saveAs] = token.info.trim().split(' ');
    if (token.type === 'fence') page.blocks.push({ file, where, language, saveAs, code: token.content });
    if (token.type === 'heading_open') page.anchors.push(anchorOf(tokens[index + 1], page.anchors));
    for (const child of token.children ?? []) {
      if (child.type === 'code_inline') page.spans.push({ where, code: child.content });
      const target = child.attrGet('href') ?? child.attrGet('src');
      if (target) page.links.push({ where, target });
    }
  }
  return page;
}

/** As GitHub makes it. */
function anchorOf(heading, taken) {
  const words = heading.children.map(({ content }) => content).join('');
  const slug = words
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
  let anchor = slug;
  for (let copy = 1; taken.includes(anchor); copy++) anchor = `${slug}-${copy}`;
  return anchor;
}

export const pages = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'examples/README.md',
  ...readdirSync(join(root, 'docs'), { recursive: true }).flatMap((name) =>
    name.endsWith('.md') ? [`docs/${name}`] : [],
  ),
].map(readPage);

export function blocksIn(...languages) {
  return pages.flatMap(({ blocks }) => blocks.filter(({ language }) => languages.includes(language)));
}
