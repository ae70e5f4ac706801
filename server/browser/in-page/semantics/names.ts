// Accessible names, after the W3C's "Accessible Name and Description Computation".
import { memoized } from '../dom/memo.ts';
import { collapse, fold, isButtonInput, textlessTags } from '../dom/text.ts';
import { labelsOf, referencedBy, renderedChildrenOf, tagOf } from '../dom/tree.ts';
import { displayOf, isStyledVisible, shownChildrenOf } from '../dom/visibility.ts';
import { roleOf, rolesNamedByContent } from './roles.ts';

interface Walk {
  /** The element being named, which never contributes its own value. */
  subject: Element;
  /** Inside an `aria-labelledby` reference; references are not followed twice. */
  referenced: boolean;
  /** A reference to a hidden element reads it all the same. */
  readsHidden: boolean;
}

const captionByTag = new Map([
  ['fieldset', 'legend'],
  ['table', 'caption'],
  ['svg', 'title'],
]);

function isHidden(element: Element): boolean {
  return displayOf(element) === 'none' || !isStyledVisible(element) || element.getAttribute('aria-hidden') === 'true';
}

function generatedText(element: Element, pseudo: '::before' | '::after'): string {
  const style = getComputedStyle(element, pseudo);
  if (style.content === 'none' || style.display === 'none') return '';
  const { content, display } = style;
  // After a slash comes the text meant for readers. Private-use characters are an icon font's pictures.
  const strings = content.replace(/^.*" \/ /, '').match(/(?<!url\()"(?:[^"\\]|\\.)*"/g) ?? [];
  const text = strings.map((quoted) => quoted.slice(1, -1).replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1')).join('');
  const readable = text.replace(/\p{Co}/gu, '');
  return display === 'inline' ? readable : ` ${readable} `;
}

/** The items under an item of a tree or menu are no part of its name. */
function isBranchOf(element: Element, subject: Element): boolean {
  return /^(treeitem|menuitem)$/.test(roleOf(subject)) && /^(group|menu)$/.test(roleOf(element));
}

const generatedTextsOf = memoized((element: Element): [before: string, after: string] => [
  generatedText(element, '::before'),
  generatedText(element, '::after'),
]);

function fromContent(element: Element, walk: Walk): string {
  const [before, after] = generatedTextsOf(element);
  let text = before;
  for (const child of shownChildrenOf(element)) {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || child === walk.subject || (!walk.readsHidden && isHidden(child))) continue;
    if (isBranchOf(child, walk.subject)) continue;
    const display = displayOf(child);
    const flows = (display === 'inline' || display === 'contents') && !child.matches('br, img, svg');
    text += flows ? partOfName(child, walk) : ` ${partOfName(child, walk)} `;
  }
  return text + after;
}

function fromAuthor(element: Element, walk: Walk): string {
  if (!walk.referenced) {
    const parts = referencedBy(element, 'aria-labelledby').map((label) =>
      partOfName(label, { ...walk, referenced: true, readsHidden: isHidden(label) || !label.checkVisibility() }),
    );
    if (parts.join('').trim()) return parts.join(' ');
  }
  return element.getAttribute('aria-label')?.trim() ?? '';
}

function fromMarkup(element: Element, walk: Walk): string {
  if (element === walk.subject) {
    const labels = labelsOf(element).map((label) => partOfName(label, walk));
    if (labels.join('').trim()) return labels.join(' ');
  }
  if (isButtonInput(element)) return element.value || { submit: 'Submit', reset: 'Reset' }[element.type] || '';
  if (element.matches('img, area, input[type=image]')) return element.getAttribute('alt') ?? '';
  if (element.matches('optgroup, option')) return element.getAttribute('label') ?? '';
  const captionTag = captionByTag.get(tagOf(element));
  const caption = captionTag && element.querySelector(`:scope > ${captionTag}`);
  if (!caption) return '';
  return captionTag === 'title' ? (caption.textContent ?? '') : fromContent(caption, walk);
}

/** What an element adds to the name of another. What was typed into a field never does: it may be private. */
function partOfName(element: Element, walk: Walk): string {
  const given = fromAuthor(element, walk) || fromMarkup(element, walk);
  if (given) return given;
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
  if (textlessTags.has(tagOf(element)) || roleOf(element) === 'textbox') return '';
  const content = fromContent(element, walk);
  return content.trim() ? content : (element.getAttribute('title') ?? content);
}

/** The name that an element has apart from its content. */
export const givenNameOf = memoized((element: Element): string => {
  const walk = { subject: element, referenced: false, readsHidden: false };
  return collapse(fromAuthor(element, walk) || fromMarkup(element, walk));
});

export const nameOf = memoized((element: Element): string => {
  const walk = { subject: element, referenced: false, readsHidden: false };
  return (
    givenNameOf(element) ||
    (rolesNamedByContent.has(roleOf(element)) && collapse(fromContent(element, walk))) ||
    collapse(
      element.getAttribute('title') ||
        element.getAttribute('placeholder') ||
        element.getAttribute('aria-placeholder') ||
        '',
    )
  );
});

/** Rules out most elements without asking for their style, which is what makes a name slow to work out. */
export function couldBeNamed(element: Element, foldedName: string): boolean {
  if (!rolesNamedByContent.has(roleOf(element)) || givenNameOf(element)) return true;
  return renderedChildrenOf(element).every(
    (child) => !(child instanceof Text) || foldedName.includes(fold(child.data)),
  );
}

/** A `<label>` that its author tied to nothing, standing right before a field or the wrapper that starts with it. */
function looseLabelOf(field: Element): HTMLLabelElement[] {
  if (!field.matches('input:not([type=hidden], [type=checkbox], [type=radio]), select, textarea')) return [];
  let before = field.previousElementSibling ?? field.parentElement?.previousElementSibling;
  if (before instanceof HTMLBRElement) before = before.previousElementSibling;
  return before instanceof HTMLLabelElement && !before.control ? [before] : [];
}

/** Each text that labels an element: its `<label>`s, `aria-labelledby` and `aria-label`. */
export const labelTextsOf = memoized((element: Element): string[] => {
  const walk = { subject: element, referenced: false, readsHidden: false };
  const tied = labelsOf(element);
  const labels = tied.length > 0 ? tied : looseLabelOf(element);
  const texts = labels.map((label) => fromContent(label, { ...walk, readsHidden: isHidden(label) }));
  return [...texts, fromAuthor(element, walk), element.getAttribute('aria-label') ?? ''].map(collapse).filter(Boolean);
});
