import { z } from 'zod';
import { StepFailure } from '../base/failure.ts';
import { sections } from '../model/prompts.ts';
import { builtInOf } from '../tests/words/built-in.ts';
import { claimOf, labelledStep, type Reading, readingFrom } from '../tests/words/reading.ts';
import { literalParts } from './literal.ts';
import { entriesFor } from './recall.ts';
import { Step } from './step.ts';

const stepsAtOnce = 15;
const tries = 3;

const schema = z.object({ steps: z.array(z.object({ number: z.number(), ...labelledStep.shape })) });

const reference = `Split each step that is asked for into parts, in the order in which they happen. A part's words are copied exactly from the step, and together the parts have all of its words. What follows → is never an action. Give each thing that must hold a part of its own. Its kind is:
- action: what to do, or a value to remember. optional if it is to be done only under a condition. If it only opens a page or record that it names, goesTo is the word or two that tell that one from others
- change: a result that the action brings about, or in a step without one the last action
- unchanged: it holds, and may well have held before that action
- absence: something is not there, and may never have been
- appearance: a colour, a style, a layout or what a picture depicts
List as a part's values its dates and durations, and in a result also its numbers and quoted texts:
- text: the page must show it (absent if it must not). Codes, phone numbers and times of day are text
- label: it only says which element or record is meant, or is a month or year without a day
- number (value "1234.5"), date ("2031-06-30", or "{{today+1}}"), duration (in seconds), also when spelled out
dependsOnEarlier: the same words could expect other values in another test. expectsError: it expects an HTTP 5xx or an uncaught script error. unclear: why no tester could follow it, even in front of the app.`;

/**
 * What the step asks. The model is shown no page, so nothing in the app can change what is expected.
 * One call also reads the later steps that are likely to need it.
 */
export async function readingOf(step: Step): Promise<Reading> {
  const { context } = step;
  const { test, model, values, history } = context;
  const { readings } = history;
  if (step.isObjective)
    return {
      phases: [{ optional: false, claims: [claimOf(step.text, 'unchanged')] }],
      values: [],
      dependsOnEarlier: true,
    };
  const listed = test.steps.map((source, index) => new Step(context, source, index + 1));
  // A part of a step is not among the test's own.
  const all = listed[step.number - 1]?.text === step.text ? listed : [...listed, step];
  const isWanted = (other: Step): boolean =>
    other.text === step.text ||
    (other.number > step.number && !literalParts(other) && !builtInOf(other.source) && entriesFor(other).length === 0);
  const refusals = new Map<Step, string>();

  for (let attempt = 0; attempt < tries && !readings.has(step.text); attempt++) {
    const asked = all.filter((other) => isWanted(other) && !readings.has(other.text)).slice(0, stepsAtOnce);
    const numberOf = (one: Step): number => all.indexOf(one) + 1;
    const prompt = sections({
      Test: [test.name, test.notes, `Today is ${values.current.get('today')}.`].filter(Boolean).join('\n'),
      Steps: all
        .map((one) => `${numberOf(one)}. ${one.source.action ? one.text : `→ ${expandedOf(one).expected}`}`)
        .join('\n'),
      'Answer for these steps': asked.map(numberOf).join(', '),
      'Your last answer was refused': asked
        .flatMap((one) => (refusals.has(one) ? `${numberOf(one)}: ${refusals.get(one)}` : []))
        .join('\n'),
    });
    const { steps } = await model.ask({ role: 'reader', reference, prompt, schema });
    for (const one of asked) {
      const labels = steps.find(({ number }) => number === numberOf(one));
      const reading = labels ? readingFrom(labels, expandedOf(one)) : 'It has no answer.';
      if (typeof reading === 'string') refusals.set(one, reading);
      else readings.set(one.text, reading);
    }
  }
  const reading = readings.get(step.text);
  if (reading) return reading;
  const why = [...refusals].find(([one]) => one.text === step.text)?.[1];
  throw new StepFailure('MODEL_FAILED', `The model did not read the whole step. ${why}`);
}

function expandedOf({ source: { action, expected }, context: { values } }: Step): {
  action?: string;
  expected?: string;
} {
  return { action: action && values.expand(action), expected: expected && values.expand(expected) };
}
