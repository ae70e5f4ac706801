// Code takes three forms. Memory holds templates, in whose strings `{{1}}` is a step's first value. With those filled
// in, it is what models and reports see: `{{unique}}` and `{{secret:NAME}}` are still names. Compiled, it can run.

import { placeholder } from '../base/placeholders.ts';
import { wholePart } from '../base/text.ts';
import type { Site } from '../project/site.ts';
import type { Slot } from '../tests/words/wording.ts';
import { type Constant, edit, isSelector, mapStrings, outline, stringLiteral, stringsOf } from './outline.ts';

const countSlot = /Number\('(\{\{\d+\}\})'\)/g;

export function quotedInSelector(value: string): string {
  return value.replace(/["\\]/g, '\\$&');
}

function isInSelectorQuotes(text: string, offset: number): boolean {
  return /[=(]"(?:[^"\\]|\\.)*$/.test(text.slice(0, offset));
}

export function fillText(template: string, slots: Slot[]): string {
  return template.replace(/\{\{(\d+)\}\}/g, (all, number, offset) => {
    const value = slots[Number(number) - 1]?.text ?? all;
    return isInSelectorQuotes(template, offset) ? quotedInSelector(value) : value;
  });
}

export function fill(template: string, slots: Slot[]): string {
  const withCounts = template.replace(countSlot, (all, slot) =>
    /^(0|[1-9]\d*)$/.test(fillText(slot, slots)) ? fillText(slot, slots) : all,
  );
  return mapStrings(withCounts, (text) => fillText(text, slots));
}

/** Replaces `value` where it is data: not in the syntax of a selector, the name of a capture, or another placeholder. */
function substitute(code: string, value: string, replacement: string, { anywhere = false } = {}): string {
  return mapStrings(code, (text, constant) => {
    if (constant.within?.call === 'remember' && constant.within.argument === 0) return text;
    const replaceIn = (part: string, form: string): string => {
      const pattern = anywhere ? form : wholePart(form, 'g');
      return part.replaceAll(pattern, (found: string, offset: number) =>
        /\{\{[^}]*$/.test(part.slice(0, offset)) ? found : replacement,
      );
    };
    if (!isSelector(constant)) return replaceIn(text, value);
    return text.replace(
      /"((?:[^"\\]|\\.)*)"|(?<=\b(?:text|label|placeholder)=)(?!")(.+?)(?= >> |$)/g,
      (_all, quoted?: string, bare = '') =>
        quoted === undefined ? replaceIn(bare, value) : `"${replaceIn(quoted, quotedInSelector(value))}"`,
    );
  });
}

/** Puts names in place of the generated and captured values that a model or a locator has spelled out, and paths for addresses. */
export function withNames(code: string, values: ReadonlyMap<string, string>, site: Site): string {
  let named = mapStrings(code, (text, { within }) => {
    if (!site.owns(text)) return text;
    return within?.call === 'navigate' || within?.call === 'assertURL' ? site.pathOf(text) : text;
  });
  for (const [name, value] of [...values].sort(([, a], [, b]) => b.length - a.length)) {
    // A short value is too likely to be there by chance.
    if (value.length > 2) named = substitute(named, value, `{{${name}}}`, { anywhere: name === 'unique' });
  }
  return named;
}

export function withSlot(code: string, slot: Slot, number: number): string {
  if (slot.text === '') return code;
  const counts = outline(code).constants.filter(
    ({ value, within }) => within?.call === 'assertCount' && within.isWhole && value === Number(slot.text),
  );
  const withCounts = edit(
    code,
    counts.map(({ start, end }) => ({ start, end, text: `Number('{{${number}}}')` })),
  );
  return substitute(withCounts, slot.text, `{{${number}}}`);
}

export function namesIn(code: string): string[] {
  return stringsOf(code).flatMap(({ value }) => [...value.matchAll(placeholder)].map(([, name = '']) => name));
}

/** Turns names into look-ups, and paths into addresses. */
export function compile(code: string, site: Site): string {
  const edits = stringsOf(code).flatMap(({ start, end, ...constant }) => {
    const text = expressionFor(constant, site);
    return text ? [{ start, end, text }] : [];
  });
  return edit(code, edits);
}

function expressionFor(
  { value, within }: Pick<Constant, 'within'> & { value: string },
  site: Site,
): string | undefined {
  const isPath = within?.call === 'navigate' && within.isWhole && within.argument === 0 && value.startsWith('/');
  const text = isPath ? site.base + site.pathOf(value).replace(/%7B%7B(.*?)%7D%7D/g, '{{$1}}') : value;
  const parts: string[] = [];
  let position = 0;
  for (const { 0: all, 1: name = '', index } of text.matchAll(/\{\{([\p{L}_][\p{L}\d_:+-]*)\}\}/gu)) {
    if (index > position) parts.push(stringLiteral(text.slice(position, index)));
    const lookUp = name.startsWith('secret:')
      ? `getSecret(${stringLiteral(name.slice(7))})`
      : `qaValue(${stringLiteral(name)})`;
    parts.push(isInSelectorQuotes(text, index) ? `qaQuoted(${lookUp})` : lookUp);
    position = index + all.length;
  }
  if (parts.length === 0) return text === value ? undefined : stringLiteral(text);
  if (position < text.length) parts.push(stringLiteral(text.slice(position)));
  return parts.length > 1 ? `(${parts.join(' + ')})` : parts[0];
}
