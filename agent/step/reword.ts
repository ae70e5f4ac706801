import { z } from 'zod';
import { fillText } from '../code/placeholders.ts';
import { textOf } from '../driver/snapshot.ts';
import { digest, type StepEntry } from '../learning/memory/entry.ts';
import { sections } from '../model/prompts.ts';
import { contradict, isConditional, isNegated, plainExpectation, stemsOf } from '../tests/words/language.ts';
import { type Slot, wordingOf } from '../tests/words/wording.ts';
import { isOnThisPage, type Recalled, serves, wasLearnedHere } from './recall.ts';
import type { Step } from './step.ts';

const nominees = 3;
const leastLikeness = 0.5;

const schema = z.object({ steps: z.array(z.object({ number: z.number(), reason: z.string(), same: z.boolean() })) });

const synonyms = [
  'click press tap hit push',
  'add put place create make new',
  'type enter fill write input',
  'select choose pick',
  'open go visit navigate view',
  'remove delete drop discard',
  'cart basket bag',
  'search find look',
  'change edit update set',
  'save submit send',
  'log sign',
  'item product',
].map((words) => [...stemsOf(words)]);

function meaningsOf(text: string): Set<string> {
  return new Set([...stemsOf(text)].map((stem) => synonyms.find((group) => group.includes(stem))?.[0] ?? stem));
}

/** A remembered step that the model confirms to mean the same as this one. Likeness only nominates it. */
export async function findRewording(step: Step): Promise<Recalled | undefined> {
  const candidates = step.isObjective || !step.stage.modelClient.isAvailable ? [] : nominate(step);
  const [best] = candidates;
  if (!best) return undefined;

  const wordsOf = (pattern: string, slots: Slot[]): string =>
    fillText(
      pattern,
      slots.map((slot) => ({ ...slot, text: slot.kind === 'quoted' ? `"${slot.text}"` : slot.text })),
    );
  const bestWords = wordsOf(best.entry.pattern, best.slots);
  // A model that agrees to these would agree to anything.
  const decoys = [`do not do this: ${bestWords}`, `${bestWords}, and check that a copy was sent to the administrator`];
  const options = [
    ...candidates.map((recalled) => ({ recalled, words: wordsOf(recalled.entry.pattern, recalled.slots) })),
    ...decoys.map((words) => ({ recalled: undefined, words })),
  ];
  options.sort((a, b) => digest(a.words).localeCompare(digest(b.words)));
  const prompt = sections({
    'The new step (what follows → is expected)': wordsOf(step.wording.pattern, step.wording.slots),
    'Steps done before': options.map(({ words }, index) => `${index + 1}. ${words}`).join('\n'),
  });
  const { steps } = await step.stage.modelClient.ask({ role: 'matcher', prompt, schema });
  const answered = options.map(({ recalled }, index) => ({
    recalled,
    ...steps.find(({ number }) => number === index + 1),
  }));
  if (answered.some(({ recalled, same }) => !recalled && same !== false)) return undefined;
  const confirmed = candidates
    .map((candidate) => answered.find(({ recalled, same }) => recalled === candidate && same))
    .find(Boolean);
  if (confirmed) step.note('matcher', `It means the same as: ${confirmed.recalled?.entry.step}. ${confirmed.reason}`);
  return confirmed?.recalled;
}

function nominate(step: Step): Recalled[] {
  const ours = meaningsOf(step.wording.pattern);
  const likeness = (entry: StepEntry): number => {
    const theirs = meaningsOf(entry.pattern);
    const shared = [...ours].filter((meaning) => theirs.has(meaning)).length;
    return (2 * shared) / (ours.size + theirs.size || 1) + (wasLearnedHere(step, entry) ? leastLikeness : 0);
  };
  return step.stage.memory
    .steps()
    .filter(isOnThisPage(step))
    .filter(
      (entry) =>
        entry.learnedIn.step > 0 &&
        !entry.unproven &&
        entry.pattern !== step.wording.pattern &&
        likeness(entry) >= leastLikeness &&
        agrees(step, entry),
    )
    .sort((a, b) => likeness(b) - likeness(a))
    .map((entry) => ({ entry, slots: slotsFor(step, entry) }))
    .filter((recalled) => serves(step, recalled))
    .slice(0, nominees);
}

/** What must be the same whatever a model says. */
function agrees(step: Step, entry: StepEntry): boolean {
  const { pattern } = step.wording;
  const traits = (text: string): string =>
    JSON.stringify([
      new Set(text.match(/\{\{\d+\}\}/g)).size,
      text.match(/<[^<> ]+>/g),
      isNegated(text),
      isConditional(text),
    ]);
  const expects = step.source.expected !== undefined || plainExpectation(step.text) !== undefined;
  if (traits(pattern) !== traits(entry.pattern) || contradict(pattern, entry.pattern)) return false;
  if ((expects && entry.checks.length === 0) || (!step.source.action && entry.program !== '')) return false;

  // "The tax" and "the total" are two things when the page shows both.
  const [ours, theirs, onPage] = [meaningsOf(pattern), meaningsOf(entry.pattern), stemsOf(textOf(step.before.page))];
  const isCommon = (meaning: string): boolean => synonyms.some((group) => group.includes(meaning));
  const namesOwnThing = (one: Set<string>, other: Set<string>): boolean =>
    [...one].some((meaning) => !other.has(meaning) && !isCommon(meaning) && onPage.has(meaning));
  return !(namesOwnThing(ours, theirs) && namesOwnThing(theirs, ours));
}

/** This step's values in the order of the entry's slots: by value when it has the very same ones, and else as they come. */
function slotsFor({ wording, record, wordingOptions }: Step, entry: StepEntry): Slot[] {
  const [ours, theirs] = [record.text, entry.step].map((text) =>
    wordingOf(text, { captures: wordingOptions.captures }).slots.map((slot) => slot.text),
  );
  const reordered = (theirs ?? []).flatMap((text) => wording.slots[ours?.indexOf(text) ?? -1] ?? []);
  return reordered.length === wording.slots.length && ours?.length === reordered.length ? reordered : wording.slots;
}
