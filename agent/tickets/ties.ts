import { fold } from '../base/text.ts';
import type { TestStep } from '../tests/test.ts';
import { literalAction, literalCheck } from '../tests/words/literal.ts';
import { criterionNumber } from './criteria.ts';

/** What the literal forms put around a text. */
const glue = ['verify', 'that', 'the', 'a', 'an', 'is', 'are'];

/**
 * Whether a step that a ticket gives says the same as one of its criteria. No model is asked, a wrong yes could close
 * the ticket, and any one word may turn a sentence round. So both must have the same words, in the same order.
 */
export function checksCriterion({ action = '', expected }: TestStep, criterion: string): boolean {
  const claim = gistOf(expected ?? (literalAction(action) ? '' : action));
  return claim !== '' && claim === gistOf(criterion.replace(criterionNumber, ''));
}

function gistOf(sentence: string): string {
  const { kind = 'shown', text = sentence } = literalCheck(sentence) ?? {};
  const words = fold(text.replace(/\p{Quotation_Mark}|[.,:;。](?!\d)/gu, ' ')).split(' ');
  return [...(kind === 'shown' ? [] : [kind]), ...words.filter((word) => !glue.includes(word))].join(' ');
}
