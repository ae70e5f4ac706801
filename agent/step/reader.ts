import { z } from 'zod';
import { StepEnd } from '../base/errors.ts';
import { fold } from '../base/text.ts';
import { sections } from '../model/prompts.ts';
import { stepText, type TestStep } from '../tests/test.ts';
import { allowsNoChange, plainExpectation, speaksOfLooks, stemsOf } from '../tests/words/language.ts';
import { literalCheck } from '../tests/words/literal.ts';
import { wordingOf } from '../tests/words/wording.ts';
import { literalParts } from './literal.ts';
import type { Reading } from './stage.ts';
import { Step } from './step.ts';

const stepsAtOnce = 15;

const answerFor = z.object({
  number: z.number(),
  action: z.string().nullable(),
  expected: z.array(z.object({ claim: z.string(), byEye: z.boolean() })),
  expectsChange: z.boolean(),
  dependsOnEarlier: z.boolean(),
  unclear: z.string().nullable(),
});

const schema = z.object({ steps: z.array(answerFor) });

/**
 * What the step asks. The model is shown no page, so nothing in the app can change what is expected.
 * One call also reads the later steps that are likely to need it.
 */
export async function readingOf(step: Step): Promise<Reading> {
  const { stage } = step;
  const { test, modelClient, memory, readings } = stage;
  if (step.isObjective)
    return {
      claims: [{ text: step.record.text, byEye: false }],
      expectsChange: false,
      dependsOnEarlier: true,
      isComplete: true,
    };
  const known = readings.get(step.number);
  if (known) return known;

  const remembered = new Set(memory.steps().map(({ pattern }) => pattern));
  const later = test.steps.map((source, index) => new Step(stage, source, index + 1)).slice(step.number);
  const asked = [
    step,
    ...later.filter(
      (other) => !readings.has(other.number) && !literalParts(other) && !remembered.has(other.wording.pattern),
    ),
  ].slice(0, stepsAtOnce);
  const prompt = sections({
    Test: [test.name, test.objective && `Objective: ${test.objective}`, test.notes].filter(Boolean).join('\n'),
    'Steps (what follows → is expected)': test.steps
      .map((source, index) => `${index + 1}. ${stepText(source)}`)
      .join('\n'),
    'Answer for these steps': asked.map(({ number }) => number).join(', '),
  });
  const { steps } = await modelClient.ask({ role: 'reader', prompt, schema });
  for (const { number, source } of asked) {
    const answer = steps.find((given) => given.number === number);
    if (answer) readings.set(number, held(answer, source));
  }
  const reading = readings.get(step.number);
  if (!reading) throw new StepEnd('broken', 'The model did not say what the step asks.');
  return reading;
}

/** Holds the model's reading to the step's words: whatever they plainly expect is expected, with all its values. */
function held(answer: z.infer<typeof answerFor>, source: TestStep): Reading {
  const whole = [source.action, source.expected].join(' ');
  const claims = answer.expected
    .filter(({ claim }) => claim.trim())
    .map(({ claim, byEye }) => ({ text: claim, byEye: byEye && speaksOfLooks(claim) }));
  for (const plain of [plainExpectation(source.action ?? ''), source.expected]) {
    if (plain && !covers(claims.map(({ text }) => text).join(' '), plain, 0.6))
      claims.push({ text: plain, byEye: false });
  }
  const onlyChecks = !source.action || literalCheck(source.action) !== undefined;
  const saysNoAction =
    !answer.action?.trim() &&
    claims.length > 0 &&
    covers(claims.map(({ text }) => text).join(' '), source.action ?? '', 0.6);
  const action =
    onlyChecks || saysNoAction ? undefined : claims.length > 0 && answer.action ? answer.action : source.action;
  const read = [action, ...claims.map(({ text }) => text)].join(' ');
  return {
    action: action && (covers(read, whole, 0.6) ? action : source.action),
    claims,
    expectsChange: answer.expectsChange || !allowsNoChange(whole),
    dependsOnEarlier: answer.dependsOnEarlier,
    isComplete: covers(read, whole, 1),
    unclear: answer.unclear?.trim() && !/^(null|none|no|false)$/i.test(answer.unclear) ? answer.unclear : undefined,
  };
}

/** Whether `text` has every value of `original`, and at least this share of its words. */
function covers(text: string, original: string, share: number): boolean {
  const [has, wanted] = [stemsOf(text), [...stemsOf(original)]];
  const hasValues = wordingOf(original).slots.every((slot) => fold(text).includes(fold(slot.text)));
  return hasValues && wanted.filter((stem) => has.has(stem)).length >= wanted.length * share;
}
