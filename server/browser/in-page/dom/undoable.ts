// Changes to the page for the time of a capture, which are all taken back afterwards.

export class Undoable {
  readonly #undoings: (() => void)[] = [];

  onUndo(undo: () => void): void {
    this.#undoings.push(undo);
  }

  keepScrollOf(element: Element): void {
    const { scrollTop: top, scrollLeft: left } = element;
    this.onUndo(() => element.scrollTo({ top, left, behavior: 'instant' }));
  }

  style(element: Element, styles: Record<string, string>): void {
    if (!(element instanceof HTMLElement)) return;
    const { style } = element;
    const [source, { cssText }] = [element.getAttribute('style'), style];
    const before = Object.keys(styles).map((name) => ({
      name,
      value: style.getPropertyValue(name),
      priority: style.getPropertyPriority(name),
    }));
    for (const [name, value] of Object.entries(styles)) style.setProperty(name, value, 'important');
    const written = element.getAttribute('style');
    this.onUndo(() => {
      if (element.getAttribute('style') !== written) {
        // The page has set styles of its own meanwhile.
        for (const { name, value, priority } of before) style.setProperty(name, value, priority);
        return;
      }
      // A content security policy may forbid the attribute, but then the page has set its styles this way too.
      style.cssText = cssText;
      if (element.getAttribute('style') === source) return;
      if (source === null) element.removeAttribute('style');
      else element.setAttribute('style', source);
    });
  }

  /** It is put back only if the page has not set another value meanwhile. */
  change(read: () => string, write: (value: string) => void, value: string): void {
    const before = read();
    if (before === value) return;
    write(value);
    const written = read();
    this.onUndo(() => read() === written && write(before));
  }

  undo(): void {
    for (const undo of this.#undoings.splice(0).reverse()) undo();
  }
}
