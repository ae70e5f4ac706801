import { forgetAll } from './memo.ts';
import { descendantsOf, tagOf } from './tree.ts';

const everything = { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true };

type Tree = Document | ShadowRoot;

/** Follows a document and its shadow trees, including those that arrive later. Each keeps its changes to itself. */
export class PageChanges {
  readonly #trees = new Set<Tree>();
  /** A component whose definition is still loading gets its shadow tree without a mutation. */
  readonly #awaited = new Set<Element>();
  readonly #observer: MutationObserver;
  readonly #onTree?: (tree: Tree) => void;

  constructor(onChanges: (records: MutationRecord[]) => void, onTree?: (tree: Tree) => void) {
    this.#onTree = onTree;
    this.#observer = new MutationObserver((records) => {
      forgetAll();
      for (const { addedNodes } of records) {
        for (const node of addedNodes) if (node instanceof Element) this.#discover([node, ...descendantsOf(node)]);
      }
      onChanges(records);
      forgetAll();
    });
    this.#follow(document);
    this.#discover(descendantsOf(document));
  }

  runningAnimations(): Animation[] {
    for (const tree of this.#trees) if (!tree.isConnected) this.#trees.delete(tree);
    return [...this.#trees].flatMap((tree) => tree.getAnimations()).filter(({ playState }) => playState === 'running');
  }

  /** Gives the components that have been defined since the last call, and follows them from now on. */
  takeUpgraded(): Element[] {
    const upgraded = [...this.#awaited].filter((element) => element.isConnected && element.matches(':defined'));
    for (const element of this.#awaited) if (!element.isConnected) this.#awaited.delete(element);
    for (const element of upgraded) {
      this.#awaited.delete(element);
      this.#discover([element, ...descendantsOf(element)]);
    }
    return upgraded;
  }

  stop(): void {
    this.#observer.disconnect();
  }

  #discover(elements: Element[]): void {
    for (const element of elements) {
      if (element.shadowRoot) this.#follow(element.shadowRoot);
      else if (tagOf(element).includes('-') && !element.matches(':defined')) this.#awaited.add(element);
    }
  }

  #follow(tree: Tree): void {
    if (this.#trees.has(tree)) return;
    this.#trees.add(tree);
    this.#observer.observe(tree, everything);
    this.#onTree?.(tree);
  }
}

export function targetOf({ effect }: Animation): Element[] {
  return effect instanceof KeyframeEffect && effect.target ? [effect.target] : [];
}
