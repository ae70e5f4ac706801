// Code takes three forms. Memory holds templates, in whose strings `{{1}}` is a step's first value. With those filled
// in, it is what models and reports see: `{{unique}}` and `{{secret:NAME}}` are still names. Compiled, it can run.
import { placeholder, placeholdersIn, secretNamed } from '../base/placeholders.ts';
import { wholePart } from '../base/text.ts';
import type { Site } from '../project/site.ts';
import type { Slot } from '../tests/words/wording.ts';
import type { Argument, Commands } from './commands.ts';
import { edit, mapStrings, stringLiteral, stringsOf } from './outline.ts';
import { escapeInSelector, isInSelectorQuotes, mapTexts } from './selectors.ts';

/** What code is read against. */
export interface Dialect {
  commands: Commands;
  site: Site;
}

export function fillText(template: string, slots: Slot[]): string {
  return template.replace(placeholder, (all, number, offset) => {
    const value = slots[Number(number) - 1]?.text;
    if (value === undefined) return all;
    return isInSelectorQuotes(template, offset) ? escapeInSelector(value) : value;
  });
}

export function fill(template: string, slots: Slot[]): string {
  const withNumbers = slots.reduce(
    (code, { text }, index) => (String(Number(text)) === text ? code.replaceAll(numberSlot(index + 1), text) : code),
    template,
  );
  return mapStrings(withNumbers, (text) => fillText(text, slots));
}

function numberSlot(number: number): string {
  return `Number('{{${number}}}')`;
}

/** Replaces `value` in a text, but not inside a placeholder, nor inside a longer word unless `anywhere`. */
export function replaceValue(text: string, value: string, replacement: string, { anywhere = false } = {}): string {
  const isInPlaceholder = (offset: number): boolean =>
    offset > 0 && text.lastIndexOf('{{', offset - 1) > text.lastIndexOf('}}', offset - 1);
  return text.replaceAll(anywhere ? value : wholePart(value, 'g'), (found: string, offset: number) =>
    isInPlaceholder(offset) ? found : replacement,
  );
}

/** Changes the strings of code where they are data: not the syntax of a selector, or the name of a capture. */
function mapData(code: string, commands: Commands, change: (text: string) => string): string {
  return mapStrings(code, (text, constant) => {
    const { role } = commands.describe(constant);
    return role === 'name' ? text : role === 'selector' ? mapTexts(text, change) : change(text);
  });
}

/** Puts names in place of the generated and captured values that code spells out, and paths in place of addresses. */
export function withNames(code: string, values: ReadonlyMap<string, string>, { commands, site }: Dialect): string {
  let named = mapStrings(code, (text, constant) => {
    const { role } = commands.describe(constant);
    return site.owns(text) && (role === 'address' || constant.within?.call === 'assertURL') ? site.pathOf(text) : text;
  });
  for (const [name, value] of [...values].sort(([, a], [, b]) => b.length - a.length)) {
    // A short value is too likely to be there by chance.
    if (value.length <= 2) continue;
    named = mapData(named, commands, (text) =>
      replaceValue(text, value, `{{${name}}}`, { anywhere: name === 'unique' }),
    );
  }
  return named;
}

/** Makes a value of the step a parameter. */
export function withSlot(code: string, slot: Slot, number: number, commands: Commands): string {
  if (slot.text === '') return code;
  const numbers = commands
    .argumentsIn(code)
    .filter(({ value, role, within }) => role === 'expected' && within?.isWhole && value === Number(slot.text))
    .map(({ start, end }) => ({ start, end, text: numberSlot(number) }));
  return mapData(edit(code, numbers), commands, (text) => replaceValue(text, slot.text, `{{${number}}}`));
}

export function namesIn(code: string): string[] {
  return stringsOf(code).flatMap(({ value }) => placeholdersIn(value));
}

/** Turns names into look-ups, and paths into addresses. */
export function compile(code: string, { commands, site }: Dialect): string {
  const edits = commands.stringsIn(code).flatMap((argument) => {
    const text = expressionFor(argument, site);
    return text ? [{ start: argument.start, end: argument.end, text }] : [];
  });
  return edit(code, edits);
}

function expressionFor({ value, role, within }: Argument<string>, site: Site): string | undefined {
  const isPath = role === 'address' && within?.isWhole && value.startsWith('/');
  const text = isPath ? site.base + site.pathOf(value).replaceAll('%7B%7B', '{{').replaceAll('%7D%7D', '}}') : value;
  const parts: string[] = [];
  let position = 0;
  for (const { 0: all, 1: name = '', index } of text.matchAll(placeholder)) {
    if (index > position) parts.push(stringLiteral(text.slice(position, index)));
    const secret = secretNamed(name);
    const lookUp = secret ? `getSecret(${stringLiteral(secret)})` : `qaValue(${stringLiteral(name)})`;
    parts.push(isInSelectorQuotes(text, index) ? `qaQuoted(${lookUp})` : lookUp);
    position = index + all.length;
  }
  if (parts.length === 0) return text === value ? undefined : stringLiteral(text);
  if (position < text.length) parts.push(stringLiteral(text.slice(position)));
  return parts.length > 1 ? `(${parts.join(' + ')})` : parts[0];
}
