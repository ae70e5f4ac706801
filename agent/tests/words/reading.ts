// What a step asks, as data. A model labels spans of the step's words, and code sees to it that none is lost.
import { z } from 'zod';
import { placeholdersIn } from '../../base/placeholders.ts';
import { digitsOf, fold, lettersOf, wordsOf } from '../../base/text.ts';
import type { TestStep } from '../test.ts';
import { literalCheck } from './literal.ts';
import { wordingOf } from './wording.ts';

const claimKinds = ['change', 'unchanged', 'absence', 'appearance'] as const;

const listedValue = z.object({
  words: z.string(),
  type: z.enum(['text', 'label', 'number', 'date', 'duration']),
  value: z.string().optional(),
  absent: z.boolean().optional(),
});

const span = z.object({
  words: z.string(),
  kind: z.enum(['action', ...claimKinds]),
  optional: z.boolean().optional(),
  goesTo: z.string().optional(),
  values: z.array(listedValue).optional(),
});

export const labelledStep = z.object({
  parts: z.array(span),
  dependsOnEarlier: z.boolean().optional(),
  expectsError: z.boolean().optional(),
  unclear: z.string().optional(),
});

type Span = z.infer<typeof span>;

/** A value of the test. `value` is a plain number, an ISO date or a number of seconds. A label only says where to look. */
export type Value = z.infer<typeof listedValue>;

export interface Claim {
  text: string;
  kind: (typeof claimKinds)[number];
  /** `absent` is undefined where the reader did not say. */
  values: Value[];
}

/** An action and what must hold after it. Most steps are one phase. */
export interface Phase {
  action?: string;
  /** It is to be done only under a condition. */
  optional: boolean;
  /** The words that name the page or record where the action ends. */
  goesTo?: string;
  claims: Claim[];
}

export interface Reading extends Omit<z.infer<typeof labelledStep>, 'parts'> {
  phases: Phase[];
  /** Those of its actions too, which a later claim may refer to. */
  values: Value[];
}

/** The most words that may stand between two spans, such as "and then". They join the span that follows. */
const linkingWords = 2;

/** The reading of a step, or why these labels cannot be one. */
export function readingFrom({ parts, ...flags }: z.infer<typeof labelledStep>, step: TestStep): Reading | string {
  const { action = '', expected = '' } = step;
  const spans = placed(parts, action, expected);
  if (typeof spans === 'string') return spans;
  const phases: Phase[] = [];
  const values: Value[] = [];
  for (const { words, kind, optional = false, goesTo = '', values: listed = [] } of spans) {
    const own = listed.filter((value) => lettersOf(words).includes(lettersOf(value.words)));
    const malformed = own.find((value) => !isWellFormed(value));
    if (malformed) return `"${malformed.words}" lacks a value in the form for its type.`;
    values.push(...own);
    const isAction = kind === 'action' && !literalCheck(words);
    let phase = phases.at(-1);
    if (!phase || (isAction && phase.claims.length > 0)) {
      phase = { optional, claims: [] };
      phases.push(phase);
    }
    if (isAction) {
      phase.action = phase.action === undefined ? words : `${phase.action} ${words}`;
      phase.optional &&= optional;
      phase.goesTo = lettersOf(goesTo) !== '' && lettersOf(words).includes(lettersOf(goesTo)) ? goesTo : undefined;
    } else phase.claims.push(claimOf(words, kind === 'action' ? 'change' : kind, own));
  }
  return { ...flags, phases, values };
}

/** A claim with the values that the reader listed, and any that it overlooked. */
export function claimOf(text: string, kind: Claim['kind'], listed: Value[] = []): Claim {
  const isListed = (words: string): boolean => listed.some((value) => fold(value.words).includes(fold(words)));
  const overlooked = wordingOf(text).slots.flatMap(({ text: words, kind: form }): Value[] => {
    const names = form === 'bare' ? placeholdersIn(words).map((name) => `{{${name}}}`) : [];
    return (names.length > 0 ? names : [words]).flatMap((one) => (one === '' || isListed(one) ? [] : typedByForm(one)));
  });
  const known = listed.map((value) => ({ ...value, absent: value.absent ?? kind === 'absence' }));
  return { text, kind, values: [...known, ...overlooked] };
}

/** The type of words that say it by their form alone. */
export function typedByForm(words: string): Value {
  if (/^(\d{4}-\d\d-\d\d|\{\{today[+\d-]*\}\})$/.test(words)) return { words, type: 'date', value: words };
  const amount = /^\p{Sc}?(-?(?:0|[1-9]\d*)(?:\.\d\d?)?)%?$/u.exec(words)?.[1];
  return amount ? { words, type: 'number', value: amount } : { words, type: 'text' };
}

function isWellFormed({ type, value = '' }: Value): boolean {
  if (type === 'date') return typedByForm(value).type === 'date';
  return type === 'text' || type === 'label' || (value !== '' && Number.isFinite(Number(value)));
}

/** The spans with the step's own text for their words, or what is wrong with them. */
function placed(parts: Span[], action: string, expected: string): Span[] | string {
  const text = `${action} ${expected}`;
  // Spans are found by their letters and digits, since models are careless with quotes and spaces.
  let offset = 0;
  const characters = [...text].flatMap((character) => {
    offset += character.length;
    return lettersOf(character)
      .split('')
      .map((letter) => ({ letter, start: offset - character.length, end: offset }));
  });
  const letters = characters.map(({ letter }) => letter).join('');
  const found: (Span & { from: number; to: number })[] = [];
  for (const part of parts) {
    const wanted = [...part.words].map(lettersOf).join('');
    if (wanted === '') continue;
    const later = letters.indexOf(wanted, found.at(-1)?.to);
    const from = later >= 0 ? later : letters.indexOf(wanted);
    if (from < 0) return `"${part.words}" is not copied exactly from the step.`;
    if (part.kind === 'action' && (characters[from]?.start ?? 0) > action.length)
      return `"${part.words}" is expected, and so is no action.`;
    found.push({ ...part, from, to: from + wanted.length });
  }
  const inOrder = found.toSorted((a, b) => a.from - b.from);
  const wordsBetween = (from: number, to: number): string =>
    from < to ? text.slice(characters[from]?.start, characters[to - 1]?.end) : '';
  let covered = 0;
  for (const next of [...inOrder, undefined]) {
    const gap = wordsBetween(covered, next?.from ?? letters.length);
    if (wordsOf(gap).length > (next ? linkingWords : 0) || digitsOf(gap).length > 0) return `No part has "${gap}".`;
    if (next) next.from = Math.min(next.from, covered);
    covered = Math.max(covered, next?.to ?? 0);
  }
  const firstExpected = characters.findIndex(({ start }) => start > action.length);
  if (firstExpected >= 0 && found.some(({ kind, to }) => kind === 'action' && to > firstExpected))
    return `"${expected}" is expected, and so is no action.`;
  return found.map(({ from, to, ...part }) => {
    // Quotes, signs and braces around the first and last word belong to the span.
    const lead = /["“„«「『'‘({/#+\p{Sc}-]*$/u.exec(
      text.slice(characters[from - 1]?.end ?? 0, characters[from]?.start),
    );
    const rest = text.slice(characters[to - 1]?.end, characters[to]?.start);
    const trail = characters[to] ? rest.slice(0, rest.includes(' ') ? rest.lastIndexOf(' ') : undefined) : rest;
    const words =
      (from === 0 ? text.slice(0, characters[0]?.start) : (lead?.[0] ?? '')) + wordsBetween(from, to) + trail;
    return { ...part, words: words.replace(/[\s.,;:、。]+$/, '').trim() };
  });
}
