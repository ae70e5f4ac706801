// The messages that a page shows as errors. Three signs can tell one: its markup, its colour and its words. Each alone
// also fits a notice, a sale or a bug's title, so it takes two.
import { isOfFamily } from './colour-names.ts';
import { colourOf } from './styles.ts';
import { visibleTextOf } from './text.ts';
import { closest, lineageOf, renderedParentOf, selectAll } from './tree.ts';
import { isVisible, styleOf } from './visibility.ts';

const ALERT = '[role=alert], [aria-live=assertive]';
const MARKED = `${ALERT}, [class*=error i], [id*=error i], [data-type=error], [class*=alert i][class*=danger i]`;
const WORDS = /error|erreur|\berro\b|fehler|\bfail(ed|ure)|went wrong|ошибк|エラー|失[敗败]|错误|錯誤|오류/i;
/** What users wrote, and what they press, can be red for other reasons. */
const CONTENT = 'a, button, tr, li, article, pre, code, label, [role=row], [role=button], [role=menuitem]';
const MAX_CHARS = 400;
const MAX_CANDIDATES = 200;

function isRed(element: Element): boolean {
  const { color, backgroundColor, borderLeftColor, borderLeftWidth } = styleOf(element);
  return [color, backgroundColor, ...(borderLeftWidth === '0px' ? [] : [borderLeftColor])].some((spelling) => {
    const colour = colourOf(spelling);
    return colour !== undefined && isOfFamily(colour, 'red');
  });
}

function* holdersOfWords(): Generator<Element> {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    const holder = node.length <= MAX_CHARS && WORDS.test(node.data) ? renderedParentOf(node) : null;
    if (holder) yield holder;
  }
}

function messageOf(element: Element): string | undefined {
  if ((!element.matches(ALERT) && closest(element, CONTENT)) || !isVisible(element)) return undefined;
  if (element.querySelector('input, select, textarea, h1')) return undefined;
  const text = visibleTextOf(element);
  if (text.length > MAX_CHARS || !/\p{L}/u.test(text)) return undefined;
  const around = element.matches(MARKED) ? [element, ...element.children] : [...lineageOf(element)].slice(0, 2);
  const signs = [element.matches(MARKED), around.some(isRed), WORDS.test(text)];
  return signs.filter(Boolean).length >= 2 ? text : undefined;
}

export function errorMessages(): string[] {
  const candidates = [...selectAll(document, MARKED), ...holdersOfWords()].slice(0, MAX_CANDIDATES);
  const texts = [...new Set(candidates.flatMap((element) => messageOf(element) ?? []))];
  return texts.filter((text) => !texts.some((other) => other !== text && other.includes(text)));
}
