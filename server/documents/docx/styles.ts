import { attribute, children, type Element, property } from '../xml.ts';

const deepestInheritance = 20;

export class Styles {
  readonly #byId: Map<string | undefined, Element>;

  constructor(root: Element | undefined) {
    this.#byId = new Map(children(root, 'style').map((style) => [attribute(style, 'styleId'), style]));
  }

  /** A style and those that it is based on, the nearest first. */
  lineage(id: string | undefined): Element[] {
    const found: Element[] = [];
    let style = id === undefined ? undefined : this.#byId.get(id);
    while (style && found.length < deepestInheritance) {
      found.push(style);
      style = this.#byId.get(property(style, 'basedOn') ?? '');
    }
    return found;
  }
}

/** What `read` gives for the first of `holders` that has an answer. */
export function inherited<T>(
  holders: (Element | undefined)[],
  read: (holder: Element) => T | undefined,
): T | undefined {
  return holders.reduce<T | undefined>((found, holder) => found ?? (holder && read(holder)), undefined);
}
