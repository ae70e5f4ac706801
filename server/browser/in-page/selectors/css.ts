// CSS selectors that cross shadow boundaries and know `:has-text()` and its kin.

import { memoized } from '../dom/memo.ts';
import { contentOf, elementsThatMayHold, fold, foldedContentOf, mayHold, ownTextsOf } from '../dom/text.ts';
import { hasShadowRoots, parentOf, type Root, renderedParentOf, selectAll, selectUnder } from '../dom/tree.ts';
import { isPresented } from '../dom/visibility.ts';
import {
  endOfGroup,
  forEachTopLevel,
  invalidSelector,
  parseTextPattern,
  splitTopLevel,
  type TextPattern,
} from './selector-text.ts';

export type Test = (element: Element) => boolean;

interface Compound {
  /** How it relates to the compound before it, or to the root if it is the first. */
  combinator: string;
  /** The part that the browser understands. */
  native: string;
  tests: Test[];
  /** The whole text that it asks for, which every wrapper around that text has too. */
  wholeText?: TextPattern;
}

const ourPseudoClass = /:(?:(?:has-text|contains|text-is|text)\(|visible(?![\w-]))/;
const textOfAPart = /^[\w >-]*:(?:text-is|has-text)\(("(?:[^"\\]|\\.)*")\)$/;

function containsText(argument: string): Test {
  const { part, literal = '' } = parseTextPattern(argument);
  return (element) => mayHold(element, literal) && part(foldedContentOf(element), () => contentOf(element));
}

function matchesAny(list: string): Test {
  const tests = parseList(list).map((compounds) => matcherFor(compounds, document));
  return (element) => tests.some((test) => test(element));
}

/** Remembers its answers: the search for a stable selector asks about the same rows in several combinations. */
const hasPart = memoized((argument: string): Test => {
  const selectors = parseList(argument);
  const known = new Map<Element, boolean>();
  return (element) => {
    const has = known.get(element) ?? selectors.some((compounds) => select(element, compounds).length > 0);
    known.set(element, has);
    return has;
  };
});

/** A row that lacks a text has no part that shows it, which is quick to tell. */
function quickTestsFor(part: string): Test[] {
  const [, text] = textOfAPart.exec(part) ?? [];
  const literal = text === undefined ? undefined : parseTextPattern(text).literal;
  return literal === undefined ? [] : [(element) => mayHold(element, literal)];
}

const pseudoClasses = new Map<string, (argument: string) => Test>(
  Object.entries({
    visible: (): Test => isPresented,
    'has-text': containsText,
    contains: containsText,
    text(argument: string): Test {
      const contains = containsText(argument);
      return (element) => contains(element) && ![...element.querySelectorAll(':scope > *')].some(contains);
    },
    'text-is'(argument: string): Test {
      const { whole } = parseTextPattern(argument);
      const contains = containsText(argument);
      const isWhole = (text: string): boolean => whole(fold(text), () => text);
      return (element) => contains(element) && (isWhole(contentOf(element)) || ownTextsOf(element).some(isWhole));
    },
    has: hasPart,
    is: matchesAny,
    where: matchesAny,
    not(argument: string): Test {
      const test = matchesAny(argument);
      return (element) => !test(element);
    },
  }),
);

function parseCompound(source: string, combinator: string): Compound {
  const tests: Test[] = [];
  let native = '';
  let from = 0;
  let wholeText: TextPattern | undefined;
  forEachTopLevel(source, (at) => {
    const name = source[at] === ':' ? /^[\w-]+/.exec(source.slice(at + 1))?.[0] : undefined;
    const build = name && pseudoClasses.get(name);
    if (!build) return;
    const open = at + 1 + name.length;
    const end = source[open] === '(' ? endOfGroup(source, open) : open;
    if (end < 0 || !ourPseudoClass.test(source.slice(at, end))) return;
    const argument = source.slice(open + 1, Math.max(open + 1, end - 1)).trim();
    tests.push(build(argument));
    if (name === 'has') tests.unshift(...quickTestsFor(argument));
    if (name === 'text-is') wholeText = parseTextPattern(argument);
    native += source.slice(from, at);
    from = end;
  });
  native = native + source.slice(from) || '*';
  if (!CSS.supports(`selector(${native})`)) throw invalidSelector(source, 'it is not CSS, nor another known form');
  return { combinator, native, tests, wholeText };
}

function parseComplex(source: string): Compound[] {
  const compounds: Compound[] = [];
  let combinator = ' ';
  let from = 0;
  const endCompound = (at: number): void => {
    if (at > from) {
      compounds.push(parseCompound(source.slice(from, at), combinator));
      combinator = ' ';
    }
    from = at + 1;
  };
  forEachTopLevel(source, (at) => {
    const char = source.charAt(at);
    if (!/[\s>+~]/.test(char)) return;
    endCompound(at);
    if (!char.trim()) return;
    if (combinator !== ' ') throw invalidSelector(source, `an element is missing between ${combinator} and ${char}`);
    combinator = char;
  });
  if (from >= source.length) throw invalidSelector(source, 'an element is missing at its end');
  endCompound(source.length);
  return compounds[0]?.native === ':scope' && compounds.length > 1 ? compounds.slice(1) : compounds;
}

function parseList(source: string): Compound[][] {
  return splitTopLevel(source, ',').map(parseComplex);
}

function fits(element: Element, { native, tests }: Compound): boolean {
  return element.matches(native) && tests.every((test) => test(element));
}

/** Whether any element along a chain passes. Each is tested once, which keeps `a b` and `a ~ b` linear. */
function anyAlong(next: (from: Element) => Element | null, test: Test): Test {
  const known = new Map<Element, boolean>();
  return (start) => {
    const visited: Element[] = [];
    let found: boolean | undefined;
    for (let at = next(start); at && found === undefined; at = next(at)) {
      visited.push(at);
      found = known.get(at) ?? (test(at) || undefined);
    }
    for (const element of visited) known.set(element, found ?? false);
    return found ?? false;
  };
}

/** Whether an element stands, as the combinator asks, to one that passes the test. Nothing above the root counts. */
function relatedBy(combinator: string, test: Test, root: Root): Test {
  const next = (from: Element): Element | null => {
    if (from === root) return null;
    return '+~'.includes(combinator) ? from.previousElementSibling : parentOf(from);
  };
  if (combinator === ' ' || combinator === '~') return anyAlong(next, test);
  return (element) => {
    const other = next(element);
    return other !== null && test(other);
  };
}

/** Matches from right to left, as browsers do, taking a shadow root's host for the parent of its content. */
function matcherFor(compounds: Compound[], root: Root): Test {
  return compounds.reduce<Test>(
    (before, compound, index) => {
      const isAnywhere = index === 0 && compound.combinator === ' ';
      const isRelated = isAnywhere ? (): boolean => true : relatedBy(compound.combinator, before, root);
      return (element) => element !== root && fits(element, compound) && isRelated(element);
    },
    (element) => element === root,
  );
}

/** Where the matches can be. Searching the whole parent for `+ b` would be quadratic in a long list. */
function candidatesFor(compounds: Compound[], root: Root): Element[] {
  const { native: css = '*', wholeText } = compounds.at(-1) ?? {};
  if (!(root instanceof Element)) return selectAll(root, css);
  if (!/[+~]/.test(compounds[0]?.combinator ?? '')) {
    return css === '*' ? elementsThatMayHold(root, wholeText?.literal) : selectAll(root, css);
  }
  const reach = compounds.some(({ combinator }) => combinator === '~') ? Number.POSITIVE_INFINITY : compounds.length;
  const siblings: Element[] = [];
  for (let at = root.nextElementSibling; at && siblings.length < reach; at = at.nextElementSibling) siblings.push(at);
  return siblings.flatMap((sibling) => [sibling, ...selectAll(sibling, css)]);
}

function withoutWrappers(matches: Element[]): Element[] {
  const wrappers = new Set<Element>();
  for (const match of matches) {
    const text = foldedContentOf(match);
    for (let at = renderedParentOf(match); at && foldedContentOf(at) === text; at = renderedParentOf(at))
      wrappers.add(at);
  }
  return matches.filter((match) => !wrappers.has(match));
}

function select(root: Root, compounds: Compound[]): Element[] {
  const matches = candidatesFor(compounds, root).filter(matcherFor(compounds, root));
  return matches.length > 1 && compounds.at(-1)?.wholeText ? withoutWrappers(matches) : matches;
}

/** Gives the search for a list of CSS selectors. */
export function parseCss(source: string): (root: Root) => Element[] {
  const selectors = parseList(source);
  const isNative = selectors.every(
    (compounds) => compounds[0]?.combinator === ' ' && compounds.every(({ tests }) => tests.length === 0),
  );
  return (root) => {
    if (isNative && root === document && !hasShadowRoots(root)) return [...root.querySelectorAll(source)];
    return selectUnder(selectors, (compounds) => select(root, compounds));
  };
}

/** For the pseudo-classes that may follow a role selector. */
export function parseFilter(source: string): Test {
  const compound = parseCompound(source, ' ');
  return (element) => fits(element, compound);
}
