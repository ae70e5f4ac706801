import { fold, wholePart } from '../base/text.ts';
import { isSelector, mapStrings, stringsOf } from '../code/outline.ts';
import { quotedInSelector } from '../code/placeholders.ts';
import { numbersOf } from '../tests/words/language.ts';
import type { Browser } from './browser.ts';
import { columnOf } from './columns.ts';
import { select, selectorParts } from './select.ts';
import { ancestors, descendants, isControl, type PageNode, textOf } from './snapshot.ts';

export interface LocatorHints {
  /** The values of the step and of the test, as the page shows them. */
  values: string[];
  /** All that the test has said so far. Any other text of a row may be different tomorrow. */
  words: string;
  /** The numbers that the step gives. Any other, such as the count in "Cart 2", may be too. */
  numbers: ReadonlySet<number>;
}

/**
 * What code does with an element decides how it is found again. One whose text is read must not be found by that text.
 * One whose presence is the proof must be, or any heading would do for "Thank you".
 */
type Use = 'read' | 'presence' | 'control';

interface Wanted {
  ref: string;
  use: Use;
}

function useOf(call = ''): Use {
  if (/^(text|getTexts|getInnerText|getElementInnerTextN|assertText|assertNoText)$/.test(call)) return 'read';
  return /^(assertVisible|assertCount|isShown)$/.test(call) ? 'presence' : 'control';
}

function wantedBy(selector: string, call?: string): Wanted | undefined {
  const [ref = '', ...inner] = selectorParts(selector);
  return /^ref=\w+$/.test(ref) ? { ref, use: inner.length > 0 ? 'read' : useOf(call) } : undefined;
}

export function refsOf(code: string): string[] {
  const parts = stringsOf(code)
    .filter(isSelector)
    .flatMap(({ value }) => selectorParts(value));
  return [...new Set(parts.filter((part) => /^ref=\w+$/.test(part)))];
}

export function replaceRefs(code: string, locatorOf: (wanted: Wanted) => string | undefined): string {
  return mapStrings(code, (text, { within }) => {
    const wanted = wantedBy(text, within?.call);
    return wanted ? (locatorOf(wanted) ?? wanted.ref) + text.slice(wanted.ref.length) : text;
  });
}

