import { stemsOf } from '../../tests/words/language.ts';

/** Words that any step may have, and so tell nothing of what it is about. */
const commonplace = stemsOf('click type press select open visit button link field if when not no app step test');

export function topicOf(text: string): Set<string> {
  return new Set([...stemsOf(text)].filter((stem) => !commonplace.has(stem)));
}

/** The items that share at least `least` words with the topic, best first. A rare word counts for more. */
export function ranked<Item>(items: Item[], textOf: (item: Item) => string, topic: string, least = 1): Item[] {
  const wanted = [...topicOf(topic)];
  const matches = items.map((item) => {
    const stems = stemsOf(textOf(item));
    return { item, shared: wanted.filter((stem) => stems.has(stem)) };
  });
  const weights = new Map(
    wanted.map((stem) => [
      stem,
      Math.log(1 + items.length / matches.filter(({ shared }) => shared.includes(stem)).length),
    ]),
  );
  return matches
    .filter(({ shared }) => shared.length >= Math.max(1, Math.min(least, wanted.length)))
    .map(({ item, shared }) => ({ item, score: shared.reduce((sum, stem) => sum + (weights.get(stem) ?? 0), 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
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

export function saysTheSame(one: string, other: string): boolean {
  const [ours, theirs] = [stemsOf(one), stemsOf(other)];
  const shared = [...ours].filter((stem) => theirs.has(stem)).length;
  return shared >= 0.75 * new Set([...ours, ...theirs]).size;
}
