// What code can tell from English words. These rules only ever limit what a model's answer may do.

import { fold } from '../../base/text.ts';
import { outsideQuotes } from './wording.ts';

const fillers = new Set(
  `a an the this that these those it its is are be been was has have to of in on at into for from with by and or then as
  now there their my your our i we you user page should must will can please verify check ensure validate assert expect
  expected confirm make sure see shown show shows displayed visible appears appear`.split(/\s+/),
);

const numberWords = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** The words that carry meaning, cut short so that "orders" and "ordered" are one. */
export function stemsOf(text: string): Set<string> {
  const words = fold(text.replace(/\{\{.*?\}\}/g, ' ')).match(/\p{L}{2,}/gu) ?? [];
  const stem = (word: string): string =>
    word
      .replace(/(?<=...)(ing|ed|es|e|s)$/, '')
      .replace(/(.)\1$/, '$1')
      .slice(0, 6);
  return new Set(words.filter((word) => !fillers.has(word)).map(stem));
}

/** Every number in a text, by value: `$1,200.50` and `1200.5` are the same. */
export function numbersOf(text: string): number[] {
  const digits = text.replace(/\{\{.*?\}\}/g, ' ').match(/\d+(?:,\d{3}(?!\d))*(?:[.,]\d+)?/g) ?? [];
  return digits.map((number) => Number(number.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.')));
}

export function spelledNumbersOf(text: string): number[] {
  const words = fold(text).match(/\p{L}+|\d+/gu) ?? [];
  return words.flatMap((word, index) => {
    if (word === 'half' && words[index - 1] !== 'a') return [0.5];
    const whole = /\d/.test(word) ? Number(word) : numberWords.indexOf(word);
    if (whole >= 0 && words.slice(index + 1, index + 4).join(' ') === 'and a half') return [whole + 0.5];
    return numberWords.includes(word) ? [whole] : [];
  });
}

const says = (pattern: RegExp) => (text: string) => pattern.test(outsideQuotes(text).replaceAll('’', "'"));

export const isNegated = says(/\b(not|no|never|none|nothing|without|cannot|neither)\b|n't\b/i);

export const speaksOfAbsence = says(
  /\b(not|no|never|none|nothing|without|cannot|neither|only|gone|empty|hid|absent|missing|instead)\b|n't\b|\b(disappear|remov|delet|clos|hidden|hides|clear|dismiss|vanish|exclud|filter|replac|collaps|empti)/i,
);

export const allowsNoChange = says(
  /\b(still|again|same|not|no|nothing|never|cannot|kept|keeps?)\b|n't\b|\b(remain|stay|unchang|persist|surviv|reload|refresh|retain|preserv)/i,
);

/** An action that changes nothing, and only says where the result is to be seen. */
export const onlyGoesSomewhere = says(
  /^(?!.*\b(and|then|next|previous|other|another)\b)\W*(back (on|in|at|to)|(go|get|head) (back|to)|return to|navigate to|visit|open|look at|view)\b/i,
);

export const isConditional = says(
  /\b(if|unless|in case|optionally|(when|where|as) (required|needed|necessary|asked|prompted|offered))\b/i,
);

export const picksByRule = says(
  /\b(first|second|third|last|cheapest|newest|latest|oldest|topmost|most expensive)\b(?![ -](name|time|line|and last|,)|[,.]|$)(?= )/i,
);

export const speaksOfLooks = says(
  /\b(colou?r|red|green|blue|yellow|orange|gr[ae]y|black|white|dark|look|visual|image|picture|photo|logo|icon|chart|graph|map|align|overlap|layout|cent[er]|bold|font|highlight|blur|crop|cut off|style|theme)/i,
);

const expectationCue =
  /\b(?:verify|validate|assert|expect|ensure|make sure|(?:check|confirm|see|observe)(?= (?:that|whether)\b))\b|(?:^|(?<=[.;,:] |\band ))(?=(?:(?![.;,:] |\band ).)*\b(?:should|must)\b)/i;

/** The end of a step from where it plainly begins to state a result. */
export function plainExpectation(text: string): string | undefined {
  const words = outsideQuotes(text);
  const cue = expectationCue.exec(words);
  // In "Click the Verify button", the word is a name.
  if (!cue || /\b(the|click|press|on|to)\s+$/i.test(words.slice(0, cue.index).replace(/\bto\s+$/, '')))
    return undefined;
  const end = words.slice(cue.index).search(/[,;.]? (?:and )?then (?!(?:verify|check|the|it)\b)/i);
  return text.slice(cue.index, end < 0 ? undefined : cue.index + end);
}

const opposites = [
  'add create insert put increase raise more|remove delete drop decrease lower reduce fewer less',
  'open show expand|close hide collapse dismiss',
  'enable enabled tick|disable disabled untick uncheck deselect',
  'accept approve save submit|reject decline cancel discard',
  'first|second|third|last',
  'next forward|previous back',
  'ascending cheapest lowest oldest|descending expensive highest newest',
  'login signin|logout signout|signup register',
  'valid correct right success succeeds|invalid incorrect wrong error fails',
  'before above|after below',
  'up|down',
  'edit rename|delete remove|copy duplicate',
  numberWords.join('|'),
].map((sides) => sides.split('|').map((side) => side.split(' ')));

/** Whether two steps use verbs or qualifiers that cannot mean the same. */
export function contradict(one: string, other: string): boolean {
  const wordsOf = (text: string): string[] =>
    fold(outsideQuotes(text))
      .replace(/\b(log|sign)[ -](in|out|up)\b/g, '$1$2')
      .match(/\p{L}+/gu) ?? [];
  const [ours, theirs] = [wordsOf(one), wordsOf(other)];
  return opposites.some((sides) => {
    const taken = (words: string[]): string =>
      sides.flatMap((side, index) => (side.some((word) => words.includes(word)) ? [index] : [])).join();
    return taken(ours) !== '' && taken(theirs) !== '' && taken(ours) !== taken(theirs);
  });
}
