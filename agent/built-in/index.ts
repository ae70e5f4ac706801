// The steps that the agent does by its own code. They need no model, and are not remembered.
import type { Inbox } from '../mail/inbox.ts';
import { usualAddress } from '../mail/steps.ts';
import type { Routine } from '../step/context.ts';
import type { Step } from '../step/step.ts';
import { type BuiltIn, readsMail } from '../tests/words/built-in.ts';
import { auditAccessibility } from './accessibility.ts';
import { takeMailCode, takeOneTimeCode } from './codes.ts';
import { compareLook, type LooksProject } from './looks.ts';
import { awaitMail, checkMail, expectNoMail, followLink } from './mail.ts';
import { type Project, readProgram, runProgramStep } from './program.ts';

/** What they need besides a browser. */
export interface Tools extends Project, LooksProject {
  inbox: Inbox;
}

export async function runBuiltIn(step: Step, builtIn: BuiltIn, tools: Tools): Promise<Routine> {
  step.record.rung = 'literal';
  const routine = await perform(step, builtIn, tools);
  if (!readsMail(builtIn)) return routine;
  const expanded = Object.entries({ ...builtIn, to: builtIn.to ?? usualAddress }).map(([key, value]) => [
    key,
    typeof value === 'string' ? step.context.values.expand(value) : value,
  ]);
  return { ...routine, mail: Object.fromEntries(expanded) };
}

async function perform(step: Step, builtIn: BuiltIn, tools: Tools): Promise<Routine> {
  const { inbox } = tools;
  switch (builtIn.kind) {
    case 'program': {
      const { location } = step.context.test.source;
      const path = step.context.values.expand(builtIn.path);
      return runProgramStep(step, await readProgram(path, { kind: 'step', location }, tools));
    }
    case 'mailArrives':
      return awaitMail(step, inbox, builtIn);
    case 'noMail':
      return expectNoMail(step, inbox, builtIn);
    case 'mailHas':
      return checkMail(step, inbox, builtIn);
    case 'mailLink':
      return followLink(step, inbox, builtIn.name);
    case 'mailCode':
      return takeMailCode(step, inbox, builtIn);
    case 'oneTimeCode':
      return takeOneTimeCode(step, builtIn);
    case 'look':
      return compareLook(step, tools, builtIn);
    case 'accessibility':
      return auditAccessibility(step, builtIn);
  }
}
