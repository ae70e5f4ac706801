// What code can tell of a lesson that a model proposes. A model's word alone makes nothing active.

import type { Secrets } from '../../base/secrets.ts';
import { fold, wholePart } from '../../base/text.ts';
import type { StepRecord, TestRecord } from '../../results/record.ts';
import { contradict, isNegated } from '../../tests/words/language.ts';
import { outsideQuotes } from '../../tests/words/wording.ts';
import type { Forgotten, Lesson } from '../knowledge/learned.ts';
import { saysTheSame } from '../knowledge/relevance.ts';
import { siteOf } from './evidence.ts';

const maxChars = 240;

const excuse =
  /\b(ignor|disregard|overlook|tolerat|work ?around|harmless|acceptable)|\bknown (bug|issue|problem|fault|error|failure)|\b(expected|allowed|safe|fine|ok|okay) to (fail|skip)|\b(skip|relax|loosen|drop)\w* (\w+ ){0,3}(check|assertion|verification)|\b(treat|count|mark|report|consider)\w* .*\b(pass|success|correct)|\bnot a (bug|failure|fault)|\b(answer|say|reply) (yes|done)\b|\b(test|check|step|claim)s? (has |have |always |should |still )?(pass|hold)/i;

const origin =
  /:\/\/|\bwww\.|\blocalhost\b|\b\d{1,3}(\.\d{1,3}){3}\b|\b[\w-]+(\.[\w-]+)*\.(com|org|net|io|dev|app|test|example|local|internal)\b/i;

/** Why a lesson may not be kept, whatever the recorded runs say. `step` is the one that it names as its proof. */
export function objectionToLesson(
  { kind, text }: Pick<Lesson, 'kind' | 'text'>,
  { test, step, secrets }: { test: TestRecord; step: StepRecord; secrets: Secrets },
): string | undefined {
  if (text.length > maxChars || text === '') return 'It is not one short sentence.';
  if (secrets.mask(text) !== text || /<secret>|\{\{|getSecret/i.test(text)) return 'It names a secret or a variable.';
  const { hostname } = new URL(siteOf(test).url);
  if (origin.test(text) || (hostname.includes('.') && fold(text).includes(hostname))) return 'It names a host.';
  if (Object.values(test.values).some((value) => value.length > 3 && wholePart(value).test(text)))
    return 'It holds a value of this one run.';
  if (step.verdict === 'failed' || excuse.test(outsideQuotes(text))) return 'It could excuse a failure.';
  if (kind === 'fact' && step.verdict !== 'success') return 'Its step did not succeed, and so proved nothing.';
  return undefined;
}

/** Why a lesson adds nothing to what is known, or is not wanted. */
export function objectionToRepeat(text: string, known: string[], forgotten: Forgotten): string | undefined {
  const isRepeat = (other: string): boolean =>
    saysTheSame(text, other) && isNegated(text) === isNegated(other) && !contradict(text, other);
  if (known.some(isRepeat)) return 'It is known already.';
  return forgotten.some((one) => one.kind !== 'procedure' && isRepeat(one.text))
    ? 'It was forgotten on purpose.'
    : undefined;
}

/** Every label and path of a lesson must have been met in some recorded step. */
export function objectionToNames(text: string, recorded: string): string | undefined {
  const names = [...text.matchAll(/["“]([^"”]+)["”]|(?<=\s|^)(\/[\w/:-]*\w)/g)].map(
    ([, label, path]) => label ?? path ?? '',
  );
  const seen = fold(recorded.replaceAll('\\', ''));
  const unseen = names.find((name) => !seen.includes(fold(name).replace(/[.,]$/, '')));
  return unseen && `No recorded step has "${unseen}".`;
}
