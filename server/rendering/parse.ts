import { tex } from '@mdit/plugin-tex';
import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import { formula } from '../documents/html/build.ts';
import { children, type DomElement, descendants, isTextNode, parseHtml } from '../documents/html/dom.ts';
import { type Diagram, markDiagrams } from './diagrams.ts';
import { sanitize } from './sanitize.ts';
import type { Template } from './template.ts';

interface Input {
  markdown: string;
  /** Also takes `\(…\)` and `\[…\]` for math. */
  preprocessMath?: boolean;
  template: Template;
}

/** Sanitized HTML, with each formula still as TeX. */
export interface ParsedMarkdown {
  body: string;
  before: string;
  after: string;
  /** The source of every picture, once each. */
  pictureSources: string[];
  diagrams: Diagram[];
  /** The kinds of markup that the sanitizer took out. */
  removed: string[];
}

export function parseMarkdown({ markdown, preprocessMath, template }: Input): ParsedMarkdown {
  const parser = new MarkdownIt({ html: true, linkify: true }).use(footnotes).use(tex, {
    delimiters: preprocessMath ? 'all' : 'dollars',
    mathFence: true,
    render: (source, display) => formula(source.trim(), display),
  });
  // Leave unsafe links to the sanitizer. markdown-it would print a refused one as text, with its brackets.
  parser.validateLink = () => true;
  linkOnlyAsGfmDoes(parser);
  // A note that is cited twice would otherwise read [1:1] the second time.
  parser.renderer.rules.footnote_caption = (tokens, index) => `[${tokens[index]?.meta.id + 1}]`;

  const body = fragment(parser.render(markdown.replace(/^\ufeff/, '')));
  const before = fragment(template.prependHtml ?? '');
  const after = fragment(template.appendHtml ?? '');
  const removed = new Set<string>();
  sanitize(body, removed);
  for (const part of [before, after]) sanitize(part, removed, { styleSheets: true });
  nameHeadings(body);
  markTasks(body);
  const diagrams = markDiagrams(body);

  const pictures = [before, body, after].flatMap((part) => descendants(part, 'img'));
  const pictureSources = [...new Set(pictures.map((picture) => picture.getAttribute('src') ?? ''))];
  return {
    body: body.innerHTML,
    before: before.innerHTML,
    after: after.innerHTML,
    pictureSources,
    diagrams,
    removed: [...removed],
  };
}

export function fragment(html: string): DomElement {
  return parseHtml(`<!doctype html><body>${html}`).body;
}

/** Without a scheme, only an address that starts with `www.` is a link: `README.md` is a valid host name too. */
function linkOnlyAsGfmDoes({ linkify }: MarkdownIt): void {
  const match = linkify.match.bind(linkify);
  linkify.match = (text) => (match(text) ?? []).filter(({ schema, raw }) => schema !== '' || /^www\./i.test(raw));
}

/** Gives headings the ids that GitHub would, so that a table of contents works. */
function nameHeadings(body: DomElement): void {
  const uses = new Map<string, number>();
  for (const heading of descendants(body, 'h1', 'h2', 'h3', 'h4', 'h5', 'h6')) {
    const text = heading.textContent.trim().toLowerCase();
    const slug = text.replace(/[^\p{L}\p{M}\p{N} _-]/gu, '').replaceAll(' ', '-');
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    if (slug && !heading.hasAttribute('id')) heading.setAttribute('id', earlier ? `${slug}-${earlier}` : slug);
  }
}

function markTasks(body: DomElement): void {
  for (const item of descendants(body, 'li')) {
    const startsWithParagraph = item.firstChild?.textContent === '\n';
    const start = (startsWithParagraph ? children(item, 'p')[0] : item)?.firstChild;
    if (!start || !isTextNode(start) || !/^\[[ xX]\] /.test(start.textContent)) continue;
    start.textContent = (start.textContent[1] === ' ' ? '☐' : '☒') + start.textContent.slice(3);
    item.setAttribute('class', 'task-list-item');
  }
}
