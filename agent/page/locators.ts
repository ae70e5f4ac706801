import { isSelector, mapStrings, selectorsOf } from '../code/outline.ts';
import { quotedInSelector } from '../code/placeholders.ts';
import { numbersOf, wholePart } from '../words/language.ts';
import type { Browser } from './browser.ts';
import { select, selectorParts } from './select.ts';
import { ancestors, descendants, type PageNode, textOf } from './snapshot.ts';

export interface LocatorHints {
  /** The values of the step and of the test, as the page shows them. */
  values: string[];
  /** The numbers that the test states. Any other on the page may be different tomorrow. */
  numbers: ReadonlySet<number>;
  /** An element that is checked must not be found by the text that it is checked for. */
  forChecks: boolean;
}

const rowRoles = /^(row|listitem|article)$/;

export function refsOf(code: string): string[] {
  return [
    ...new Set(
      selectorsOf(code)
        .flatMap(selectorParts)
        .filter((part) => /^ref=\w+$/.test(part)),
    ),
  ];
}

export function replaceRefs(code: string, locators: ReadonlyMap<string, string>): string {
  return mapStrings(code, (text, constant) =>
    isSelector(constant) ? text.replace(/^ref=\w+/, (ref) => locators.get(ref) ?? ref) : text,
  );
}

export function roleSelector({ role, name }: PageNode): string {
  return name ? `role=${role}[name="${quotedInSelector(name)}"]` : `role=${role}`;
}

/** The words by which a selector finds its element. */
export function textsOf(selector: string): string[] {
  return selectorParts(selector).flatMap((part) => {
    const bare = /^(?:text|label|placeholder)=(.*)$/s.exec(part)?.[1];
    return bare === undefined
      ? [...part.matchAll(/(?:name=|has-text\(|contains\()(["'])((?:\\.|(?!\1).)*)\1/g)].map(([, , text = '']) => text)
      : [bare];
  });
}

/**
 * Locators for refs, good on another day. The server's own is taken, unless one that finds the same element does so
 * by the step's value where the server's does not, or without a number that may change. Refs that are gone are left out.
 */
export async function lastingLocators(
  browser: Browser,
  refs: string[],
  hints: LocatorHints,
): Promise<Map<string, string>> {
  const targets = await browser.locate(refs);
  const choices = refs.flatMap((ref, index) => {
    const [target, node] = [targets[index], select(browser.view.page, ref)?.[0]];
    return target ? [{ ref, target, others: node ? alternatives(node, target, hints) : [] }] : [];
  });
  const others = choices.flatMap((choice) => choice.others);
  const found = await browser.locate(others);
  return new Map(
    choices.map(({ ref, target, others: own }) => [
      ref,
      own.find((other) => found[others.indexOf(other)] === target) ?? target,
    ]),
  );
}

function alternatives(node: PageNode, target: string, { values, numbers, forChecks }: LocatorHints): string[] {
  const withoutValues = (text: string): string =>
    values.reduce((rest, value) => rest.replace(wholePart(value, 'g'), ' '), text);
  const mayChange = (text: string): boolean =>
    numbersOf(withoutValues(text)).some((number) => forChecks || !numbers.has(number));
  const isVolatile = textsOf(target).some(mayChange);
  const own = forChecks ? [] : values.filter((value) => wholePart(value).test(node.name));
  const row = [node, ...ancestors(node)].find(({ role }) => rowRoles.test(role));
  const inRow = row ? values.filter((value) => wholePart(value).test(textOf(row))) : [];
  const isMissed = (value: string): boolean => !target.includes(quotedInSelector(value));

  const steady = (part: PageNode): string[] => {
    if (!mayChange(part.name || (part.children.length === 0 ? part.content : ''))) return [roleSelector(part)];
    const [words] = (part.name || part.content)
      .split(/\S*\d\S*/)
      .map((run) => run.trim())
      .filter((run) => /\p{L}{2}/u.test(run));
    return words ? [`role=${part.role}:has-text("${quotedInSelector(words)}")`, `text=${words}`] : [];
  };
  const within = (scope: PageNode, selector: string): string[] => {
    if (scope === node) return [selector];
    const position = descendants(scope)
      .filter(({ role }) => role === node.role)
      .indexOf(node);
    const byPlace = `role=${node.role} >> nth=${position}`;
    return [...(forChecks && /cell$/.test(node.role) ? [] : steady(node)), byPlace].map(
      (inner) => `${selector} >> ${inner}`,
    );
  };

  const byValue = own.some(isMissed) ? steady(node) : [];
  const byRow = inRow.filter((value) => isVolatile || (own.length === 0 && inRow.every(isMissed) && value));
  const inItsRow = row
    ? byRow.flatMap((value) => within(row, `role=${row.role}:has-text("${quotedInSelector(value)}")`))
    : [];
  if (!isVolatile) return [...byValue, ...inItsRow];
  const scopes = ancestors(node)
    .filter((scope) => scope.name && !mayChange(scope.name))
    .slice(0, 2);
  const inRows = row ? [] : [...steady(node), ...scopes.flatMap((scope) => within(scope, roleSelector(scope)))];
  return [...byValue, ...inItsRow, ...inRows, ...(row ? steady(node) : [])];
}
