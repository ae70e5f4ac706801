import { Readability } from '@mozilla/readability';
import type { Article } from '../../../sdk/protocol.ts';
import { escapeHtml } from '../../../util/escape.ts';
import { element } from './build.ts';
import { absoluteUrl, clean } from './clean.ts';
import { children, type DomElement, descendants, parseHtml, rename, tagOf } from './dom.ts';
import { toText } from './to-text.ts';

type Details = Partial<Omit<Article, 'content' | 'textContent' | 'length'>>;

const headings = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const mainMark = 'data-baas-main';
/** Readability scores only the ancestors of paragraphs, so the main element gets this temporary one. */
const bait = 'This sentence is taken out again once the article is found.';
const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Fits Readability to domino, which loads in a tenth of the time that jsdom takes. */
class DominoReadability extends Readability<DomElement> {
  /** Disabled: `clean` has already made addresses absolute, and domino has no `baseURI`. */
  _fixRelativeUris(): void {}

  /** Favours the element that the page marks as its main content. Readability would keep only its longest block. */
  _initializeNode(node: DomElement & { readability?: { contentScore: number } }): void {
    Object(Readability.prototype)._initializeNode.call(this, node);
    if (node.readability && node.hasAttribute(mainMark)) node.readability.contentScore += 1e6;
  }

  /** Returns a static list. domino's is live, and would change while Readability removes nodes. */
  _getAllNodesWithTag(node: DomElement, tags: string[]): DomElement[] {
    return descendants(node, ...tags.map((tag) => tag.toLowerCase()));
  }
}

export function toArticle(content: string, textContent: string, details: Details): Article {
  const excerpt = details.excerpt || squeeze(textContent.trimStart().slice(0, 300).split('\n\n')[0] ?? '');
  const blank = { title: '', byline: '', siteName: '', image: '', favicon: '', language: '', rawContent: '' };
  return { ...blank, ...details, content, textContent, length: textContent.length, excerpt };
}

/** The main content of a web page, under its headline. */
export function extractArticle(html: string, baseUrl: string | undefined): Article {
  const document = parseHtml(html);
  const root = document.documentElement;
  const attribute = (selector: string, name = 'content'): string =>
    root.querySelector(selector)?.getAttribute(name) ?? '';
  const address = (value: string): string => value && absoluteUrl(value, baseUrl);
  const image = address(attribute('meta[property="og:image"], meta[name="twitter:image"]'));
  const favicon = address(attribute('link[rel~="icon"]', 'href'));
  const modifiedTime = toTimestamp(attribute('meta[property="article:modified_time"]'));

  // Readability takes the author and the date from JSON-LD, which cleaning would remove.
  const linkedData = descendants(root, 'script').filter(
    (script) => script.getAttribute('type') === 'application/ld+json',
  );
  for (const script of linkedData) children(root, 'head')[0]?.appendChild(script);
  const body = clean(document, baseUrl);
  const topHeadings = descendants(body, 'h1').map(({ textContent }) => squeeze(textContent));
  const pageTitle = squeeze(document.title);
  removeComments(body);
  protectStructure(body);
  markMain(body);
  const found = new DominoReadability(document, { serializer: (node: DomElement) => node }).parse();

  const title = squeeze(found?.title ?? '');
  const main = found?.content;
  if (main) unmarkMain(main);
  const text = main ? toText(main) : '';
  // Readability removes the heading that repeats the title, and titles often add the name of the site.
  const headline =
    topHeadings.find((heading) => heading.length * 3 > title.length && `${title} ${pageTitle}`.includes(heading)) ??
    title;
  const lead = text && headline && !text.startsWith(headline) ? element('h1', escapeHtml(headline)) : '';
  return toArticle(lead + (main?.innerHTML ?? ''), text, {
    title: title || topHeadings[0] || '',
    byline: squeeze(found?.byline ?? ''),
    excerpt: squeeze(found?.excerpt ?? '').replace(bait, ''),
    siteName: found?.siteName ?? '',
    language: found?.lang ?? '',
    image,
    favicon,
    publishedTime: toTimestamp(found?.publishedTime ?? ''),
    modifiedTime,
  });
}

function markMain(body: DomElement): void {
  const [main, another] = descendants(body).filter(
    (node) => tagOf(node) === 'main' || node.getAttribute('role') === 'main',
  );
  // A main element with little of the page's text is a banner or an empty shell, so it is ignored.
  if (
    !main ||
    (another && !descendants(main).includes(another)) ||
    squeeze(main.textContent).length * 4 < squeeze(body.textContent).length
  )
    return;
  for (const menu of descendants(main, 'nav')) menu.remove();
  const paragraph = main.ownerDocument.createElement('p');
  paragraph.textContent = bait;
  main.appendChild(paragraph);
  main.setAttribute(mainMark, '');
}

function unmarkMain(article: DomElement): void {
  for (const node of descendants(article)) {
    node.removeAttribute(mainMark);
    if (tagOf(node) === 'p' && node.textContent === bait) node.remove();
  }
}

/** Readability knows readers' comments and requests for consent by their class, but keeps them when they stand inside the article's own element. */
function removeComments(body: DomElement): void {
  const pageLength = body.textContent.length;
  const isThread = (node: DomElement): boolean =>
    /(^|\s)(comments|comments?-(section|area|list|thread)|disqus_thread|\S*(consent|cookie-?(banner|notice|bar))\S*)(\s|$)/i.test(
      `${node.getAttribute('id')} ${node.getAttribute('class')}`,
    );
  for (const node of descendants(body, 'div', 'section', 'aside').filter(isThread)) {
    // In a manual, a section of that name is about comments in code. In a forum, it is the content.
    if (descendants(node, 'pre', 'code').length === 0 && node.textContent.length * 3 < pageLength) node.remove();
  }
}

/** Readability judges by class names and by the share of prose, which costs it headings, code and tables. */
function protectStructure(body: DomElement): void {
  // A wiki's heading shares its wrapper with an "edit" link.
  for (const span of descendants(body, 'span')) if (span.getAttribute('class')?.endsWith('editsection')) span.remove();
  for (const node of descendants(body, ...headings, 'pre', 'table')) {
    if (tagOf(node) !== 'table') {
      for (const part of [node, ...descendants(node)]) for (const name of ['class', 'id']) part.removeAttribute(name);
    }
    for (let wrapper = node.parentNode; wrapper && onlyWraps(wrapper); wrapper = wrapper.parentNode) {
      wrapper = rename(wrapper, 'section');
    }
  }
}

function onlyWraps(node: DomElement): boolean {
  if (tagOf(node) !== 'div') return false;
  let count = 0;
  for (let child = node.firstChild; child && count < 2; child = child.nextSibling)
    if (child.textContent.trim()) count++;
  return count === 1;
}

function toTimestamp(text: string): string | undefined {
  const time = new Date(text);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString().replace('.000Z', 'Z');
}
