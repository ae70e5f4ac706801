// The places of a page that hold a value, each with a key that finds it again when the value is another.
import { clip, lettersOf, withoutDigits } from '../base/text.ts';
import { descendants, fieldRoles, liesIn, type PageNode, recordOf } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import { countsOf, fleetingRoles, isIgnored, oncePerView } from './lines.ts';

export interface Slot {
  key: string;
  /** What a person would call it. */
  caption: string;
  value: string;
  /** The numbers in its value, unless that is a date or a time. */
  figures: number[];
  /** It follows a caption of its own, as in "Status: New". */
  isCaptioned: boolean;
  /** The row, list item or card that it is in. */
  record?: PageNode;
}

const figure = /([-−]\p{Sc}?)?(\d(?:[\d.,'\u00a0\u202f]*\d)?)/gu;
const dateOrTime = /\d:\d\d|\d([/.-])\d\d?\1\d/;

/** In any locale: a separator before the last one or two digits is the decimal one. */
export function figuresIn(text: string): number[] {
  return [...text.matchAll(figure)].map(([, sign, digits = '']) => {
    const decimals = /[.,](\d\d?)$/.exec(digits)?.[1]?.length ?? 0;
    return ((sign ? -1 : 1) * Number(digits.replace(/\D/g, ''))) / 10 ** decimals;
  });
}

function isWorded(text: string): boolean {
  return lettersOf(withoutDigits(text)).length > 1;
}

export function isCaption({ role, name }: PageNode): boolean {
  return role === 'term' || (role === 'text' && isWorded(name) && name.normalize('NFKC').endsWith(':'));
}

/** In the order of the page. */
export const allSlotsOf = oncePerView((view: View): Slot[] => {
  const leaves = descendants(view.page).filter(
    (node) => node.name + node.value !== '' && node.children.length === 0 && !liesIn(node, fleetingRoles),
  );
  const slots: Slot[] = [];
  // A bare figure is known by the words before it: the first of its record, or else the nearest.
  let anchor = { words: '', distance: 0, record: undefined as PageNode | undefined };
  for (const [index, node] of leaves.entries()) {
    const [previous, record] = [leaves[index - 1], recordOf(node)];
    const value = fieldRoles.has(node.role) ? node.value : node.name;
    const add = (key: string, caption: string, own: string, isCaptioned = false): void => {
      const figures = dateOrTime.test(own) ? [] : figuresIn(own);
      if (!isIgnored(own || caption, view)) slots.push({ key, caption, value: own, figures, isCaptioned, record });
    };
    if (record !== anchor.record) anchor = { words: '', distance: 0, record };
    anchor.distance++;
    if (previous && isCaption(previous) && !fieldRoles.has(node.role))
      add(`${anchor.words}\n${previous.name}`, previous.name, isCaption(node) ? '' : value, true);
    else if (fieldRoles.has(node.role)) add(`${record ? anchor.words : ''}\n${node.name}`, node.name, value);
    else if (record && anchor.words) add(`${anchor.words}\n${anchor.distance}`, anchor.words, value);
    else if (isWorded(value) && withoutDigits(value) !== value) add(value.replace(figure, '#'), '', value);
    else if (!isWorded(value) && anchor.words) add(`${anchor.words}\n${anchor.distance}`, anchor.words, value);
    const isValue = previous && isCaption(previous) && !isCaption(node);
    if (isWorded(node.name) && !isValue && !(record && anchor.words))
      anchor = { words: record ? node.name : withoutDigits(node.name), distance: 0, record };
  }
  return slots;
});

/** By key. A place that has a look-alike is left out. */
export const slotsOf = oncePerView((view: View): Map<string, Slot> => {
  const slots = allSlotsOf(view);
  const counts = countsOf(slots.map(({ key }) => key));
  return new Map(slots.flatMap((slot) => (counts.get(slot.key) === 1 ? [[slot.key, slot]] : [])));
});

/** One figure with two decimals, as money has. */
export function isAmount({ value, figures }: Slot): boolean {
  return figures.length === 1 && /\d[.,]\d\d(?!\d)/.test(value);
}

/** A total of today, or of this month, is another on a later day, though its records are the same. */
export function namesPeriod(text: string): boolean {
  return /\b(?:(?:to|yester)?day|week|month|quarter|year)s?(?:ly)?\b|\bdaily\b|\b[MQY]TD\b/i.test(text);
}

/** Whether a value changed as a clock does, or a counter that other users move. */
export function isTick(was: string, now: string): boolean {
  const [earlier, later] = [figuresIn(was), figuresIn(now)];
  if (earlier.length !== later.length) return earlier.length + later.length === 1 && isWorded(was) && isWorded(now);
  const gaps = earlier.map((one, index) => Math.abs(one - (later[index] ?? 0))).filter((gap) => gap > 0);
  return gaps.length === 1 && gaps[0] === 1;
}

export function describeSlot({ caption, value }: Slot): string {
  return clip(`${caption} ${value}`.trim(), 80);
}
