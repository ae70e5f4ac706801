// Every form of selector, and the choice of one element among the matches.
import type { Query } from '../contract.ts';
import { refs } from '../dom/handles.ts';
import { frontFirst } from '../dom/modality.ts';
import { contentOf, describe, elementsThatMayHold, fold, foldedContentOf, ownTextsOf } from '../dom/text.ts';
import { descendantsOf, isFrame, isWithin, type Root, renderedParentOf, selectAll, selectUnder } from '../dom/tree.ts';
import { isPresented, isRendered } from '../dom/visibility.ts';
import { notYet, refusal } from '../obstacle.ts';
import { labelTextsOf } from '../semantics/names.ts';
import { parseCss } from './css.ts';
import { byRole } from './role-selector.ts';
import {
  invalidSelector,
  isQuoted,
  parseTextPattern,
  splitTopLevel,
  unquote,
  withoutLabelMarks,
} from './selector-text.ts';
import { testIds } from './test-ids.ts';

/** One step of a selector, ready to run. Making it throws if its source is malformed. */
export type Search = (roots: Root[]) => Element[];

const labelled = 'input, select, textarea, button, meter, output, progress, [id], [aria-label], [aria-labelledby]';
const plainWords = /^\p{Lu}\p{Ll}[\p{L} ]*$/u;

/** A slot has no box, so text that is slotted counts as that of the element around the slot. */
function outOfSlot(element: Element): Element {
  const parent = element instanceof HTMLSlotElement ? renderedParentOf(element) : null;
  return parent ? outOfSlot(parent) : element;
}

function innermost(elements: Element[]): Element[] {
  const outer = new Set(elements.map(renderedParentOf));
  const inner = elements.filter((element) => !outer.has(element));
  return [...new Set(inner.map(outOfSlot))];
}

function byText(argument: string): Search {
  const { whole, part, quoted, literal } = parseTextPattern(argument);
  const showing = (elements: Element[], test: typeof whole): Element[] =>
    elements.filter((element) => test(foldedContentOf(element), () => contentOf(element)));
  return (roots) => {
    const candidates = selectUnder(roots, (root) => elementsThatMayHold(root, literal));
    const holders = showing(candidates, part);
    const wholeMatches = innermost(showing(holders, whole));
    if (wholeMatches.length > 0) return wholeMatches;
    // "Ann" is the whole of `<li>Ann <a>Edit</a></li>`, as far as that element's own words go.
    const ownMatches = holders.filter((element) => ownTextsOf(element).some((own) => whole(fold(own), () => own)));
    return ownMatches.length > 0 || quoted ? ownMatches.map(outOfSlot) : innermost(holders);
  };
}

function byTexts(css: string, textsOf: (element: Element) => string[]): (argument: string) => Search {
  return (argument) => {
    const { whole, part, quoted } = parseTextPattern(argument);
    const isPart = (text: string): boolean => part(fold(text), () => text);
    // "Name *" is a better match for "Name" than "Last name" is.
    const isWhole = (text: string): boolean =>
      [text, withoutLabelMarks(text)].some((spelling) => whole(fold(spelling), () => spelling));
    return (roots) => {
      const candidates = selectUnder(roots, (root) => selectAll(root, css));
      const wholeMatches = candidates.filter((element) => textsOf(element).some(isWhole));
      if (wholeMatches.length > 0 || quoted) return wholeMatches;
      return candidates.filter((element) => textsOf(element).some(isPart));
    };
  };
}

