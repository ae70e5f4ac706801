// Our selectors as Playwright's locators.
import { isPosition, selectorParts } from '../code/selectors.ts';
import { textSource, Untranslatable } from './text.ts';

const quoted = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const roleForm = new RegExp(String.raw`^role=([\w-]+)((?:\[(?:${quoted}|[^\]])*\])*)(.*)$`, 's');
const attribute = new RegExp(String.raw`\[\s*(\w+)\s*(?:=\s*(${quoted}|[^\]]*))?\s*\]`, 'g');
const hasText = new RegExp(`^:(?:has-text|contains)\\((${quoted})\\)$`);
const finders: Record<string, string> = {
  text: 'getByText',
  label: 'getByLabel',
  placeholder: 'getByPlaceholder',
  alt: 'getByAltText',
  title: 'getByTitle',
};
/** Where no element has the name, we take these by their text. They seldom have one. */
const namedByText = ['alert', 'status', 'paragraph', 'listitem'];

const isQuoted = (value: string): boolean => /^["']/.test(value);
const isPattern = (value: string): boolean => /^\/.+\/[a-z]*$/.test(value);
const unquoted = (value: string): string => (isQuoted(value) ? value.slice(1, -1).replace(/\\(.)/g, '$1') : value);
const asCss = (css: string): string => css.replace(/^css=/, '').replaceAll(':contains(', ':has-text(');

/** Like our commands, it passes over hidden matches, unless `withHidden`. */
export function locatorSource(page: string, selector: string, { withHidden = false } = {}): string {
  const parts = selectorParts(selector);
  const calls = parts.map((part, index) => {
    const frame = parts.slice(0, index).findLast((one) => !isPosition(one));
    const entersFrame = !isPosition(part) && /(^|\s)iframe\b[^\s]*$/.test(frame?.replace(/\[.*\]/, '') ?? '');
    return (entersFrame ? '.contentFrame()' : '') + callOf(page, part);
  });
  const last = parts.at(-1) ?? '';
  const isSettled = withHidden || last.startsWith('role=') || isPosition(last) || last === 'body';
  return page + calls.join('') + (isSettled ? '' : '.visible()');
}

/** Whether Playwright may find several elements where we prefer the one whose whole text it is. */
export function isLoose(selector: string): boolean {
  const [, form = '', value = ''] = /^(\w+)=(.*)$/s.exec(selectorParts(selector).at(-1) ?? '') ?? [];
  return form in finders && !isQuoted(value);
}

function callOf(page: string, part: string): string {
  const [, form = '', value = ''] = /^(\w+)=(.*)$/s.exec(part) ?? [];
  if (form === 'ref') throw new Untranslatable(`it finds an element by ${part}, which lasts only for one run`);
  if (form === 'nth') return { '0': '.first()', '-1': '.last()' }[value] ?? `.nth(${Number(value)})`;
  if (form === 'testid') return `.getByTestId(${textSource(unquoted(value))})`;
  if (form === 'role') return roleCall(page, part);
  if (!Object.hasOwn(finders, form)) return `.locator(${textSource(asCss(part))})`;
  return `.${finders[form]}(${isPattern(value) ? value : textSource(unquoted(value))}${isQuoted(value) ? ', { exact: true }' : ''})`;
}

function roleCall(page: string, part: string): string {
  const [, role = '', attributes = '', rest = ''] = roleForm.exec(part) ?? [];
  const [options, filters]: [string[], string[]] = [[], []];
  for (const [, name, value = 'true'] of attributes.matchAll(attribute)) {
    const text = isPattern(value) ? value : textSource(unquoted(value));
    if (name === 'column') filters.push(`.and(${page}.locator(column(${text})))`);
    else if (name !== 'name') options.push(`${name}: ${unquoted(value)}`);
    else if (namedByText.includes(role)) filters.push(`.filter({ hasText: ${text} })`);
    else options.push(`name: ${text}${isPattern(value) ? '' : ', exact: true'}`);
  }
  const text = hasText.exec(rest)?.[1];
  if (text) filters.push(`.filter({ hasText: ${textSource(unquoted(text))} })`);
  else if (rest) filters.push(`.and(${page}.locator(${textSource(asCss(rest))}))`);
  // To Playwright, a form with no name has no role.
  if (role === 'form' && options.length === 0) return `.locator('form, [role=form]')${filters.join('')}`;
  return `.getByRole('${role}'${options.length > 0 ? `, { ${options.join(', ')} }` : ''})${filters.join('')}`;
}

/** For a selector that a program puts together: a piece of it, in the syntax of Playwright's own selectors. */
export function inPlaywrightSyntax(piece: string): string {
  if (/(^|>>\s*)label=|\[column=/.test(piece))
    throw new Untranslatable(`it builds the selector ${piece} while it runs`);
  return asCss(piece)
    .replace(/(?<=role=[\w-]+(?:\[[^\]]*\])*):(?=[a-z])/g, ' >> :scope:')
    .replace(/(?<![\w-])testid=/g, 'data-testid=');
}
