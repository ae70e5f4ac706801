// CSS selectors that cross shadow boundaries and know `:has-text()` and its kin.
import { endOfGroup, forEachTopLevel, invalidSelector, parseTextPattern, splitTopLevel } from './selector-text.ts';
import { contentOf, fold, foldedContentOf, ownTextsOf } from './text.ts';
import { descendantsOf, hasShadowRoots, parentOf, type Root, selectAll } from './tree.ts';
import { isVisible } from './visibility.ts';

export type Test = (element: Element) => boolean;

interface Compound {
  /** How it relates to the compound before it, or to the root if it is the first. */
  combinator: string;
  /** The part that the browser understands. */
  native: string;
  tests: Test[];
}

const OUR_PSEUDO_CLASS = /:(?:(?:has-text|contains|text-is|text)\(|visible(?![\w-]))/;

function containsText(argument: string): Test {
  const pattern = parseTextPattern(argument);
  return (element) => pattern.part(foldedContentOf(element), () => contentOf(element));
}

function matchesAny(list: string): Test {
  const selectors = parseList(list);
  return (element) => selectors.some((compounds) => matches(element, compounds, compounds.length - 1, document));
}

const PSEUDO_CLASSES = new Map<string, (argument: string) => Test>(
  Object.entries({
    visible: (): Test => isVisible,
    'has-text': containsText,
    contains: containsText,
    text(argument: string): Test {
      const contains = containsText(argument);
      return (element) => contains(element) && ![...element.querySelectorAll(':scope > *')].some(contains);
    },
    'text-is'(argument: string): Test {
      const { whole, part } = parseTextPattern(argument);
      return (element) => {
        const content = [foldedContentOf(element), (): string => contentOf(element)] as const;
        return (
          part(...content) && (whole(...content) || ownTextsOf(element).some((own) => whole(fold(own), () => own)))
        );
      };
    },
    has(argument: string): Test {
      const selectors = parseList(argument);
      return (element) => selectors.some((compounds) => select(element, compounds).length > 0);
    },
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
  forEachTopLevel(source, (at) => {
    const name = source[at] === ':' ? /^[\w-]+/.exec(source.slice(at + 1))?.[0] : undefined;
    const build = name && PSEUDO_CLASSES.get(name);
    if (!build) return;
    const open = at + 1 + name.length;
    const end = source[open] === '(' ? endOfGroup(source, open) : open;
    if (end < 0 || !OUR_PSEUDO_CLASS.test(source.slice(at, end))) return;
    tests.push(build(source.slice(open + 1, Math.max(open + 1, end - 1)).trim()));
    native += source.slice(from, at);
    from = end;
  });
  native = native + source.slice(from) || '*';
  if (!CSS.supports(`selector(${native})`)) throw invalidSelector(source, 'it is not CSS, nor another known form');
  return { combinator, native, tests };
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
    if (char.trim()) combinator = char;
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

/** Matches from right to left, as browsers do, taking a shadow root's host for the parent of its content. */
function matches(element: Element, compounds: Compound[], index: number, root: Root): boolean {
  const compound = compounds[index];
  if (!compound || !fits(element, compound)) return false;
  const { combinator } = compound;
  if (index === 0 && combinator === ' ') return true;
  const step = (from: Element): Element | null =>
    combinator === '+' || combinator === '~' ? from.previousElementSibling : parentOf(from);
  for (let other = step(element); other; other = step(other)) {
    if (other === root) return index === 0;
    if (index > 0 && matches(other, compounds, index - 1, root)) return true;
    if (combinator === '>' || combinator === '+') break;
  }
  return false;
}

function select(root: Root, compounds: Compound[]): Element[] {
  const startsBeside = root instanceof Element && /[+~]/.test(compounds[0]?.combinator ?? '');
  const candidates = selectAll((startsBeside && parentOf(root)) || root, compounds.at(-1)?.native ?? '*');
  return candidates.filter((element) => matches(element, compounds, compounds.length - 1, root));
}

export function selectByCss(root: Root, source: string): Element[] {
  const selectors = parseList(source);
  const isPlain = selectors.flat().every(({ tests }) => tests.length === 0) && !/^[>+~]/.test(source);
  if (isPlain && root === document && !hasShadowRoots(root)) return [...root.querySelectorAll(source)];
  const found = selectors.map((compounds) => select(root, compounds));
  if (found.length === 1) return found.flat();
  const all = new Set(found.flat());
  return descendantsOf(root).filter((element) => all.has(element));
}

/** For the pseudo-classes that may follow a role selector. */
export function parseFilter(source: string): Test {
  const compound = parseCompound(source, ' ');
  return (element) => fits(element, compound);
}
