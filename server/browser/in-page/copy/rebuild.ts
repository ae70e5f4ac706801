// Turns an empty document, in which no script may run, into a copied one.

import type { Handle } from '../contract.ts';
import { hold } from '../dom/handles.ts';
import { focusHolder } from '../semantics/focus.ts';

import type { DocumentCopy, ElementCopy, FieldCopy, NodeCopy, TreeCopy } from './format.ts';

/** A sheet from another origin that takes longer is done without. */
const loadWaitMs = 3000;
const xlink = 'http://www.w3.org/1999/xlink';

/** The parser accepts names, such as `@click`, that a script may not give. */
function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

function restoreField(element: Element, { fileNames, customError, ...properties }: FieldCopy): void {
  Object.assign(element, properties);
  if (element instanceof HTMLInputElement && fileNames) {
    const transfer = new DataTransfer();
    for (const name of fileNames) transfer.items.add(new File([], name));
    element.files = transfer.files;
  }
  if (customError && (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
    element.setCustomValidity(customError);
}

function raise(element: Element, layer: ElementCopy['layer']): void {
  if (layer === 'popover' && element instanceof HTMLElement) element.showPopover();
  if (layer !== 'modal' || !(element instanceof HTMLDialogElement)) return;
  element.open = false;
  element.showModal();
}

class Builder {
  /** In document order. */
  readonly built: [Element, ElementCopy][] = [];
  readonly roots: (Document | ShadowRoot)[] = [];
  readonly loads: Promise<unknown>[] = [];
  readonly #adopted = new Map<number, CSSStyleSheet>();
  readonly #sheets: string[];

  constructor(sheets: string[]) {
    this.#sheets = sheets;
  }

  fill(root: Document | ShadowRoot, { children, adopted }: TreeCopy): void {
    this.roots.push(root);
    root.adoptedStyleSheets = adopted.map((place) => this.#sheetAt(place));
    root.replaceChildren();
    root.appendChild(this.#fragmentOf(children));
  }

  #sheetAt(place: number): CSSStyleSheet {
    const known = this.#adopted.get(place);
    if (known) return known;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(this.#sheets[place] ?? '');
    this.#adopted.set(place, sheet);
    return sheet;
  }

  #fragmentOf(children: NodeCopy[]): DocumentFragment {
    const fragment = new DocumentFragment();
    for (const child of children) fragment.append(typeof child === 'string' ? child : this.#element(child));
    return fragment;
  }

  #element(copy: ElementCopy): Element {
    const { tag, namespace, attributes, children, shadow, sheet } = copy;
    const create = (): Element =>
      namespace === undefined ? document.createElement(tag) : document.createElementNS(namespace, tag);
    const element = unlessRefused(create) ?? document.createElement('span');
    this.built.push([element, copy]);
    for (const [name, value] of attributes) {
      unlessRefused(() =>
        name.startsWith('xlink:') ? element.setAttributeNS(xlink, name, value) : element.setAttribute(name, value),
      );
    }
    if (shadow) this.fill(element.attachShadow({ mode: 'open' }), shadow);
    const css = sheet === undefined ? undefined : this.#sheets[sheet];
    element.append(css ?? this.#fragmentOf(children));
    const isLinkedSheet = element instanceof HTMLLinkElement && element.relList.contains('stylesheet');
    const isPicture = tag === 'img' && element.hasAttribute('srcset');
    if (isLinkedSheet || isPicture || css?.includes('@import url(')) {
      this.loads.push(
        new Promise((resolve) => {
          for (const type of ['load', 'error']) element.addEventListener(type, resolve);
        }),
      );
    }
    return element;
  }
}

/** A frame is rebuilt at another address than it had, and its links must resolve as they did. */
function addBase({ children, baseUrl }: DocumentCopy): void {
  if (baseUrl.split('#')[0] === document.baseURI) return;
  const elementsOf = (nodes: NodeCopy[]): ElementCopy[] => nodes.filter((node) => typeof node !== 'string');
  const head = elementsOf(elementsOf(children)[0]?.children ?? []).find(({ tag }) => tag === 'head');
  head?.children.unshift({ tag: 'base', attributes: [['href', baseUrl]], children: [] });
}

/** Gives the frames, in the order in which they were copied. */
export async function rebuildCopy(content: string): Promise<Handle[]> {
  const copy: DocumentCopy = JSON.parse(content);
  addBase(copy);
  const builder = new Builder(copy.sheets);
  builder.fill(document, copy);
  document.designMode = copy.designMode;
  const { built, roots, loads } = builder;
  for (const [element, { field }] of built) if (field) restoreField(element, field);
  await Promise.race([Promise.all(loads), new Promise((resolve) => setTimeout(resolve, loadWaitMs))]);

  for (const [element, { layer }] of built) if (layer) unlessRefused(() => raise(element, layer));
  const stopAnimations = (): void => {
    for (const animation of roots.flatMap((root) => root.getAnimations()))
      if (animation.id !== 'frozen') animation.cancel();
  };
  // Entrance animations would replay, and an element that has yet to fade in could not take the focus.
  stopAnimations();
  for (const [element, { frozen }] of built)
    if (frozen) element.animate([frozen, frozen], { fill: 'both', id: 'frozen' });
  const [focused] = built.find(([, one]) => one.focused) ?? [];
  // Opening a dialog moves the focus.
  const taken = focusHolder();
  if (taken instanceof HTMLElement) taken.blur();
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.focus({ preventScroll: true });
  stopAnimations();
  const frames: Handle[] = [];
  for (const [element, { scroll, frame }] of built) {
    if (scroll) element.scrollTo({ ...scroll, behavior: 'instant' });
    if (frame !== undefined) frames[frame] = hold(element);
  }
  return frames;
}
