// Selectors, answered from a snapshot: the only way to ask about a page that is no longer there.

import { fold } from '../base/text.ts';
import { columnOf } from './columns.ts';
import { ancestors, descendants, isControl, type PageNode, textOf } from './snapshot.ts';

const quoted = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const byRole = new RegExp(
  String.raw`^role=([\w-]+)(?:\[(name|column)=(${quoted})\])?((?::has-text\((?:${quoted})\))*)$`,
);

/** The parts between `>>`. */
export function selectorParts(selector: string): string[] {
  const parts = selector.match(/(?:"(?:[^"\\]|\\.)*"|(?!>>).)+/gs) ?? [];
  return parts.map((part) => part.replace(/^>/, '').trim());
}

/**
 * The elements that a selector matches, or `undefined` when a snapshot cannot tell, as for CSS.
 * Refs are those of `refsFrom`, a later snapshot of what may be the same page.
 */
export function select(page: PageNode, selector: string, refsFrom: PageNode = page): PageNode[] | undefined {
  let matches: PageNode[] | undefined = [page];
  for (const part of selectorParts(selector)) {
    if (!matches) return undefined;
    const [, nth] = /^nth=(-?\d+)$/.exec(part) ?? [];
    const [, ref] = /^ref=(\w+)$/.exec(part) ?? [];
    if (nth) matches = matches.slice(Number(nth)).slice(0, 1);
    else if (ref) matches = counterparts(page, ref, refsFrom);
    else if (part !== 'body')
      matches = matching(
        [...new Set(matches.flatMap((node) => [...(part.startsWith('text=') ? [node] : []), ...descendants(node)]))],
        part,
      );
  }
  return matches;
}

function matching(nodes: PageNode[], part: string): PageNode[] | undefined {
  const [, role, key, name, filters = ''] = byRole.exec(part) ?? [];
  if (role) {
    const texts = [...filters.matchAll(new RegExp(quoted, 'g'))].map(([text]) => unquote(text));
    const ofRole = nodes.filter((node) => node.role === role);
    const names = ofRole.map((node) => (key === 'column' ? columnOf(node) : node.name));
    if (names.includes(undefined)) return undefined;
    const isNamed = (index: number): boolean => name === undefined || fold(names[index] ?? '') === unquote(name);
    return ofRole.filter((node, index) => isNamed(index) && texts.every((text) => fold(textOf(node)).includes(text)));
  }
  const [, engine, wanted = ''] = /^(text|label|placeholder)=(.*)$/s.exec(part) ?? [];
  if (!engine) return undefined;
  const read = (node: PageNode): string => fold(engine === 'text' ? textOf(node) : isControl(node) ? node.name : '');
  const whole = nodes.filter((node) => read(node) === unquote(wanted));
  const found = new Set(
    whole.length > 0 || /^["']/.test(wanted) ? whole : nodes.filter((node) => read(node).includes(unquote(wanted))),
  );
  return [...found].filter(({ children }) => !children.some((child) => found.has(child)));
}

function unquote(text: string): string {
  return fold(new RegExp(`^(?:${quoted})$`).test(text) ? text.slice(1, -1).replace(/\\(.)/g, '$1') : text);
}

/** A page that is loaded or drawn again has new refs, so the element is also sought by its place and what it says. */
function counterparts(page: PageNode, ref: string, refsFrom: PageNode): PageNode[] | undefined {
  const nodes = descendants(page);
  const same = nodes.find((node) => node.ref === ref);
  if (same) return [same];
  const original = descendants(refsFrom).find((node) => node.ref === ref);
  if (!original) return undefined;
  const place = (node: PageNode): string => [node, ...ancestors(node)].map(({ role }) => role).join();
  const peers = (all: PageNode[]): PageNode[] =>
    all.filter((node) => node.role === original.role && node.name === original.name && place(node) === place(original));
  const [earlier, later] = [peers(nodes), peers(descendants(refsFrom))];
  const twin = earlier.find((node) => textOf(node) === textOf(original));
  if (twin) return [twin];
  // What only holds other elements is the same element with other contents. A leaf with other text is a new one.
  const holdsOthers = original.children.length > 0 && earlier.length === later.length;
  return holdsOthers ? earlier.slice(later.indexOf(original)).slice(0, 1) : [];
}
