// Records text as it becomes visible, so that a toast can be checked after it has gone.

import { PageChanges, targetOf } from '../dom/changes.ts';
import { forgetAll } from '../dom/memo.ts';
import { textlessTags, visibleTextOf } from '../dom/text.ts';
import { lineageOf, parentOf, renderedChildrenOf, renderedParentOf, tagOf } from '../dom/tree.ts';
import { isVisible, showsOwnText, styleOf } from '../dom/visibility.ts';
import { reportTexts } from '../report.ts';
import { type Appearance, looseTextOf, Withdrawals } from './withdrawals.ts';

/** These reveal text in their target without touching the DOM. */
const revealingEvents = ['transitionend', 'animationend', 'toggle'];
/** These reveal text beside their target, through `:hover`, `:focus`, `:checked` or `:invalid`. */
const stateEvents = ['pointerover', 'focusin', 'focusout', 'change'];
/** Catches a toast that fades in and out within one animation. */
const animationSampleMs = 50;

/** The line or box that a piece of text is read as part of. */
function blockOf(parent: Element): Element {
  for (const one of lineageOf(parent)) if (!/^(inline|contents)$/.test(styleOf(one).display)) return one;
  return parent;
}

/** What to record for the parents of new text that lie in one block. */
function textsIn(block: Element, parents: Set<Element>): Appearance[] {
  const children = renderedChildrenOf(block);
  const holdsBlocks = children.some(
    (child) => child instanceof Element && !/^(inline|none|contents)/.test(styleOf(child).display),
  );
  if (!holdsBlocks && block !== document.body) return [{ holder: block, text: visibleTextOf(block), isLoose: false }];
  // The whole of it would bring the old text of those other blocks along.
  return [...parents].map((holder) => {
    const isLoose = holder === block;
    return { holder, text: isLoose ? looseTextOf(holder) : visibleTextOf(holder), isLoose };
  });
}

function affectedBy({ type, target, addedNodes }: MutationRecord): Node[] {
  if (type === 'childList') return [...addedNodes];
  // As in `[aria-expanded=true] + .panel`.
  const sibling = target instanceof Element ? target.nextElementSibling : null;
  return sibling ? [target, sibling] : [target];
}

/** Nothing is painted until then, though every text would pass for visible. */
function awaitsStyles(): boolean {
  if (document.readyState === 'complete') return false;
  const links = document.querySelectorAll<HTMLLinkElement>('head link[rel=stylesheet][href]:not([disabled])');
  return [...links].some(({ sheet }) => !sheet);
}

class TextWatch {
  readonly #showing = new WeakMap<Text, string>();
  readonly #withdrawals = new Withdrawals();
  readonly #listening = new AbortController();
  readonly #sampler = setInterval(() => this.#sample(), animationSampleMs);
  readonly #changes = new PageChanges(
    (records) => this.#note(records),
    (tree) => this.#listenTo(tree),
  );
  /** The page as a whole has yet to be recorded. */
  #isBehind: boolean;

  constructor(fromNothing: boolean) {
    this.#isBehind = fromNothing;
    addEventListener('load', () => this.#sample(), { signal: this.#listening.signal });
    if (fromNothing) this.#record([]);
    else this.#takeFresh([document.body]);
  }

  stop(): void {
    this.#changes.stop();
    this.#listening.abort();
    clearInterval(this.#sampler);
  }

  #listenTo(tree: Node): void {
    const listen = (type: string, scopeOf: (target: Element) => Element): void => {
      const look = ({ target }: Event): void =>
        this.#recordAfresh(() => (target instanceof Element ? [scopeOf(target)] : []));
      tree.addEventListener(type, look, { capture: true, signal: this.#listening.signal });
    };
    for (const type of revealingEvents) listen(type, (target) => target);
    for (const type of stateEvents) listen(type, (target) => parentOf(target) ?? target);
  }

  #note(records: MutationRecord[]): void {
    for (const { removedNodes } of records) for (const node of removedNodes) this.#forget(node);
    this.#record(records.flatMap(affectedBy));
  }

  #sample(): void {
    this.#recordAfresh(() => [...this.#changes.takeUpgraded(), ...this.#changes.runningAnimations().flatMap(targetOf)]);
  }

  #recordAfresh(rootsNow: () => Node[]): void {
    forgetAll();
    this.#record(rootsNow());
    forgetAll();
  }

  #record(roots: Node[]): void {
    if (this.#isBehind && (!document.body || awaitsStyles())) return;
    const blocks = new Map<Element, Set<Element>>();
    for (const parent of this.#takeFresh(this.#isBehind ? [document.body] : roots)) {
      const block = blockOf(parent);
      blocks.set(block, (blocks.get(block) ?? new Set()).add(parent));
    }
    this.#isBehind = false;
    const appeared = [...blocks].flatMap(([block, parents]) => textsIn(block, parents)).filter(({ text }) => text);
    const withdrawn = this.#withdrawals.update(appeared, roots);
    reportTexts(
      appeared.map(({ text }) => text),
      withdrawn,
    );
  }

  /** Gives the parents of the text under the roots that did not show at the last look, or said something else. */
  #takeFresh(roots: Node[]): Set<Element> {
    const parents = new Set<Element>();
    const visited = new Set<Node>();
    const visit = (node: Node): void => {
      if (visited.has(node)) return;
      visited.add(node);
      if (node instanceof Element && !textlessTags.has(tagOf(node))) renderedChildrenOf(node).forEach(visit);
      if (!(node instanceof Text)) return;
      const parent = node.data.trim() ? renderedParentOf(node) : null;
      if (!parent || !isVisible(parent) || !showsOwnText(parent) || parent.matches(':read-write, option')) {
        this.#showing.delete(node);
      } else if (this.#showing.get(node) !== node.data) {
        this.#showing.set(node, node.data);
        parents.add(parent);
      }
    };
    for (const root of roots) if (root?.isConnected) visit(root);
    return parents;
  }

  /** A toast that is taken out and put back appears twice. */
  #forget(node: Node): void {
    if (node instanceof Text) this.#showing.delete(node);
    else if (node instanceof Element) for (const child of renderedChildrenOf(node)) this.#forget(child);
  }
}

let watch: TextWatch | undefined;

export function watchText(fromNothing: boolean): void {
  watch?.stop();
  watch = new TextWatch(fromNothing);
}
