// Records text as it becomes visible, so that a toast can be checked after it has gone.
import { observeChanges } from './changes.ts';
import { forgetAll } from './memo.ts';
import { report } from './report.ts';
import { collapse, TEXTLESS_TAGS, visibleTextOf } from './text.ts';
import { lineageOf, renderedChildrenOf, renderedParentOf, tagOf } from './tree.ts';
import { isVisible, styleOf } from './visibility.ts';

/** These reveal text without touching the DOM. */
const REVEALING_EVENTS = ['transitionend', 'animationend', 'toggle'];
/** Catches a toast that fades in and out within one animation. */
const ANIMATION_SAMPLE_MS = 50;

let stop: (() => void) | undefined;

/** The line or box that a piece of text is read as part of. */
function blockOf(parent: Element): Element {
  return [...lineageOf(parent)].find((one) => !/^(inline|contents)$/.test(styleOf(one).display)) ?? parent;
}

export function watchText(fromNothing: boolean): void {
  stop?.();
  const showing = new WeakMap<Text, string>();

  const scan = (roots: Iterable<Node>, announce: boolean): void => {
    const visited = new Set<Node>();
    const fresh = new Map<Element, Element[]>();
    const visit = (node: Node): void => {
      if (visited.has(node) || !node.isConnected) return;
      visited.add(node);
      if (node instanceof Element && !TEXTLESS_TAGS.has(tagOf(node))) renderedChildrenOf(node).forEach(visit);
      const parent = node instanceof Text && node.data.trim() ? renderedParentOf(node) : null;
      if (!parent || !(node instanceof Text)) return;
      if (!isVisible(parent) || parent.matches(':read-write, option')) showing.delete(node);
      else if (showing.get(node) !== node.data) {
        showing.set(node, node.data);
        if (announce) fresh.set(blockOf(parent), [...(fresh.get(blockOf(parent)) ?? []), parent]);
      }
    };
    for (const root of roots) visit(root);
    const appeared = [...fresh].flatMap(([block, parents]) => {
      // A block that also holds other blocks would bring their old text along.
      const isLeaf = [...block.querySelectorAll(':scope > *')].every((child) =>
        /^(inline|none)/.test(styleOf(child).display),
      );
      if (isLeaf && block !== document.body) return visibleTextOf(block);
      return [...new Set(parents)].map((parent) => (parent === block ? looseTextOf(block) : visibleTextOf(parent)));
    });
    if (appeared.length > 0) report({ appeared: appeared.filter(Boolean) });
  };
  const rescan = (roots: Node[]): void => {
    forgetAll();
    scan(roots, true);
  };

  const observer = observeChanges((records) => {
    for (const { removedNodes } of records) for (const node of removedNodes) forgetTexts(node, showing);
    scan(
      records.flatMap((record) => (record.type === 'childList' ? [...record.addedNodes] : record.target)),
      true,
    );
  });
  const onReveal = ({ target }: Event): void => rescan(target instanceof Element ? [target] : []);
  for (const type of REVEALING_EVENTS) addEventListener(type, onReveal, { capture: true });
  const sampler = setInterval(() => {
    const running = document.getAnimations().filter(({ playState }) => playState === 'running');
    rescan(running.flatMap(({ effect }) => (effect instanceof KeyframeEffect && effect.target) || []));
  }, ANIMATION_SAMPLE_MS);
  stop = (): void => {
    observer.disconnect();
    clearInterval(sampler);
    for (const type of REVEALING_EVENTS) removeEventListener(type, onReveal, { capture: true });
  };
  scan(document.body ? [document.body] : [], fromNothing);
}

function looseTextOf(block: Element): string {
  return collapse(
    renderedChildrenOf(block).reduce((text, child) => `${text} ${child instanceof Text ? child.data : ''}`, ''),
  );
}

/** A toast that is taken out and put back appears twice. */
function forgetTexts(node: Node, showing: WeakMap<Text, string>): void {
  if (node instanceof Text) showing.delete(node);
  else if (node instanceof Element) for (const child of renderedChildrenOf(node)) forgetTexts(child, showing);
}
