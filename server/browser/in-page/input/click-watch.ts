// A page that moves, covers or redraws an element while it is pressed takes its `click` event away.
// That is as it should be if the press itself did the work, as it does on many menus and lists.
import type { MissedClick } from '../contract.ts';
import { hold } from '../dom/handles.ts';
import { describe } from '../dom/text.ts';
import { closest, elementAt, focusedElement, isWithin, lineageOf, parentOf, tagOf } from '../dom/tree.ts';
import { isVisible } from '../dom/visibility.ts';
import { fieldValueOf } from '../semantics/fields.ts';

const controls = 'button, a[href], label, summary, [role=button], [role=link], [role=menuitem], [role=option]';
const takesFocus = ':read-write, select, textarea, input[readonly]';
/** What the browser itself acts on at a click. */
const activated = `a[href]:not([href="#"], [href^="javascript:"]), label, summary, [popovertarget], [commandfor],
  input:is([type=checkbox], [type=radio], [type=file]), form :is([type=submit], [type=reset], button:not([type]))`;
const stateNames = ['aria-expanded', 'aria-selected', 'aria-checked', 'aria-pressed'];

type Fate = 'stayed' | 'was redrawn' | 'was removed' | 'was hidden' | 'was disabled' | 'moved away' | 'was covered';

const textOf = (nodes: Node[]): string => nodes.map(({ textContent }) => textContent).join('');

/** Follows one press of the left button, from its first event on. */
export class ClickWatch {
  readonly #control: Element;
  /** From what was pressed up to its control. Held here, as the server may ask about elements that have been removed. */
  readonly #path: Element[];
  readonly #isActivated: boolean;
  readonly #box: DOMRect;
  readonly #address = location.href;
  readonly #field = focusedElement();
  readonly #fieldValue = this.#field && fieldValueOf(this.#field);
  readonly #presses: Event[];
  readonly #changes: MutationRecord[] = [];
  /** How many of the changes came before the focus moved, and so from the page's handlers of the press. */
  #changesByPress?: number;
  #fate?: Fate;
  #clicked = false;
  readonly #observer = new MutationObserver((records) => {
    for (const record of records) this.#changes.push(record);
  });
  readonly #listening = new AbortController();
  readonly #surface: Element;

  constructor(surface: Element, hit: Element, press: Event) {
    this.#surface = surface;
    this.#control = closest(surface, controls) ?? surface;
    this.#path = [...lineageOf(isWithin(hit, surface) ? hit : surface)].filter((one) => isWithin(one, this.#control));
    this.#isActivated = this.#control.matches(activated);
    this.#box = surface.getBoundingClientRect();
    this.#presses = [press];
    for (const root of [document, surface.getRootNode()]) {
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
    }
    const onFocusMoving = (): void => {
      this.#changesByPress ??= this.#changes.length;
    };
    for (const type of ['blur', 'focus']) {
      addEventListener(type, onFocusMoving, { capture: true, signal: this.#listening.signal });
    }
  }

  /** `reachesSurface` tells whether input on an element counts as input on the surface. */
  note(event: MouseEvent, hit: Element | null, reachesSurface: (element: Element | null) => boolean): void {
    if (event.type === 'mousedown') this.#presses.push(event);
    if (event.type === 'click' && (reachesSurface(hit) || event.composedPath().includes(this.#control))) {
      this.#clicked = true;
      this.stop();
    }
    if (event.type !== 'pointerup' || this.#fate) return;
    // The event's own target says nothing once the page has captured the pointer.
    const under = elementAt(event.clientX, event.clientY);
    this.#fate = this.#fateUnder(under, reachesSurface(under));
  }

  stop(): void {
    this.#observer.disconnect();
    this.#listening.abort();
  }

  /** Null if the click came, or if the page has plainly taken the press for it. */
  missed(): MissedClick | null {
    const fate = this.#fate;
    const surface = this.#surface;
    if (this.#clicked || !fate || this.#isAnswered()) return null;
    const byPress = this.#changes.slice(0, this.#changesByPress).filter(({ target }) => !this.#isInside(target));
    const removed = textOf(byPress.flatMap(({ removedNodes }) => [...removedNodes]));
    const added = byPress.flatMap(({ addedNodes }) => [...addedNodes]);
    const onlyRedrawn = fate === 'was redrawn' && removed === textOf(added);
    if (fate !== 'was redrawn' && this.#presses.some(({ defaultPrevented }) => defaultPrevented)) return null;
    // A menu has words, and a bare backdrop has none.
    const shown = [...added, ...byPress.filter(({ type }) => type === 'attributes').map(({ target }) => target)];
    const showsWords = (node: Node): boolean => node instanceof HTMLElement && node.innerText.trim() !== '';
    if (fate === 'was covered' && shown.some((node) => showsWords(node) && isStillShown(node))) return null;
    return {
      reason: `${describe(surface)} got the press but no click${fate === 'stayed' ? '' : `: it ${fate} before the release`}`,
      path: this.#path.map(hold),
      isActivated: this.#isActivated,
      onlyRedrawn,
      unexplained: fate !== 'stayed' && byPress.length === 0,
    };
  }

  #fateUnder(under: Element | null, isReached: boolean): Fate {
    const surface = this.#surface;
    const box = this.#box;
    if (!surface.isConnected) {
      return closest(under, tagOf(surface))?.textContent === surface.textContent ? 'was redrawn' : 'was removed';
    }
    if (closest(surface, ':disabled:not(fieldset)')) return 'was disabled';
    if (isReached) return 'stayed';
    if (!isVisible(surface)) return 'was hidden';
    const { x, y } = surface.getBoundingClientRect();
    return Math.abs(x - box.x) > box.width / 4 || Math.abs(y - box.y) > box.height / 4 ? 'moved away' : 'was covered';
  }

  #isInside(node: Node): boolean {
    const element = node instanceof Element ? node : node.parentElement;
    return element !== null && this.#surface.isConnected && isWithin(element, this.#surface);
  }

  #isAnswered(): boolean {
    const surface = this.#surface;
    const control = this.#control;
    const field = this.#field;
    const focused = focusedElement();
    const isNear = (element: Element): boolean =>
      isWithin(surface, element) || isWithin(element, parentOf(control) ?? control);
    const changesState = ({ target, attributeName: name, oldValue }: MutationRecord): boolean =>
      target instanceof Element &&
      name !== null &&
      stateNames.includes(name) &&
      target.getAttribute(name) === 'true' &&
      oldValue !== 'true' &&
      isNear(target);
    return (
      location.href !== this.#address ||
      Boolean(focused?.matches(takesFocus) && (isWithin(focused, surface) || isWithin(surface, focused))) ||
      Boolean(field && fieldValueOf(field) !== this.#fieldValue) ||
      this.#changes.some(changesState)
    );
  }
}

function isStillShown(node: Node): boolean {
  return node instanceof Element && node.isConnected && isVisible(node);
}
