// The messages that a page shows as errors. Each sign alone also fits a notice, a sale or a bug's title, so it takes two.

import type { ErrorMessage, ErrorSign } from '../contract.ts';
import { isOfFamily } from '../dom/colour-names.ts';
import { colourOf } from '../dom/styles.ts';
import { visibleTextOf } from '../dom/text.ts';
import { closest, lineageOf, renderedParentOf, selectAll } from '../dom/tree.ts';
import { isVisible, styleOf } from '../dom/visibility.ts';

const alertSelector = '[role=alert], [aria-live=assertive]';
const marked = '[class*=error i], [id*=error i], [data-type=error], [class*=alert i][class*=danger i]';
const words =
  /error|erreur|\berro\b|fehler|\bfail(ed|ure)|went wrong|could ?n[o'’]t|unable to|ошибк|エラー|失[敗败]|错误|錯誤|오류/i;
/** What users wrote, and what they press, can be red for other reasons. */
const content = 'a, button, tr, pre, code, label, [role=row], [role=button], [role=menuitem]';
const maxChars = 400;
const maxCandidates = 200;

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
    const holder = node.length <= maxChars && words.test(node.data) ? renderedParentOf(node) : null;
    if (holder) yield holder;
  }
}

function messageOf(element: Element): ErrorMessage[] {
  const [alert, markup] = [element.matches(alertSelector), element.matches(marked)];
  if ((!alert && closest(element, content)) || !isVisible(element)) return [];
  if (element.querySelector('input, select, textarea, h1')) return [];
  const text = visibleTextOf(element);
  if (text.length > maxChars || !/\p{L}/u.test(text)) return [];
  const around = alert || markup ? [element, ...element.children] : [...lineageOf(element)].slice(0, 2);
  const found = { alert, markup, red: around.some(isRed), words: words.test(text) };
  const signs = (Object.keys(found) as ErrorSign[]).filter((sign) => found[sign]);
  const needed = !alert && closest(element, 'li, article') ? 3 : 2;
  return signs.length >= needed ? [{ text, signs }] : [];
}

/** Of nested matches, only the outermost is kept. */
export function errorMessages(): ErrorMessage[] {
  const candidates = [...selectAll(document, `${alertSelector}, ${marked}`), ...holdersOfWords()].slice(
    0,
    maxCandidates,
  );
  const messages = candidates.flatMap(messageOf);
  return messages.filter(({ text }, index) => messages.findIndex((other) => other.text.includes(text)) === index);
}
