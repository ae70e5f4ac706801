// What checks ask about an element, beyond its text and value.
import { boxGap, type ElementSummary, type ShownText } from '../contract.ts';
import { refOf } from '../dom/handles.ts';
import { collapse, visibleTextOf, visibleTextsOf } from '../dom/text.ts';
import { closest, selectAll } from '../dom/tree.ts';
import { isVisible, styleOf } from '../dom/visibility.ts';
import { fieldOf, fieldValueOf } from './fields.ts';
import { nameOf } from './names.ts';
import { checkedStateOf, roleOf } from './roles.ts';

/** Also after "Show password" has changed the field's type. */
const passwordField = '[type=password], [autocomplete$=password], [name*=password i], [id*=password i]';
const valueHolders = 'input, textarea, progress, meter, [aria-valuenow]';
const machineValues = '[type=number], [type=range], progress, meter, [aria-valuenow]:not(input)';

export function holdsPassword(field: Element): boolean {
  const isDotted = /disc|circle|square/.test(styleOf(field).getPropertyValue('-webkit-text-security'));
  return isDotted || field.matches(passwordField);
}

function shownValueOf(field: Element): string | undefined {
  if (!field.matches(valueHolders) || checkedStateOf(field) !== undefined || holdsPassword(field)) return undefined;
  return fieldValueOf(field);
}

export function shownTextOf(element: Element): ShownText {
  const [, text] = visibleTextsOf(element, boxGap);
  const field = fieldOf(element);
  // A label or a wrapper stands for its field, unless it shows figures of its own.
  const value = /\p{Nd}/u.test(text) ? undefined : shownValueOf(field);
  const times = [closest(element, 'time[datetime]') ?? [], selectAll(element, 'time[datetime]')].flat();
  return {
    text: value ?? text,
    isMachineValue: value !== undefined && field.matches(machineValues),
    lang: closest(element, '[lang]')?.getAttribute('lang') ?? undefined,
    times: times
      .filter(isVisible)
      .map((time) => ({ datetime: time.getAttribute('datetime') ?? '', text: visibleTextOf(time) })),
  };
}

/** As it is written, and for an address also as it resolves. Empty without the attribute. */
export function attributeFormsOf(element: Element, name: string): string[] {
  const isAddress = /^(href|src)$/i.test(name);
  // The words of a link stand for the link.
  const holder = /^href$/i.test(name) ? closest(element, '[href]') : element;
  const value = holder?.getAttribute(name) ?? null;
  if (value === null) return [];
  return isAddress && URL.canParse(value, document.baseURI) ? [value, new URL(value, document.baseURI).href] : [value];
}

export function summariesOf(elements: Element[]): ElementSummary[] {
  const pageText = elements.length > 0 ? visibleTextOf(document.documentElement) : '';
  return elements.map((element) => {
    const text = visibleTextOf(element);
    return {
      ref: refOf(element),
      role: roleOf(element),
      name: nameOf(element),
      text: text || collapse(shownValueOf(element) ?? ''),
      isRoot: element.matches('html, body') || roleOf(element) === 'main' || (text !== '' && text === pageText),
    };
  });
}
