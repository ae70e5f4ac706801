// Every form of selector, and the choice of one element among the matches.
import type { Query } from './contract.ts';
import { parseFilter, selectByCss, type Test } from './css.ts';
import { refs } from './handles.ts';
import { labelTextsOf, nameOf } from './names.ts';
import { notYet, refusal } from './obstacle.ts';
import { ROLES, roleOf, STATES } from './roles.ts';
import { endOfGroup, invalidSelector, isQuoted, parseTextPattern, splitTopLevel, unquote } from './selector-text.ts';
import { contentOf, describe, fold, foldedContentOf } from './text.ts';
import { closest, descendantsOf, isFrame, isWithin, type Root, renderedParentOf, selectAll } from './tree.ts';
import { isDrawnElsewhere, isPresented, isRendered } from './visibility.ts';

type Engine = (roots: Root[], argument: string) => Element[];

const within = (roots: Root[], select: (root: Root) => Element[]): Element[] => [...new Set(roots.flatMap(select))];

function byText(roots: Root[], argument: string): Element[] {
  const { whole, part, quoted } = parseTextPattern(argument);
  const candidates = within(roots, (root) =>
    root instanceof Element ? [root, ...descendantsOf(root)] : descendantsOf(root),
  );
  const innermost = (test: typeof whole): Element[] => {
    const found = candidates.filter((element) => test(foldedContentOf(element), () => contentOf(element)));
    const outer = new Set(found.map(renderedParentOf));
    return found.filter((element) => !outer.has(element));
  };
  const wholeMatches = innermost(whole);
  return wholeMatches.length > 0 || quoted ? wholeMatches : innermost(part);
}

function byTexts(css: string, textsOf: (element: Element) => string[]): Engine {
  return (roots, argument) => {
    const { whole, part, quoted } = parseTextPattern(argument);
    const candidates = within(roots, (root) => selectAll(root, css));
    const having = (test: typeof whole, tidy = (text: string): string => text): Element[] =>
      candidates.filter((element) => textsOf(element).some((text) => test(fold(tidy(text)), () => text)));
    // "Name *" and "Name:" are the label "Name", and a better match for it than "Last name".
    const wholeMatches = [...new Set([...having(whole), ...having(whole, (text) => text.replace(/[\s:*]+$/, ''))])];
    return wholeMatches.length > 0 || quoted ? wholeMatches : having(part);
  };
}

/** In the accessibility tree, or the input behind a styled checkbox. */
export function isExposed(element: Element): boolean {
  if (closest(element, '[aria-hidden=true], [inert]')) return false;
  const list = element instanceof HTMLOptionElement ? element.closest('select') : null;
  return (
    (list ?? element).checkVisibility({ visibilityProperty: true }) || isRendered(element) || isDrawnElsewhere(element)
  );
}

