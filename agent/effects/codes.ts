// A place that held words does not show the key of a translation, or an id, instead. Users name things like that too, so
// a code counts only between the same texts as the words were.
import { clip, lettersOf, withoutDigits } from '../base/text.ts';
import { recordOf } from '../driver/snapshot.ts';
import { digestOf, digestsIn, digestsOf, type EffectKind, type Facts, shapeOf } from './effects.ts';
import { leavesOf } from './lines.ts';

const maxPlaces = 60;
const id = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Such as `cart.empty_title`. Without the underscore or the capital it may be a host, and with a short end a file. */
const translationKey = /^(?=.*(?:_|[a-z][A-Z]))[a-z]\w*(?:\.\w+)*\.[a-z]\w{4,}$/;

const isCode = (text: string): boolean => id.test(text) || translationKey.test(text);

function placesOn(facts: Facts): { text: string; digest: string }[] {
  const leaves = leavesOf(facts.after).filter(({ name }) => name !== '');
  const shapes = leaves.map(({ name }) => shapeOf(name, facts));
  return leaves.flatMap((leaf, index) => {
    if (recordOf(leaf) || leaf.role === 'option' || leaf.role === 'code') return [];
    const around = [shapes[index - 2], shapes[index - 1], leaf.role, shapes[index + 1], shapes[index + 2]];
    return { text: leaf.name, digest: digestOf(around.join('\n')) };
  });
}

export const codes: EffectKind = {
  record(facts) {
    if (facts.acts.length === 0 && !facts.isFirst) return {};
    // What was there before the step is a matter for the step that brought it.
    const had = new Set(facts.isFirst ? [] : leavesOf(facts.before).map(({ name }) => name));
    const isWords = (text: string): boolean => withoutDigits(text) === text && lettersOf(text) !== '';
    const places = placesOn(facts);
    const worded = places.some(({ text }) => isCode(text))
      ? []
      : places.filter(({ text }) => isWords(text) && !had.has(text));
    return {
      worded: digestsOf(
        worded.map(({ digest }) => digest),
        maxPlaces,
      ),
    };
  },

  compare({ worded }, facts) {
    const known = digestsIn(worded);
    const places = worded ? placesOn(facts) : [];
    // In a list with no roles, each record has a place like that of the others.
    const hasNoWords = (digest: string): boolean =>
      places.every((place) => place.digest !== digest || isCode(place.text));
    const code = places.find(
      ({ text, digest }) =>
        isCode(text) && known.includes(digest) && hasNoWords(digest) && !facts.testWords.includes(text),
    );
    if (!code) return [];
    const now = `"${clip(code.text, 80)}"`;
    return [{ sentence: `The page shows a code in place of words: ${now}`, was: 'Words', now }];
  },
};
