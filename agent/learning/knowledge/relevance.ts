// Finds the texts that are about a topic, in any language. Words match by how they begin, which forgives their endings,
// and a rare word counts for more, so no list of common words is needed.

import { unique, wordsOf } from '../../base/text.ts';

const prefixLengths = [6, 5, 4, 3];
/** A close match shares at least this many letters with the topic, which is about two words. */
const lettersOfCloseMatch = 10;

/** Gives the items that share a word with the topic, best first. With `closeOnly`, a common word or two is too little. */
export type Search<Item> = (topic: string, options?: { closeOnly: boolean }) => Item[];

export function createSearch<Item>(items: Item[], textOf: (item: Item) => string): Search<Item> {
  const indexed = items.map((item) => ({ item, prefixes: new Set(wordsOf(textOf(item)).flatMap(prefixesOf)) }));
  const counts = new Map<string, number>();
  for (const { prefixes } of indexed) for (const prefix of prefixes) counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
  const weightOf = (prefix: string): number => prefix.length * Math.log((items.length + 1) / (counts.get(prefix) ?? 1));
  const isRare = (prefix: string): boolean => (counts.get(prefix) ?? 0) <= Math.max(2, items.length / 2);

  return (topic, options) => {
    const wanted = unique(wordsOf(topic)).map(prefixesOf);
    const letters = wanted.map(([longest]) => longest).join('').length;
    const lettersNeeded = options?.closeOnly ? Math.min(letters / 3, lettersOfCloseMatch) : 0;
    return indexed
      .flatMap(({ item, prefixes }) => {
        const shared = wanted.flatMap((word) => word.find((prefix) => prefixes.has(prefix)) ?? []);
        const score = shared.reduce((sum, prefix) => sum + weightOf(prefix), 0);
        return score > 0 && shared.filter(isRare).join('').length >= lettersNeeded ? { item, score } : [];
      })
      .sort((a, b) => b.score - a.score)
      .map(({ item }) => item);
  };
}

/** Longest first. */
function prefixesOf(word: string): string[] {
  return unique(prefixLengths.map((length) => word.slice(0, length)));
}

/** The first texts that fit together. One that is too long does not keep out those after it. */
export function fitting(texts: string[], maxChars: number): string[] {
  let room = maxChars;
  return texts.filter((text) => {
    if (text.length > room) return false;
    room -= text.length;
    return true;
  });
}
