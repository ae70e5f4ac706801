// One-time codes, from a message or from the key of an authenticator app.
import { setTimeout as sleep } from 'node:timers/promises';
import { StepFailure } from '../base/failure.ts';
import { stringLiteral } from '../code/outline.ts';
import { codeIn } from '../mail/codes.ts';
import type { Inbox } from '../mail/inbox.ts';
import { codeValue } from '../mail/steps.ts';
import type { Routine } from '../step/context.ts';
import { runLiteral } from '../step/run-literal.ts';
import type { Step } from '../step/step.ts';
import type { BuiltIn } from '../tests/words/built-in.ts';
import { nothingChecked } from './checks.ts';
import { currentMessage } from './mail.ts';

const periodMs = 30_000;
/** A code that is about to change would be stale by the time that it is sent. */
const leastLifeMs = 4_000;

export async function takeMailCode(
  step: Step,
  inbox: Inbox,
  { after, field, name = codeValue }: Extract<BuiltIn, { kind: 'mailCode' }>,
): Promise<Routine> {
  const { values } = step.context;
  values.capture(name, codeIn(await currentMessage(step, inbox), after && values.resolve(after)));
  return field === undefined ? nothingChecked : typeInto(step, field, name);
}

export async function takeOneTimeCode(
  step: Step,
  { secret, field, name = codeValue }: Extract<BuiltIn, { kind: 'oneTimeCode' }>,
): Promise<Routine> {
  const lifeMs = periodMs - (Date.now() % periodMs);
  if (lifeMs < leastLifeMs) await sleep(lifeMs, undefined, { signal: step.context.driver.settings.signal });
  const taking = `remember(${stringLiteral(name)}, totp('{{secret:${secret}}}'));`;
  const { failure } = await step.run({ program: taking });
  if (failure) {
    const hint = 'Give the base32 key, or the otpauth:// address of the QR code.';
    throw new StepFailure(
      'INVALID_TEST',
      `The secret ${secret} gives no code: ${failure.detail ?? failure.message}`,
      hint,
    );
  }
  const typing = field === undefined ? '' : (await typeInto(step, field, name)).program;
  step.record.program = `${taking}\n${typing}`.trim();
  return { ...nothingChecked, program: step.record.program };
}

async function typeInto(step: Step, field: string, name: string): Promise<Routine> {
  const action = { verb: 'fill', name: step.context.values.expand(field), value: `{{${name}}}` } as const;
  const routine = await runLiteral(step, { action, checks: [] });
  if (routine) return routine;
  throw new StepFailure(
    'ELEMENT_UNCERTAIN',
    `No one field is called "${field}".`,
    'Quote its whole label. Or remember the code as {{code}}, and say in another step where it goes.',
  );
}