function byXPath(expression: string): Search {
  evaluateXPath(expression, document.createElement('div'));
  const isAnywhere = expression.startsWith('//');
  const relative = expression.replace(/^(\(*)\//, '$1./');
  return (roots) =>
    selectUnder(roots, (root) => {
      const found = evaluateXPath(root instanceof Element ? relative : expression, root);
      if (!isAnywhere) return found;
      // XPath knows nothing of shadow trees, so the search is repeated in each.
      const hosts = root instanceof Element ? [root, ...descendantsOf(root)] : descendantsOf(root);
      const shadowTops = hosts.flatMap(({ shadowRoot }) => shadowRoot?.firstElementChild ?? []);
      return [...found, ...shadowTops.flatMap((top) => evaluateXPath(expression, top))];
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

function byRef(ref: string): Search {
  if (!/^e\d+$/.test(ref)) throw invalidSelector(`ref=${ref}`, 'a ref is written as snapshot() gives it, such as e12');
  return (roots) => {
    const element = refs.find(Number(ref.slice(1)));
    if (!element?.isConnected) throw refusal('STALE_REF', `the element of ref=${ref} is no longer on the page`);
    return roots.some((root) => !(root instanceof Element) || isWithin(element, root)) ? [element] : [];
  };
}

function byPosition(index: string): Search {
  if (!/^-?\d+$/.test(index)) throw invalidSelector(`nth=${index}`, 'nth takes a whole number, counted from 0');
  return (roots) => {
    const root = roots.at(Number(index));
    return root instanceof Element ? [root] : [];
  };
}

function byCss(source: string): Search {
  const select = parseCss(source);
  return (roots) => selectUnder(roots, select);
}

const forms = new Map<string, (argument: string) => Search>(
  Object.entries({
    css: byCss,
    xpath: byXPath,
    role: byRole,
    text: byText,
    label: byTexts(labelled, labelTextsOf),
    placeholder: byTexts('[placeholder], [aria-placeholder]', (element) => [
      element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder') ?? '',
    ]),
    alt: byTexts('[alt]', (element) => [element.getAttribute('alt') ?? '']),
    title: byTexts('[title]', (element) => [element.getAttribute('title') ?? '']),
    testid: (id: string) => byCss(`[${CSS.escape(testIds.attribute)}="${CSS.escape(unquote(id))}"]`),
    ref: byRef,
    nth: byPosition,
  }),
);

function parseStep(step: string): Search {
  if (/^\(*(\.{0,2}\/|\.\.$)/.test(step)) return byXPath(step);
  if (isQuoted(step)) return byText(step);
  const [, form = 'css', argument = step] = /^([\w-]+)\s*=\s*(.*)$/s.exec(step) ?? [];
  const parse = forms.get(form);
  if (!parse) throw invalidSelector(step, `the forms are CSS, ${[...forms.keys()].slice(1).join('=, ')}=`);
  if (!argument) throw invalidSelector(step, 'it is empty');
  return parse(argument);
}

/** Follows `a >> b` until its end, or until it has to go on inside a frame. */
export function follow(selector: string, scope: Root = document): { elements: Element[]; rest: string } {
  const steps = splitTopLevel(selector, '>>');
  if (steps.includes('')) throw invalidSelector(selector, 'a step is empty. Put text that contains >> in quotes');
  if (/^nth\s*=/.test(selector)) throw invalidSelector(selector, 'nth follows another step, as in li >> nth=0');
  // All are read first, so that a fault in a late step is reported even while an early one matches nothing.
  const searches = steps.map(parseStep);
  let elements: Element[] | undefined;
  for (const [index, search] of searches.entries()) {
    const staysOutside = /^(nth\s*=|(xpath\s*=\s*)?\.\.)/.test(steps[index] ?? '');
    if (elements?.length && elements.every(isFrame) && !staysOutside) {
      return { elements, rest: steps.slice(index).join(' >> ') };
    }
    elements = search(elements ?? [scope]);
  }
  return { elements: elements ?? [], rest: '' };
}

export function findAll(selector: string, scope: Root = document): Element[] {
  const { elements, rest } = follow(selector, scope);
  return rest ? [] : elements;
}

function refuseAmbiguity(selector: string, candidates: Element[]): void {
  if (candidates.length < 2) return;
  const listed = candidates.slice(0, 5).map(describe).join(', ');
  const more = candidates.length > 5 ? ', …' : '';
  throw refusal('AMBIGUOUS_SELECTOR', `${candidates.length} visible elements match ${selector}: ${listed}${more}`);
}

/** The first visible match; failing that, one that is only transparent; failing that, a hidden one. */
export function choose(query: Query, matches: Element[] = findAll(query.selector)): Element {
  const { selector, strict, index } = query;
  const [first] = matches;
  if (!first) {
    const advice = plainWords.test(selector) ? `, which is read as tag names; for words, write text=${selector}` : '';
    throw notYet('ELEMENT_NOT_FOUND', `no element matches ${selector}${advice}`);
  }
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
  return (query.frontFirst ? frontFirst(matches) : matches).find(isPresented) ?? matches.find(isRendered) ?? first;
}
