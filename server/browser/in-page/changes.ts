import { forgetAll } from './memo.ts';
import { descendantsOf } from './tree.ts';

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

/** Observes a document and its shadow roots, including those that arrive later. */
export function observeChanges(onChanges: (records: MutationRecord[]) => void): MutationObserver {
  const observeShadowsIn = (root: Document | Element): void => {
    for (const { shadowRoot } of root instanceof Element ? [root, ...descendantsOf(root)] : descendantsOf(root)) {
      if (shadowRoot) observer.observe(shadowRoot, EVERYTHING);
    }
  };
  const observer = new MutationObserver((records) => {
    forgetAll();
    for (const { addedNodes } of records) {
      for (const node of addedNodes) if (node instanceof Element) observeShadowsIn(node);
    }
    onChanges(records);
    forgetAll();
  });
  observer.observe(document, EVERYTHING);
  observeShadowsIn(document);
  return observer;
}
