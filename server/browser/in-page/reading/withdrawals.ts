// Tells a text that the page took back from a toast, which just goes away. "Saved" gives way to "Could not save",
// and a row that was added too early is removed again.
import { collapse, contentOf, visibleTextOf } from '../dom/text.ts';
import { lineageOf, renderedChildrenOf } from '../dom/tree.ts';
import { styleOf } from '../dom/visibility.ts';

/** One text has replaced another if it came this close to the other's going, which allows for a fade. */
const handoverMs = 500;
const maxFollowed = 200;
const recordSelector = 'tr, li, [role=row], [role=listitem], [role=treeitem]';
const liveSelector = 'output, [aria-live], [role=alert], [role=status], [role=log], [popover]';

export interface Appearance {
  text: string;
  holder: Element;
  /** The text is only what stands between the holder's blocks. */
  isLoose: boolean;
}

interface Followed extends Appearance {
  content: string;
  /** The holder's ancestors, which it no longer knows once it is removed. */
  ancestors: Element[];
  /** The parents under which it may be said to have come. */
  places: Element[];
  /** The row or item that it is part of, unless that is one of a list of messages. */
  record?: Element;
  cameAt: number;
  /** Counts the looks at the page. Texts that came together do not replace each other. */
  look: number;
  went?: { at: number; place: Element | undefined };
}

export function looseTextOf(block: Element): string {
  return collapse(
    renderedChildrenOf(block)
      .map((child) => (child instanceof Text ? child.data : ' '))
      .join(''),
  );
}

const isDrawn = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
const contentNow = ({ holder, isLoose }: Appearance): string => (isLoose ? looseTextOf(holder) : contentOf(holder));

function recordOf(lineage: Element[]): Element | undefined {
  const record = lineage.find((one) => one.matches(recordSelector));
  const isMessage = (one: Element): boolean => one.matches(liveSelector) || styleOf(one).position === 'fixed';
  return record && !lineage.some(isMessage) ? record : undefined;
}

export class Withdrawals {
  #followed: Followed[] = [];
  #looks = 0;

  /** Takes what has just appeared under the nodes that changed, and gives the texts that have given way. */
  update(appeared: Appearance[], changed: Node[]): string[] {
    const now = performance.now();
    const withdrawn = new Set(this.#followed.filter((one) => this.#isOverwritten(one, now)));
    const roots = new Set(changed);
    const look = ++this.#looks;
    for (const one of appeared.slice(-maxFollowed)) {
      const [, ...ancestors] = lineageOf(one.holder);
      const places = ancestors.slice(0, ancestors.findLastIndex((ancestor) => roots.has(ancestor)) + 2);
      if (one.isLoose) places.push(one.holder);
      const record = recordOf([one.holder, ...ancestors]);
      this.#followed.push({ ...one, content: contentNow(one), ancestors, places, record, cameAt: now, look });
    }
    for (const one of this.#followed)
      if (this.#isSucceeded(one, now) || one.record?.isConnected === false) withdrawn.add(one);
    this.#followed = this.#followed.filter((one) => !withdrawn.has(one)).slice(-maxFollowed);
    const isStillShown = (text: string): boolean => this.#followed.some((one) => one.text === text && !one.went);
    return [...withdrawn].map(({ text }) => text).filter((text) => !isStillShown(text));
  }

  /** Also notes when the text has gone. */
  #isOverwritten(one: Followed, now: number): boolean {
    const { holder, text, isLoose, ancestors } = one;
    const content = isDrawn(holder) ? contentNow(one) : '';
    if (content === one.content) return false;
    one.content = content;
    const shown = content && (isLoose ? content : visibleTextOf(holder));
    if (shown) one.went = undefined;
    else one.went ??= { at: now, place: (isLoose ? [holder, ...ancestors] : ancestors).find(isDrawn) };
    // A text that has only been added to is still there.
    return shown !== '' && !`${shown} `.startsWith(`${text} `);
  }

  #isSucceeded({ went, text, look }: Followed, now: number): boolean {
    if (!went?.place || now - went.at > handoverMs) return false;
    const { at, place } = went;
    return this.#followed.some(
      (other) =>
        other.look > look && other.text !== text && at - other.cameAt <= handoverMs && other.places.includes(place),
    );
  }
}