function byRole(roots: Root[], argument: string): Element[] {
  const written = /^[\w-]*/.exec(argument)?.[0] ?? '';
  const role = written.toLowerCase().replace(/^image$/, 'img');
  if (!ROLES.has(role)) throw invalidSelector(`role=${argument}`, `"${written}" is not an ARIA role`);
  const tests: Test[] = [];
  let name: string | undefined;
  let rest = argument.slice(written.length).trim();
  while (rest.startsWith('[')) {
    const end = endOfGroup(rest, 0);
    const [, key = '', value] = /^\[\s*(\w+)\s*(?:=\s*(.*?))?\s*\]$/s.exec(rest.slice(0, Math.max(end, 0))) ?? [];
    const stateOf = STATES.get(key);
    if (key === 'name' && value !== undefined) name = value.replace(/(["'])\s*[is]$/, '$1');
    else if (stateOf) tests.push((element) => String(stateOf(element) ?? false) === unquote(value ?? 'true'));
    else throw invalidSelector(`role=${argument}`, `write [name="…"] or one of ${[...STATES.keys()].join(', ')}`);
    rest = rest.slice(end).trim();
  }
  if (rest) tests.push(parseFilter(rest));

  let found = within(roots, descendantsOf).filter(
    (element) => roleOf(element) === role && tests.every((test) => test(element)),
  );
  if (name === undefined) return found.filter(isExposed);
  const { whole } = parseTextPattern(name);
  found = found.filter((element) => whole(fold(nameOf(element)), () => nameOf(element)) && isExposed(element));
  const sameCase = found.filter((element) => nameOf(element) === unquote(name));
  return sameCase.length > 0 ? sameCase : found;
}

function byXPath(roots: Root[], expression: string): Element[] {
  return within(roots, (root) => {
    const relative = root instanceof Element && expression.startsWith('/') ? `.${expression}` : expression;
    // XPath knows nothing of shadow trees, so a search of the whole document is repeated in each.
    const shadowTops = expression.startsWith('//')
      ? descendantsOf(root).flatMap(({ shadowRoot }) => shadowRoot?.firstElementChild ?? [])
      : [];
    return [...evaluateXPath(relative, root), ...shadowTops.flatMap((top) => evaluateXPath(expression, top))];
  });
}

function evaluateXPath(expression: string, context: Node): Element[] {
  try {
    const result = document.evaluate(expression, context, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index)).flatMap((node) =>
      node instanceof Element ? node : (node?.parentElement ?? []),
    );
  } catch {
    throw invalidSelector(expression, 'it is not an XPath that selects elements');
  }
}

function byRef(roots: Root[], ref: string): Element[] {
  const element = refs.find(Number(ref.slice(1)));
  if (!element?.isConnected) throw refusal('STALE_REF', `the element of ref=${ref} is no longer on the page`);
  return roots.some((root) => !(root instanceof Element) || isWithin(element, root)) ? [element] : [];
}

const ENGINES = new Map<string, Engine>(
  Object.entries<Engine>({
    css: (roots, css) => within(roots, (root) => selectByCss(root, css)),
    xpath: byXPath,
    text: byText,
    role: byRole,
    ref: byRef,
    label: byTexts(
      'input, select, textarea, button, meter, output, progress, [aria-label], [aria-labelledby]',
      labelTextsOf,
    ),
    placeholder: byTexts('[placeholder], [aria-placeholder]', (element) => [
      element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder') ?? '',
    ]),
    testid: (roots, id) => within(roots, (root) => selectAll(root, `[data-testid="${CSS.escape(unquote(id))}"]`)),
    nth(roots, index) {
      if (!/^-?\d+$/.test(index)) throw invalidSelector(`nth=${index}`, 'nth takes a whole number, counted from 0');
      const root = roots.at(Number(index));
      return root instanceof Element ? [root] : [];
    },
  }),
);

function applyStep(roots: Root[], step: string): Element[] {
  if (/^\(*(\.{0,2}\/|\.\.$)/.test(step)) return byXPath(roots, step);
  if (isQuoted(step)) return byText(roots, step);
  const [, form = 'css', argument = step] = /^([\w-]+)\s*=\s*(.*)$/s.exec(step) ?? [];
  const engine = ENGINES.get(form);
  if (!engine) throw invalidSelector(step, `the forms are CSS, ${[...ENGINES.keys()].slice(1).join('=, ')}=`);
  if (!argument) throw invalidSelector(step, 'it is empty');
  return engine(roots, argument);
}

/** Follows `a >> b` until its end, or until it has to go on inside a frame. */
export function follow(selector: string): { elements: Element[]; rest: string } {
  const steps = splitTopLevel(selector, '>>');
  let elements: Element[] | undefined;
  for (const [index, step] of steps.entries()) {
    if (elements?.length && elements.every(isFrame) && !/^(nth=|xpath=|\.\.)/.test(step)) {
      return { elements, rest: steps.slice(index).join(' >> ') };
    }
    elements = applyStep(elements ?? [document], step);
  }
  return { elements: elements ?? [], rest: '' };
}

export function findAll(selector: string): Element[] {
  const { elements, rest } = follow(selector);
  return rest ? [] : elements;
}

export function refuseAmbiguity(selector: string, candidates: Element[]): void {
  if (candidates.length < 2) return;
  const listed = candidates.slice(0, 5).map(describe).join(', ');
  const more = candidates.length > 5 ? ', …' : '';
  throw refusal('AMBIGUOUS_SELECTOR', `${candidates.length} visible elements match ${selector}: ${listed}${more}`);
}

/** The first visible match; failing that, one that is only transparent; failing that, a hidden one. */
export function choose({ selector, strict, index }: Query, matches: Element[] = findAll(selector)): Element {
  const [first] = matches;
  if (!first) throw notYet('ELEMENT_NOT_FOUND', `no element matches ${selector}`);
  if (index !== undefined) {
    const element = matches[index];
    if (element) return element;
    throw refusal('ELEMENT_NOT_FOUND', `index ${index} is out of range: ${selector} has ${matches.length} matches`);
  }
  if (matches.length === 1) return first;
  if (strict) {
    const visible = matches.filter(isPresented);
    refuseAmbiguity(selector, visible.length > 0 ? visible : matches.filter(isRendered));
  }
  return matches.find(isPresented) ?? matches.find(isRendered) ?? first;
}
