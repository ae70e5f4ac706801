// What code can tell of a proposed lesson, in any language. The reviewer's prompt states each of these rules.

import type { Secrets } from '../../base/secrets.ts';
import { fold, lettersOf, wholePart } from '../../base/text.ts';
import type { StepRecord, TestRecord } from '../../results/record.ts';
import type { Lesson } from '../knowledge/learned.ts';
import { siteOf } from './evidence.ts';

export const lessonsTaken = 5;
export const maxLessonChars = 240;

/** By the verifier's finding. Code refuses for the same reasons, where it can tell. */
export const refusals = {
  excuses_a_fault: 'It could excuse a failure.',
  forgotten: 'It was forgotten on purpose.',
  known: 'It is known already.',
  contradicted: 'The recorded steps contradict it.',
  unsupported: 'The recorded steps do not show it.',
};

const host =
  /:\/\/|\bwww\.|\blocalhost\b|\b\d{1,3}(\.\d{1,3}){3}\b|\b[\w-]+(\.[\w-]+)*\.(com|org|net|io|dev|app|test|example|local|internal)\b/i;
const labelOrPath = /["“„«「]([^"“”»」]+)["“”»」]|(?<=\s|^)(\/[\w/:-]*\w)/g;

/** Why a lesson may not be kept, whatever the recorded runs say. `step` is the one that it names as its proof. */
export function problemWithLesson(
  { kind, text }: Pick<Lesson, 'kind' | 'text'>,
  { test, step, secrets }: { test: TestRecord; step: StepRecord; secrets: Secrets },
): string | undefined {
  if (text.length > maxLessonChars || text === '') return 'It is not one short sentence.';
  if (secrets.mask(text) !== text || /<secret>|\{\{|getSecret/i.test(text)) return 'It names a secret or a variable.';
  const { hostname } = new URL(siteOf(test).url);
  if (host.test(text) || (hostname.includes('.') && fold(text).includes(hostname))) return 'It names a host.';
  if (Object.values(test.values).some((value) => value.length > 3 && wholePart(value).test(text)))
    return 'It holds a value of this one run.';
  if (step.verdict === 'failed') return refusals.excuses_a_fault;
  if (kind === 'fact' && step.verdict !== 'success') return 'Its step did not succeed, and so proved nothing.';
  return undefined;
}

/** Only the same words count. One word more may turn a lesson into its opposite, so the verifier judges rewordings. */
export function problemWithRepeat(text: string, known: string[], forgotten: string[]): string | undefined {
  const isSame = (other: string): boolean => lettersOf(other) === lettersOf(text);
  if (known.some(isSame)) return refusals.known;
  return forgotten.some(isSame) ? refusals.forgotten : undefined;
}

/** Every label and path of a lesson must have been met in some recorded step. */
export function problemWithNames(text: string, recorded: string): string | undefined {
  const [seen, seenLetters] = [fold(recorded), lettersOf(recorded)];
  const [, label, path] =
    [...text.matchAll(labelOrPath)].find(([all, quoted]) =>
      quoted ? !seenLetters.includes(lettersOf(quoted)) : !seen.includes(fold(all)),
    ) ?? [];
  return (label ?? path) && `No recorded step has "${label ?? path}".`;
}
