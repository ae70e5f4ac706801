// Copies the document. It only reads, so the page cannot tell.

import type { TakenCopy } from '../contract.ts';
import { targetOf } from '../dom/changes.ts';
import { hold } from '../dom/handles.ts';
import { isFrame, tagOf } from '../dom/tree.ts';
import { isRendered, styleOf } from '../dom/visibility.ts';
import { focusHolder } from '../semantics/focus.ts';
import { attributesOf, isPassword } from './attributes.ts';
import {
  type DocumentCopy,
  type ElementCopy,
  type FieldCopy,
  markedStates,
  type NodeCopy,
  stateMark,
  type TreeCopy,
} from './format.ts';
import { sheetText } from './sheets.ts';

const html = 'http://www.w3.org/1999/xhtml';
const filled = '••••••••';
/** About what the fields of one element take as JSON. */
const elementChars = 45;
const childless = new Set(['script', 'noscript', 'style', 'iframe']);
/** Their size comes from what they load. */
const sizedByContent = 'video, object, embed, input[type=image]';
const keyframeFields = new Set(['offset', 'computedOffset', 'easing', 'composite']);

class TooLarge extends Error {}

function fieldCopyOf(element: Element): FieldCopy | undefined {
  if (element instanceof HTMLOptionElement) return { selected: element.selected };
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return undefined;
  const customError = element.validity.customError ? element.validationMessage : undefined;
  if (element instanceof HTMLInputElement) {
    const { type, checked, indeterminate, files } = element;
    if (type === 'checkbox' || type === 'radio') return { checked, indeterminate, customError };
    if (files) return { fileNames: Array.from(files, ({ name }) => name), customError };
    // The value of these is their attribute.
    if (/^(button|submit|reset|image|hidden)$/.test(type)) return undefined;
  }
  return { value: element.value && isPassword(element) ? filled : element.value, customError };
}

class Copier {
  readonly frames: Element[] = [];
  readonly sheets = new Map<string, number>();
  readonly #places = new Map<CSSStyleSheet, number | undefined>();
  /** What has been found out about an element before its turn comes. */
  readonly #notes = new Map<Element, Pick<ElementCopy, 'layer' | 'frozen' | 'focused'> & { states?: string }>();
  #charsLeft: number;

  constructor(charsLeft: number) {
    this.#charsLeft = charsLeft;
    const focused = focusHolder();
    if (focused && !isFrame(focused)) this.#notes.set(focused, { focused: true });
  }

  tree(root: Document | ShadowRoot): TreeCopy {
    this.#survey(root);
    return {
      children: this.#childrenOf(root),
      adopted: root.adoptedStyleSheets.flatMap((sheet) => this.#placeOf(sheet) ?? []),
    };
  }

  /** Asks the browser once for each state, which is far quicker than asking each element. */
  #survey(root: Document | ShadowRoot): void {
    const notes = this.#notes;
    const note = (element: Element, more: ReturnType<typeof notes.get>): unknown =>
      notes.set(element, { ...notes.get(element), ...more });
    const freeze = (element: Element, properties: string[]): void => {
      const values = properties.map((name) => [
        name,
        Reflect.get(styleOf(element), name) ?? styleOf(element).getPropertyValue(name),
      ]);
      note(element, { frozen: { ...notes.get(element)?.frozen, ...Object.fromEntries(values) } });
    };
    for (const state of markedStates) {
      for (const one of root.querySelectorAll(state)) note(one, { states: `${notes.get(one)?.states ?? ''} ${state}` });
    }
    for (const one of root.querySelectorAll('dialog:modal')) note(one, { layer: 'modal' });
    for (const one of root.querySelectorAll(':popover-open')) note(one, { layer: 'popover' });
    for (const one of root.querySelectorAll(sizedByContent)) freeze(one, ['width', 'height']);
    for (const animation of root.getAnimations()) {
      const { effect } = animation;
      if (!(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
      const properties = effect
        .getKeyframes()
        .flatMap(Object.keys)
        .filter((name) => !keyframeFields.has(name));
      for (const target of targetOf(animation)) freeze(target, properties);
    }
  }

  #spend(chars: number): void {
    this.#charsLeft -= chars;
    if (this.#charsLeft < 0) throw new TooLarge();
  }

  #placeOf(sheet: CSSStyleSheet): number | undefined {
    if (this.#places.has(sheet)) return this.#places.get(sheet);
    const text = sheetText(sheet);
    if (text !== undefined && !this.sheets.has(text)) {
      this.#spend(text.length);
      this.sheets.set(text, this.sheets.size);
    }
    const place = text === undefined ? undefined : this.sheets.get(text);
    this.#places.set(sheet, place);
    return place;
  }

  #childrenOf(parent: Node): NodeCopy[] {
    const children: NodeCopy[] = [];
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      if (child instanceof Element) children.push(this.#element(child));
      if (!(child instanceof Text)) continue;
      this.#spend(child.length);
      children.push(child.data);
    }
    return children;
  }

  #element(element: Element): ElementCopy {
    const tag = tagOf(element);
    const namespace = element.namespaceURI === html ? undefined : (element.namespaceURI ?? '');
    const owned = (tag === 'style' || tag === 'link') && 'sheet' in element ? element.sheet : undefined;
    const sheet = owned instanceof CSSStyleSheet ? this.#placeOf(owned) : undefined;
    const { states, ...noted } = this.#notes.get(element) ?? {};
    const attributes = attributesOf(element);
    if (states) attributes.push([stateMark, states]);
    this.#spend(attributes.reduce((sum, [name, value]) => sum + name.length + value.length, elementChars));
    const { scrollLeft: left, scrollTop: top, shadowRoot } = element;
    return {
      ...noted,
      tag: sheet === undefined ? tag : 'style',
      namespace,
      attributes,
      sheet,
      field: fieldCopyOf(element),
      scroll: left || top ? { left, top } : undefined,
      frame: (tag === 'iframe' || tag === 'frame') && isRendered(element) ? this.frames.push(element) - 1 : undefined,
      shadow: shadowRoot ? this.tree(shadowRoot) : undefined,
      children: childless.has(tag) ? [] : this.#childrenOf(element),
    };
  }
}

export function takeCopy(maxChars: number): TakenCopy | null {
  const copier = new Copier(maxChars);
  try {
    const { baseURI: baseUrl, designMode, compatMode } = document;
    const copy: DocumentCopy = { ...copier.tree(document), sheets: [...copier.sheets.keys()], baseUrl, designMode };
    const content = JSON.stringify(copy);
    return content.length > maxChars
      ? null
      : { content, hasQuirks: compatMode === 'BackCompat', frames: copier.frames.map(hold) };
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}
