// `role=button[name="Save"][disabled]`.

import { fold, visibleTextOf } from '../dom/text.ts';
import { closest, selectAll, selectUnder } from '../dom/tree.ts';
import { isDrawnElsewhere, isRendered } from '../dom/visibility.ts';
import { columnNamesOf } from '../semantics/columns.ts';
import { couldBeNamed, nameOf } from '../semantics/names.ts';
import { controlRoles, cssForRole, knownRoles, roleOf, stateNames } from '../semantics/roles.ts';
import { parseFilter, type Test } from './css.ts';
import { endOfGroup, invalidSelector, parseTextPattern, unquote, withoutLabelMarks } from './selector-text.ts';
import type { Search } from './selectors.ts';

/** In the accessibility tree, or the input behind a styled checkbox. */
function isExposed(element: Element): boolean {
  if (closest(element, '[aria-hidden=true], [inert]')) return false;
  const list = element instanceof HTMLOptionElement ? element.closest('select') : null;
  return (
    (list ?? element).checkVisibility({ visibilityProperty: true }) || isRendered(element) || isDrawnElsewhere(element)
  );
}

/** What cannot expand is not collapsed, and what cannot be ticked is not clear. */
function unstated(state: string, role: string): false | undefined {
  return state === 'expanded' || (state === 'checked' && role !== 'option' && role !== 'treeitem') ? undefined : false;
}

function parse(argument: string): { role: string; name?: string; tests: Test[] } {
  const invalid = (why: string): Error => invalidSelector(`role=${argument}`, why);
  const written = /^[\w-]*/.exec(argument)?.[0] ?? '';
  const role = written.toLowerCase().replace(/^image$/, 'img');
  if (!knownRoles.has(role)) throw invalid(`"${written}" is not an ARIA role. What has none is found by text= or ref=`);
  const tests: Test[] = [];
  let name: string | undefined;
  let rest = argument.slice(written.length).trim();
  while (rest.startsWith('[')) {
    const end = endOfGroup(rest, 0);
    const [, key = '', value] = /^\[\s*(\w+)\s*(?:=\s*(.*?))?\s*\]$/s.exec(rest.slice(0, Math.max(end, 0))) ?? [];
    const stateOf = stateNames.get(key);
    if (key === 'name' && value !== undefined) name = value.replace(/(["'])\s*[is]$/, '$1');
    else if (key === 'column' && value !== undefined)
      tests.push((element) => columnNamesOf(element).some((title) => fold(title) === fold(unquote(value))));
    else if (stateOf)
      tests.push((element) => String(stateOf(element) ?? unstated(key, role)) === unquote(value ?? 'true'));
    else throw invalid(`write [name="…"], [column="…"] or one of ${[...stateNames.keys()].join(', ')}`);
    rest = rest.slice(end).trim();
  }
  if (rest && !/^[:.#]/.test(rest)) throw invalid('write a name as [name="…"], and what is inside after >>');
  return { role, name, tests: rest ? [...tests, parseFilter(rest)] : tests };
}

function byName(name: string, role: string): (elements: Element[]) => Element[] {
  const { whole, literal } = parseTextPattern(name);
  const fits = (text: string): boolean => whole(fold(text), () => text);
  return (elements) => {
    const plausible = literal === undefined ? elements : elements.filter((element) => couldBeNamed(element, literal));
    const named = plausible.filter((element) => fits(nameOf(element)) && isExposed(element));
    const sameCase = named.filter((element) => nameOf(element) === unquote(name));
    if (named.length > 0) return sameCase.length > 0 ? sameCase : named;
    if (controlRoles.has(role))
      return plausible.filter((element) => fits(withoutLabelMarks(nameOf(element))) && isExposed(element));
    // A snapshot shows the text of a nameless alert or list item where a name would stand.
    return elements.filter((element) => !nameOf(element) && isExposed(element) && fits(visibleTextOf(element)));
  };
}

export function byRole(argument: string): Search {
  const { role, name, tests } = parse(argument);
  const css = cssForRole(role);
  const narrow =
    name === undefined ? (elements: Element[]): Element[] => elements.filter(isExposed) : byName(name, role);
  return (roots) =>
    narrow(
      selectUnder(roots, (root) => selectAll(root, css)).filter(
        (element) => roleOf(element) === role && tests.every((test) => test(element)),
      ),
    );
}
