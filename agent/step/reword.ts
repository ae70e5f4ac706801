import { z } from 'zod';
import { placeholder, placeholdersIn } from '../base/placeholders.ts';
import { likeness, wordsOf } from '../base/text.ts';
import { fillText } from '../code/placeholders.ts';
import { fitsKind } from '../driver/kind.ts';
import { descendants } from '../driver/snapshot.ts';
import { digest, type StepEntry } from '../learning/memory/entry.ts';
import { sections } from '../model/prompts.ts';
import { type Slot, wordingOf } from '../tests/words/wording.ts';
import { type Recalled, serves, wasLearnedHere } from './recall.ts';
import type { Step } from './step.ts';

const nominees = 3;
const leastLikeness = 0.65;

const schema = z.object({ steps: z.array(z.object({ number: z.number(), reason: z.string(), same: z.boolean() })) });

/**
 * A remembered step that the model confirms to mean the same as this one. Similar wording only makes it a candidate.
 */
export async function findRewording(step: Step): Promise<Recalled | undefined> {
  const { model, calibration } = step.context;
  const candidates = step.isObjective || !model.isAvailable ? [] : nominate(step);
  const [best] = candidates;
  if (!best) return undefined;
  await calibration.require(model);
  const spelled = (pattern: string, slots: Slot[]): string =>
    fillText(
      pattern,
      slots.map((slot) => ({ ...slot, text: slot.kind === 'quoted' ? `"${slot.text}"` : slot.text })),
    );
  const bestWords = spelled(best.entry.pattern, best.slots);
  // Decoys: a model that accepts one of these would accept anything, so its answer is discarded.
  const decoys = [`do not do this: ${bestWords}`, `${bestWords}, and check that a copy was sent to the administrator`];
  const options = [
    ...candidates.map((recalled) => ({ recalled, words: spelled(recalled.entry.pattern, recalled.slots) })),
    ...decoys.map((words) => ({ recalled: undefined, words })),
  ].sort((a, b) => digest(a.words).localeCompare(digest(b.words)));
  const prompt = sections({
    'The new step (what follows → is expected)': spelled(step.wording.pattern, step.wording.slots),
    'Steps done before': options.map(({ words }, index) => `${index + 1}. ${words}`).join('\n'),
  });
  const { steps } = await model.ask({ role: 'matcher', prompt, schema });
  const answered = options.map(({ recalled }, index) => ({
    recalled,
    ...steps.find(({ number }) => number === index + 1),
  }));
  if (answered.some(({ recalled, same }) => !recalled && same !== false)) return undefined;
  const [confirmed] = candidates.flatMap((candidate) =>
    answered.filter(({ recalled, same }) => recalled === candidate && same),
  );
  if (confirmed) step.note('matcher', `It means the same as: ${confirmed.recalled?.entry.step}. ${confirmed.reason}`);
  return confirmed?.recalled;
}

function nominate(step: Step): Recalled[] {
  const { pattern } = step.wording;
  const here = step.pageKind();
  const likenessTo = (other: string): number =>
    likeness(pattern.replace(placeholder, ''), other.replace(placeholder, ''));
  const score = (entry: StepEntry): number =>
    likenessTo(entry.pattern) + (wasLearnedHere(step, entry) ? leastLikeness : 0);
  // Quotes and escapes may stand between the words of a name in a file.
  const ofTestName = wordsOf(step.context.test.name);
  const mayBeOwn = (text: string): boolean => ofTestName.every((word) => text.includes(word));
  return step.context.memory
    .steps((file) => likenessTo(file.pattern) >= leastLikeness || mayBeOwn(file.text.toLowerCase()))
    .filter((entry) => fitsKind(entry.page, here) && entry.learnedIn.step > 0 && !entry.unproven && !entry.parts)
    .filter((entry) => entry.pattern !== pattern && score(entry) >= leastLikeness && agrees(step, entry))
    .sort((a, b) => score(b) - score(a))
    .map((entry) => ({ entry, slots: slotsFor(step, entry) }))
    .filter((recalled) => serves(step, recalled))
    .slice(0, nominees);
}

/** What must be the same whatever a model says. */
function agrees({ wording: { pattern }, source, before }: Step, entry: StepEntry): boolean {
  const shapeOf = (text: string): string =>
    JSON.stringify([new Set(placeholdersIn(text)).size, text.match(/<[^<> ]+>/g)]);
  if (shapeOf(pattern) !== shapeOf(entry.pattern)) return false;
  if ((source.expected && entry.checks.length === 0) || (!source.action && entry.program !== '')) return false;
  // "The tax" and "the total" are two things when the page shows both.
  const names = descendants(before.page).map(({ name }) => wordsOf(name));
  const isOnlyOf = (words: string[], one: string, other: string): boolean =>
    wordsOf(one).some((word) => !other.includes(word) && words.includes(word));
  const namesOwnThing = (one: string, other: string): boolean =>
    names.some((words) => isOnlyOf(words, one, other) && !isOnlyOf(words, other, one));
  return !(namesOwnThing(pattern, entry.pattern) && namesOwnThing(entry.pattern, pattern));
}

/** This step's values in the order of the entry's slots: by value when it has the very same ones, and else as they come. */
function slotsFor({ wording, record, wordingOptions: { captures } }: Step, entry: StepEntry): Slot[] {
  const valuesIn = (text: string): string[] => wordingOf(text, { captures }).slots.map((slot) => slot.text);
  const ours = valuesIn(record.text);
  const reordered = valuesIn(entry.step).flatMap((text) => wording.slots[ours.indexOf(text)] ?? []);
  return reordered.length === wording.slots.length && ours.length === reordered.length ? reordered : wording.slots;
}
