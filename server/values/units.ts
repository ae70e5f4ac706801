// The signs of currencies and the names of units, as `Intl` writes them.
import { anyOf, letter, perLocale, plain } from './locale.ts';

export const percent = '%';
/** One for each plural form that a language may have. */
const samples = [0, 1, 2, 3, 5, 11, 21, 100, 1.5];

function partOf(format: Intl.NumberFormat, value: number, wanted: string): string {
  return plain(format.formatToParts(value).find(({ type }) => type === wanted)?.value ?? '');
}

const writtenIn = perLocale((locale) =>
  Intl.supportedValuesOf('currency').flatMap((currency) =>
    (['symbol', 'narrowSymbol', 'name'] as const).map((currencyDisplay) => {
      const format = new Intl.NumberFormat(locale, { style: 'currency', currency, currencyDisplay });
      return { currency, sign: partOf(format, 2, 'currency') };
    }),
  ),
);

export const signsOf = perLocale((locale) => {
  const currencies = new Map<string, Set<string>>();
  for (const { currency, sign } of [...writtenIn(locale), ...writtenIn('en')]) {
    // A lone letter is more often a size or a unit.
    if (/^[a-z]?$|\s/i.test(sign)) continue;
    for (const key of [sign, currency]) currencies.set(key, (currencies.get(key) ?? new Set()).add(currency));
  }
  const sign = String.raw`(?:${anyOf(currencies.keys())}|[A-Z]{0,2}\p{Sc}|%)`;
  const [first] = new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' }).formatToParts(1);
  return {
    /** A sign at the end of a text, and a minus on either side of it. */
    before: new RegExp(String.raw`(?:(?<!${letter})|(?!${letter}))(?<sign>${sign})(?<gap>\s?)(?<minus>[-−–]?)$`, 'u'),
    after: new RegExp(String.raw`^(?<gap>\s?)(?<sign>${sign})(?:(?!${letter})|(?<!${letter}))`, 'u'),
    comesFirst: first?.type === 'currency',
    /** What a sign may stand for: `$` is one of many dollars. */
    meaningsOf: (shown: string): string[] => [...(currencies.get(shown) ?? currencies.get(shown.slice(-1)) ?? [shown])],
  };
});

/** Gives each name, without a closing dot, with its unit. The locale's own come last, and so win in a map. */
export function unitNames<Unit extends string>(units: Unit[], locale: string): [name: string, unit: Unit][] {
  const namesOf = (unit: Unit, language: string): string[] =>
    (['long', 'short', 'narrow'] as const).flatMap((unitDisplay) => {
      const format = new Intl.NumberFormat(language, { style: 'unit', unit, unitDisplay });
      return samples.map((value) => partOf(format, value, 'unit').replace(/\.$/, '')).filter(Boolean);
    });
  // Only British English has "hrs" and "mins".
  return ['en-GB', 'en', locale].flatMap((language) =>
    units.flatMap((unit) => namesOf(unit, language).map((name): [string, Unit] => [name, unit])),
  );
}

const unitsOf = perLocale((locale) => new Map(unitNames(Intl.supportedValuesOf('unit'), locale)));

export function isUnit(word: string, locale: string): boolean {
  return unitsOf(locale).has(word);
}
