// A ref is valid only on its page, so memory stores these stable locators in place of refs.
import { digitsOf, fold, lettersOf, unique, wholePart } from '../base/text.ts';
import type { Commands } from '../code/commands.ts';
import { mapStrings } from '../code/outline.ts';
import { escapeInSelector, isRef, selectorParts, textsOf } from '../code/selectors.ts';
import type { Driver } from './driver.ts';
import { ancestors, descendants, isControl, nodeByRef, type PageNode, recordOf, textOf } from './snapshot.ts';

export interface LocatorHints {
  /** The values of the step and of the test, as the page shows them. */
  values: string[];
  /** All that the test has said so far. Any other text of a row may be different tomorrow. */
  words: string;
  /** The digits that the step gives. Any others, such as the count in "Cart 2", may be different too. */
  digits: string[];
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

/** Snapshots give these roles to elements that have none, so no selector finds them by it. */
const madeUpRoles = ['text', 'clickable', 'iframe'];

function wantedBy(selector: string, call: string | undefined, commands: Commands): Wanted | undefined {
  const [ref = '', ...inner] = selectorParts(selector);
  if (!isRef(ref)) return undefined;
  if (inner.length > 0 || commands.has(call, 'readsText')) return { ref, use: 'read' };
  return { ref, use: commands.has(call, 'testsPresence') ? 'presence' : 'control' };
}

/**
 * The same code with stable locators in place of refs. The server's own is taken, unless one that finds the same element
 * does so by a value of the test where the server's does not, or without a number that may change. Refs that are not on
 * the page are left as they are.
 */
export async function withStableLocators(driver: Driver, codes: string[], hints: LocatorHints): Promise<string[]> {
  const { commands, view } = driver;
  const all = codes
    .flatMap((code) => commands.stringsIn(code))
    .flatMap(({ value, within }) => wantedBy(value, within?.call, commands) ?? []);
  const controls = all.filter(({ use }) => use === 'control').map(({ ref }) => ref);
  const asRead = await driver.locate(
    all.map(({ ref }) => ref),
    'read',
  );
  const asControls = await driver.locate(controls, 'act');
  const choices = all.map(({ ref, use }, index) => {
    const asControl = use === 'control' ? asControls[controls.indexOf(ref)] : undefined;
    const target = asControl?.target ?? asRead[index]?.target;
    const node = nodeByRef(view.page, ref.slice('ref='.length));
    return { ref, use, node, target, others: node && target ? alternatives(node, target, use, hints) : [] };
  });
  const others = choices.flatMap((choice) => choice.others);
  const found = await driver.locate(others, 'read');
  const locatorOf = ({ ref, use }: Wanted): string => {
    const { node, target, others: own } = choices.find((one) => one.ref === ref && one.use === use) ?? {};
    const best = own?.find((other) => `ref=${found[others.indexOf(other)]?.ref}` === ref);
    if (best || !target) return best ?? ref;
    const [words] = node && use === 'presence' ? steadyWords(node, hints) : [];
    // The words may be in a child, so this need not find the very same element.
    return words && !target.includes(escapeInSelector(words)) ? `${target} >> text=${words}` : target;
  };
  return codes.map((code) =>
    mapStrings(code, (text, { within }) => {
      const wanted = wantedBy(text, within?.call, commands);
      return wanted ? locatorOf(wanted) + text.slice(wanted.ref.length) : text;
    }),
  );
}

function isSaid(text: string, { values, words }: LocatorHints): boolean {
  return (
    values.includes(text) ||
    (lettersOf(text).length > digitsOf(text).join('').length + 1 && wholePart(fold(text)).test(fold(words)))
  );
}

function mayChange(text: string, hints: LocatorHints): boolean {
  const { values, digits } = hints;
  if (isSaid(text, hints)) return false;
  const rest = values.reduce((left, value) => left.replace(wholePart(value, 'g'), ' '), text);
  return digitsOf(rest).some((run) => !digits.includes(run));
}

/** The runs of an element's own text that hold no number which may change. */
function steadyWords({ name }: Pick<PageNode, 'name'>, hints: LocatorHints): string[] {
  const runs = mayChange(name, hints) ? name.split(/\S*\d\S*/) : [name];
  const shortened = runs.map((run) => run.slice(0, Math.max(run.indexOf(' ', 50), 0) || undefined).trim());
  return shortened.filter((run) => lettersOf(run).length > digitsOf(run).join('').length + 1);
}

/** Selectors that describe an element by what it says. */
function descriptionsOf(node: PageNode, hints: LocatorHints): string[] {
  const role = madeUpRoles.includes(node.role) ? undefined : `role=${node.role}`;
  const [words] = steadyWords(node, hints);
  if (!words) return role && !node.name ? [role] : [];
  const quoted = `"${escapeInSelector(words)}"`;
  if (words === node.name)
    return role ? [`${role}[name=${quoted}]`, `${role}:has-text(${quoted})`] : [`text=${quoted}`];
  return [...(role ? [`${role}:has-text(${quoted})`] : []), `text=${words}`];
}

function alternatives(node: PageNode, target: string, use: Use, hints: LocatorHints): string[] {
  const isVolatile = textsOf(target).some((text) => mayChange(text, hints));
  const isMissed = (value: string): boolean => !target.includes(escapeInSelector(value));
  const valuesIn = (text: string): string[] => hints.values.filter((value) => wholePart(value).test(text));
  const own = use === 'read' ? [] : valuesIn(node.name);
  const described = descriptionsOf(node, hints);
  const inside = (scope: PageNode, selector: string): string[] => {
    if (scope === node) return [selector];
    const position = descendants(scope)
      .filter(({ role }) => role === node.role)
      .indexOf(node);
    const column = columnOf(node);
    const byColumn = column ? [`role=${node.role}[column="${escapeInSelector(column)}"]`] : [];
    const byPlace =
      madeUpRoles.includes(node.role) || use === 'presence'
        ? []
        : [...byColumn, `role=${node.role} >> nth=${position}`];
    return [...(use === 'read' && byPlace.length > 0 ? [] : described), ...byPlace].map(
      (inner) => `${selector} >> ${inner}`,
    );
  };

  const row = recordOf(node);
  const byRow = row ? rowSelectors(row, node, target, use, hints).flatMap((selector) => inside(row, selector)) : [];
  const byWords = own.some(isMissed) || isVolatile || (use === 'presence' && node.name !== '') ? described : [];
  const scopes = isVolatile && !row ? ancestors(node).filter(({ name }) => name && !mayChange(name, hints)) : [];
  const byScope = scopes.slice(0, 2).flatMap((scope) => inside(scope, descriptionsOf(scope, hints)[0] ?? 'body'));
  const better = own.length > 0 ? [...byWords, ...byRow, ...byScope] : [...byRow, ...byWords, ...byScope];
  return [...(use === 'read' ? byCaption(node, target) : []), ...better, ...withSteadyScope(target, hints)];
}

/** The header over a cell, without the arrow that marks a sorted column. */
function columnOf(cell: PageNode): string | undefined {
  const cells = cell.parent?.role === 'row' ? cell.parent.children : [];
  const table = cell.parent?.parent;
  const headers = table && descendants(table).find(({ role }) => role === 'columnheader')?.parent?.children;
  const header = headers?.length === cells.length ? headers[cells.indexOf(cell)] : undefined;
  return header && (header.name || textOf(header)).replace(/[←-⇿▲-▿⬆⬇]/g, '').trim();
}

/**
 * Locates a value by the caption before it. By its own text, the link after "Assignee:" would match any link to that
 * person.
 */
function byCaption(node: PageNode, target: string): string[] {
  const siblings = node.parent?.children ?? [];
  const caption = siblings[siblings.indexOf(node) - 1];
  const isCaption = caption && digitsOf(caption.name).length === 0 && caption.name.normalize('NFKC').endsWith(':');
  if (!isCaption || !textsOf(target).includes(node.name)) return [];
  const next = `:text-is("${escapeInSelector(caption.name)}") + *`;
  return [`${next} >> role=${node.role}`, next];
}

/** The same selector, with "Watchers" where its scope is headed "Watchers (1)". */
function withSteadyScope(target: string, hints: LocatorHints): string[] {
  const steady = target.replace(/(?<=\w):text-is\("([^"\\]*)"\)/g, (all, heading: string) => {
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
  const named = unique([...values, ...labels.filter((label) => isSaid(label, hints))]);
  const inTarget = textsOf(target);
  const restsOnData = inTarget.some(
    (text) => mayChange(text, hints) || (text !== node.name && labels.includes(text) && !isSaid(text, hints)),
  );
  const missesValue = values.length > 0 && !values.some((value) => inTarget.some((text) => text.includes(value)));
  if (!restsOnData && !missesValue && use !== 'presence') return [];

  const having = (text: string): string => `role=${row.role}:has-text("${escapeInSelector(text)}")`;
  // The text that a cell is checked for is the last way to say which row is meant.
  const isChecked = (text: string): boolean => use === 'read' && textOf(node).includes(text);
  const byOthers = named.filter((text) => !isChecked(text)).map(having);
  return restsOnData ? [...byOthers, ...named.filter(isChecked).map(having), `role=${row.role}`] : byOthers;
}