/** The words by which a selector finds its element. */
export function textsOf(selector: string): string[] {
  return selectorParts(selector).flatMap((part) => {
    const bare = /^(?:text|label|placeholder)=(?!["'])(.*)$/s.exec(part)?.[1];
    const quoted = [...part.matchAll(/(?<!type)[=(](["'])((?:\\.|(?!\1).)*)\1/g)].map(([, , text = '']) =>
      text.replace(/\\(.)/g, '$1'),
    );
    return bare === undefined ? quoted : [bare];
  });
}

/**
 * The same code with locators that are good on another day in place of refs. The server's own is taken, unless one that
 * finds the same element does so by a value of the test where the server's does not, or without a number that may
 * change. Refs that are not on the page are left as they are.
 */
export async function replaceRefsLastingly(browser: Browser, codes: string[], hints: LocatorHints): Promise<string[]> {
  const all = codes.flatMap(stringsOf).flatMap(({ value, within }) => wantedBy(value, within?.call) ?? []);
  const identities = await browser.locate(
    all.map(({ ref }) => ref),
    'read',
  );
  const controls = all.filter(({ use }) => use === 'control').map(({ ref }) => ref);
  const asControls = await browser.locate(controls, 'act');
  const choices = all.map(({ ref, use }, index) => {
    const identity = identities[index];
    const target = (use === 'control' ? asControls[controls.indexOf(ref)] : undefined) ?? identity;
    const [node] = select(browser.view.page, ref) ?? [];
    return { ref, use, identity, target, others: node && target ? alternatives(node, target, use, hints) : [] };
  });
  const others = choices.flatMap((choice) => choice.others);
  const found = await browser.locate(others, 'read');
  const locatorOf = ({ ref, use }: Wanted): string | undefined => {
    const choice = choices.find((one) => one.ref === ref && one.use === use);
    const best = choice?.others.find((other) => found[others.indexOf(other)] === choice.identity);
    const node = use === 'presence' && choice?.target ? select(browser.view.page, ref)?.[0] : undefined;
    const [words] = node && !best ? steadyWords(node, hints) : [];
    // The words may be in a child, so this need not find the very same element.
    if (words && !choice?.target?.includes(quotedInSelector(words))) return `${choice?.target} >> text=${words}`;
    return best ?? choice?.target;
  };
  return codes.map((code) => replaceRefs(code, locatorOf));
}

function isSaid(text: string, { values, words }: LocatorHints): boolean {
  return values.includes(text) || (/\p{L}{3}/u.test(text) && wholePart(fold(text)).test(fold(words)));
}

function mayChange(text: string, hints: LocatorHints): boolean {
  const { values, numbers } = hints;
  if (isSaid(text, hints)) return false;
  const rest = values.reduce((left, value) => left.replace(wholePart(value, 'g'), ' '), text);
  return numbersOf(rest).some((number) => !numbers.has(number));
}

/** The runs of an element's own text that hold no number which may change. */
function steadyWords({ name }: Pick<PageNode, 'name'>, hints: LocatorHints): string[] {
  const runs = mayChange(name, hints) ? name.split(/\S*\d\S*/) : [name];
  return runs.map((run) => run.trim().replace(/^(.{50,}?) .*/, '$1')).filter((run) => /\p{L}{2}/u.test(run));
}

/** Selectors that describe an element by what it says. */
function descriptionsOf(node: PageNode, hints: LocatorHints): string[] {
  const role = /^(text|clickable|iframe)$/.test(node.role) ? undefined : `role=${node.role}`;
  const [words] = steadyWords(node, hints);
  if (!words) return role && !node.name ? [role] : [];
  const quoted = `"${quotedInSelector(words)}"`;
  if (words === node.name)
    return role ? [`${role}[name=${quoted}]`, `${role}:has-text(${quoted})`] : [`text=${quoted}`];
  return [...(role ? [`${role}:has-text(${quoted})`] : []), `text=${words}`];
}

function alternatives(node: PageNode, target: string, use: Use, hints: LocatorHints): string[] {
  const isVolatile = textsOf(target).some((text) => mayChange(text, hints));
  const isMissed = (value: string): boolean => !target.includes(quotedInSelector(value));
  const valuesIn = (text: string): string[] => hints.values.filter((value) => wholePart(value).test(text));
  const own = use === 'read' ? [] : valuesIn(node.name);
  const described = descriptionsOf(node, hints);
  const inside = (scope: PageNode, selector: string): string[] => {
    if (scope === node) return [selector];
    const position = descendants(scope)
      .filter(({ role }) => role === node.role)
      .indexOf(node);
    const column = columnOf(node);
    const byColumn = column ? [`role=${node.role}[column="${quotedInSelector(column)}"]`] : [];
    const byPlace =
      /^(text|clickable)$/.test(node.role) || use === 'presence'
        ? []
        : [...byColumn, `role=${node.role} >> nth=${position}`];
    return [...(use === 'read' && byPlace.length > 0 ? [] : described), ...byPlace].map(
      (inner) => `${selector} >> ${inner}`,
    );
  };

  const row = [node, ...ancestors(node)].find(({ role }) => /^(row|listitem|article)$/.test(role));
  const byRow = row ? rowSelectors(row, node, target, use, hints).flatMap((selector) => inside(row, selector)) : [];
  const byWords = own.some(isMissed) || isVolatile || (use === 'presence' && node.name !== '') ? described : [];
  const scopes = isVolatile && !row ? ancestors(node).filter(({ name }) => name && !mayChange(name, hints)) : [];
  const byScope = scopes.slice(0, 2).flatMap((scope) => inside(scope, descriptionsOf(scope, hints)[0] ?? 'body'));
  const better = own.length > 0 ? [...byWords, ...byRow, ...byScope] : [...byRow, ...byWords, ...byScope];
  return [...(use === 'read' ? byCaption(node, target) : []), ...better, ...withSteadyScope(target, hints)];
}

/** Found by its own words, the link after "Assignee:" would be any link to that person. */
function byCaption(node: PageNode, target: string): string[] {
  const siblings = node.parent?.children ?? [];
  const caption = siblings[siblings.indexOf(node) - 1];
  if (!caption || !/^\D+:$/.test(caption.name) || !textsOf(target).includes(node.name)) return [];
  const next = `:text-is("${quotedInSelector(caption.name)}") + *`;
  return [`${next} >> role=${node.role}`, next];
}

/** The same selector, with "Watchers" where it has the heading "Watchers (1)". */
function withSteadyScope(target: string, hints: LocatorHints): string[] {
  const steady = target.replace(/(?<=\bh\d):text-is\("([^"\\]*)"\)/g, (all, heading: string) => {
    const [words] = steadyWords({ name: heading }, hints);
    return words && words !== heading ? `:has-text("${words}")` : all;
  });
  return steady === target ? [] : [steady];
}

/** Better ways than the server's to tell a row from the others, if there may be any: by what the test says of it. */
function rowSelectors(row: PageNode, node: PageNode, target: string, use: Use, hints: LocatorHints): string[] {
  const labels = [row, ...descendants(row)]
    .filter((part) => !isControl(part) || part.role === 'link')
    .map(({ name }) => name);
  const values = hints.values.filter((value) => wholePart(value).test(textOf(row)));
  const named = [...new Set([...values, ...labels.filter((label) => isSaid(label, hints))])];
  const inTarget = textsOf(target);
  const restsOnData = inTarget.some(
    (text) => mayChange(text, hints) || (text !== node.name && labels.includes(text) && !isSaid(text, hints)),
  );
  const missesValue = values.length > 0 && !values.some((value) => inTarget.some((text) => text.includes(value)));
  if (!restsOnData && !missesValue && use !== 'presence') return [];

  const having = (text: string): string => `role=${row.role}:has-text("${quotedInSelector(text)}")`;
  // The text that a cell is checked for is the last way to say which row is meant.
  const isChecked = (text: string): boolean => use === 'read' && textOf(node).includes(text);
  const byOthers = named.filter((text) => !isChecked(text)).map(having);
  return restsOnData ? [...byOthers, ...named.filter(isChecked).map(having), `role=${row.role}`] : byOthers;
}
