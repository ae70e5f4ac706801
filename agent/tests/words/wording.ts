import type { TestStep } from '../test.ts';

/** A value that a step gives. */
export interface Slot {
  /** Without its quotes. It may hold placeholders for generated and captured values and secrets. */
  text: string;
  /** `bare` is a placeholder, an email address or a path that stands without quotes. */
  kind: 'quoted' | 'bare' | 'number';
}

/** A step with its values taken out. Steps that differ only in values, case and spacing have the same pattern. */
export interface Wording {
  /** `{{1}}` stands for the first slot. Equal values share a slot. */
  pattern: string;
  slots: Slot[];
}

/** `Remember the total as {{total}}`, which may go on: `and the tax as {{tax}}`. */
const capture =
  /(?<=\b(?:remember|capture|note|store|save|record|keep|read)\b(?:[^{]*\b(?:as|in|into)|.*\bas +["“]?\{\{[^{]*\bas) +["“]?)\{\{\s*([\p{L}_][\p{L}\d_-]*)\s*\}\}/giu;

/** The form of a capture that needs no English: `{{order}} = the number on the confirmation`. */
const assignment = /^\{\{\s*([\p{L}_][\p{L}\d_-]*)\s*\}\}\s*=/gu;

// Memory is keyed by what these find, so a change to them would lose remembered steps.
const valueForms = {
  straight: String.raw`"(?<straight>(?:[^"\\]|\\.)*)"`,
  // A « that follows a word closes a »quotation«.
  curly: String.raw`(?:[“„"]|(?<![^\s(\['’:/-])«)(?<curly>[^“”„«»"]*)[”“»"]`,
  single: String.raw`(?<![\p{L}\d])['‘](?<single>\S(?:.*?\S)??)['’](?![\p{L}\d])`,
  bare: String.raw`(?<bare>(?:[^\s"“({]*\{\{[^{}]+\}\})+(?:[^\s"”]*[\p{L}\d/])?|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?<!\S)(?:https?:\/)?\/(?:\S*[^\s.,;)])?(?=[.,;)]?(?:\s|$)))`,
  number: String.raw`(?<![\p{L}\d])(?<number>(?:(?<!\S)-)?\p{Sc}?\d+(?:[.,:/-]\d+)*%?)(?![\p{L}\d]|[.,]\d| ?(?:ms|sec|seconds?)\b)`,
};
const value = new RegExp(Object.values(valueForms).join('|'), 'gu');

/** The marks of German, Nordic and East Asian typography. What they quote is not a parameter of memory. */
const otherQuotation =
  /(?<![^\s(])(?:»([^«»]+)[«»]|”([^“”]+)”|‚([^‘’]+)[‘’]|[›‹]([^›‹]+)[›‹])|「([^「」]+)」|『([^『』]+)』/gu;

/** All that a text has in quotes, of any language's kind. */
export function quotationsIn(text: string, options?: WordingOptions): string[] {
  const values = wordingOf(text, options).slots.flatMap((slot) => (slot.kind === 'quoted' ? slot.text : []));
  const others = [...text.replace(value, (all) => (/^["“„«]/.test(all) ? ' ' : all)).matchAll(otherQuotation)];
  return [...values, ...others.map((match) => match.slice(1).join(''))];
}

/** The names that a step captures, as in `Remember the order number as {{order}}`, unless they have a value already. */
export function capturesOf(text: string, isGiven: (name: string) => boolean): string[] {
  return [...text.matchAll(capture), ...text.matchAll(assignment)].flatMap(([, name = '']) =>
    isGiven(name) ? [] : [name],
  );
}

export interface WordingOptions {
  /** Writes out the test's variables. */
  expand?(text: string): string;
  captures?: string[];
}

export function wordingOf(
  step: TestStep | string,
  { expand = (text) => text, captures = [] }: WordingOptions = {},
): Wording {
  const slots: Slot[] = [];
  const patternOf = (text: string): string =>
    text
      .replace(value, (all, ...rest) => {
        const { straight, curly, single, bare, number } = rest.at(-1) as Record<string, string | undefined>;
        const given = straight?.replace(/\\(["\\])/g, '$1') ?? curly ?? single ?? bare ?? number ?? all;
        const captured = captures.find((name) => given.replaceAll(' ', '') === `{{${name}}}`);
        if (captured) return `<${captured.replace(/\p{Lu}/gu, '^$&')}>`;
        const slot: Slot = { text: expand(given), kind: number ? 'number' : bare ? 'bare' : 'quoted' };
        const index = slots.findIndex(({ text: other }) => other === slot.text);
        return `{{${index < 0 ? slots.push(slot) : index + 1}}}`;
      })
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/\s+/g, ' ')
      .replace(/^ |[ .;!]+$/g, '');
  const { action = '', expected } = typeof step === 'string' ? { action: step, expected: undefined } : step;
  const pattern = expected === undefined ? patternOf(action) : `${patternOf(action)} → ${patternOf(expected)}`.trim();
  return { pattern, slots };
}
