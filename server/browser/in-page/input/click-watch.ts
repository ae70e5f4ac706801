// A page that moves, covers or redraws an element while it is pressed takes its `click` event away.
// That is as it should be if the press itself did the work, as it does on many menus and lists.
import { type ClickType, clickTypes, type MissedClick } from '../contract.ts';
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
const clickNames = { click: 'click', dblclick: 'double click', auxclick: 'click', contextmenu: 'right click' };
const stateNames = ['aria-expanded', 'aria-selected', 'aria-checked', 'aria-pressed'];

type Fate = 'stayed' | 'was redrawn' | 'was removed' | 'was hidden' | 'was disabled' | 'moved away' | 'was covered';

const textOf = (nodes: Node[]): string => nodes.map(({ textContent }) => textContent).join('');

/** Follows one press or tap, from its first event on. */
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
  readonly #touches: Event[] = [];
  readonly #changes: MutationRecord[] = [];
  /** How many of the changes came before the focus moved, and so from the page's handlers of the press. */
  #changesByPress?: number;
  #fate?: Fate;
  readonly #arrived = new Set<string>();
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
  note(event: Event, hit: Element | null, reachesSurface: (element: Element | null) => boolean): void {
    if (event.type.startsWith('touch')) this.#touches.push(event);
    if (!(event instanceof MouseEvent)) return;
    const isTap = this.#touches.length > 0;
    if (event.type === 'mousedown') this.#presses.push(event);
    if (clickTypes.some((type) => type === event.type)) {
      if (reachesSurface(hit) || event.composedPath().includes(this.#control)) this.#arrived.add(event.type);
    } else if (event.type === 'pointerup' || (isTap && event.type === 'mouseup')) {
      // The event's own target says nothing once the page has captured the pointer.
      const under = elementAt(event.clientX, event.clientY);
      this.#fate = this.#fateUnder(under, reachesSurface(under));
    }
  }

  /** Some libraries cancel a tap and dispatch its click themselves. */
  noteOwnClick(event: Event): void {
    if (this.#touches.length > 0 && event.composedPath().includes(this.#control)) this.#arrived.add('click');
  }

  stop(): void {
    this.#observer.disconnect();
    this.#listening.abort();
  }

  /** Null if the click came, or if the page has plainly taken the press for it. */
  missed(type: ClickType): MissedClick | null {
    if (this.#arrived.has(type)) return null;
    return type === 'dblclick' && this.#arrived.has('click') ? this.#missedSecond() : this.#missedFirst(type);
  }

  /** A first click may well use its element up. One that only shifts it has sent the second to another. */
  #missedSecond(): MissedClick | null {
    const fate = this.#fate;
    if (fate === 'was redrawn' || fate === 'was disabled') return null;
    return { ...this.#account('dblclick'), isActivated: false, onlyRedrawn: false, unexplained: fate === 'moved away' };
  }

  #missedFirst(wanted: ClickType): MissedClick | null {
    const fate = this.#fate;
    if (!fate || this.#isAnswered()) return null;
    // A page that cancels a touch and then changes has taken it for a click.
    if (this.#isTouchCancelled && this.#changes.length > 0) return null;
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
      ...this.#account(wanted === 'dblclick' ? 'click' : wanted),
      isActivated: this.#isActivated && wanted !== 'contextmenu',
      onlyRedrawn,
      unexplained: fate !== 'stayed' && byPress.length === 0,
    };
  }

  get #isTouchCancelled(): boolean {
    return this.#touches.some(({ defaultPrevented }) => defaultPrevented);
  }

  #account(type: ClickType): Pick<MissedClick, 'type' | 'reason' | 'path' | 'isTouchCancelled'> {
    const why = this.#isTouchCancelled
      ? ': the page cancelled the touch'
      : this.#fate === 'stayed'
        ? ''
        : `: it ${this.#fate} before the release`;
    const reason = `${describe(this.#surface)} got the press but no ${clickNames[type]}${why}`;
    return { type, reason, path: this.#path.map(hold), isTouchCancelled: this.#isTouchCancelled };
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
