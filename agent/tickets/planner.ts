import { z } from 'zod';
import { estimateTokens } from '../../llm/index.ts';
import { describeError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { placeholder } from '../base/placeholders.ts';
import { digitsOf, squash } from '../base/text.ts';
import { fromPage, sections } from '../model/prompts.ts';
import type { PlanContext, SourceContext } from '../tests/test.ts';
import { literalAction } from '../tests/words/literal.ts';
import { type ReadAttachments, readAttachments } from './attachments.ts';
import { criteriaOf } from './criteria.ts';
import { fitted } from './fit.ts';
import { fromTicket, plannerInstructions } from './prompts.ts';
import type { Ticket } from './ticket.ts';
import { secretProblem, type TicketPlan } from './ticket-plan.ts';

const answerTokens = 2_500;
const tokensOfPicture = 1_200;

const answerSchema = z.object({
  /** It comes first, so that the steps follow from it. */
  rightBehaviour: z.string().describe('One sentence.'),
  missing: z.array(z.string()),
  unclear: z.array(z.string()),
  login: z.string().nullable(),
  steps: z.array(
    z.object({
      action: z.string().nullable(),
      route: z.enum(['search', 'list', 'path', 'under_test', 'feed', 'position']).nullable(),
      expected: z.string().nullable(),
      criteria: z.array(z.number()),
    }),
  ),
  untestable: z.array(z.object({ criterion: z.number(), reason: z.string() })),
});

type Answer = z.output<typeof answerSchema>;

export interface Planning extends PlanContext, Pick<SourceContext, 'client' | 'config' | 'secrets'> {
  /** The secrets that a step may name. */
  secretNames: string[];
  /** A plan that passed on the build with the bug. */
  blindPlan?: TicketPlan;
}

/** Asks the model for a plan, and once more if code can tell that the plan will not do. */
export async function planTicket(ticket: Ticket, planning: Planning): Promise<TicketPlan> {
  const { modelClient, client, signal, firstScreen } = planning;
  if (modelClient.absence) {
    const advice = 'Configure a model, or list the steps in the ticket, under a heading "Test steps".';
    const message = `Planning a ticket needs a model. ${describeError(modelClient.absence)}`;
    throw new StepFailure('MODEL_MISSING', message, advice);
  }
  // A plan in literal steps would be run, kept and believed without any later question to the model.
  await planning.requireCalibratedModel();
  const { vision } = await modelClient.abilities();
  const attached = await readAttachments(ticket.attachments, { client, vision, signal });
  const criteria = criteriaOf(ticket);
  const prompt = (await promptFor(ticket, criteria, attached, planning)) + objectionTo(planning.blindPlan);

  let correction = '';
  for (;;) {
    modelClient.allow(3);
    const answer = await modelClient.ask({
      role: 'planner',
      instructions: plannerInstructions,
      prompt: prompt + correction,
      screenshots: [firstScreen.screenshot],
      images: attached.pictures,
      schema: answerSchema,
    });
    const missing = answer.missing.map(squash).filter(Boolean);
    if (missing.length > 0) {
      const points = [...missing, ...attached.warnings].map((point) => `\n- ${point}`).join('');
      throw new StepFailure('TICKET_UNTESTABLE', `The ticket says too little to test. What is missing:${points}`);
    }
    const plan = planOf(answer, criteria, attached.warnings, planning);
    const faults = [...faultsOf(plan, planning), ...routeFaults(answer, plan, prompt)];
    const forgotten = plan.criteria.flatMap(({ steps, whyNot }, index) =>
      steps.length > 0 || whyNot ? [] : `No step's expected result checks acceptance criterion ${index + 1}.`,
    );
    // A plan that leaves out a criterion can still find the bug. It cannot close the ticket.
    if (faults.length === 0 && (forgotten.length === 0 || correction)) return plan;
    if (correction) throw new StepFailure('MODEL_FAILED', `The model made no usable plan. ${faults.join(' ')}`);
    correction = `\n\n${sections({ 'Your last plan': JSON.stringify(answer), 'Put this right': [...faults, ...forgotten].join('\n') })}`;
  }
}

function objectionTo(blindPlan: TicketPlan | undefined): string {
  const advice =
    'It passed on the old build, which has the bug, so it cannot see the bug. Reach the exact conditions of the ticket, and expect what only the fixed app shows.';
  return blindPlan
    ? `\n\n${sections({ 'Your last plan': JSON.stringify(blindPlan.steps), 'Why it will not do': advice })}`
    : '';
}

async function promptFor(
  ticket: Ticket,
  criteria: string[],
  { documents, pictures, warnings }: ReadAttachments,
  { modelClient, config, firstScreen, knowledge, role, secretNames, variables }: Planning,
): Promise<string> {
  const { vision, contextTokens } = await modelClient.abilities();
  const title = `${ticket.key}: ${ticket.summary}`;
  const shown = ['the first screen', ...pictures.map(({ name }) => name)].slice(firstScreen.screenshot ? 0 : 1);
  const setting = sections({
    'Acceptance criteria': fromTicket(criteria.map((text, index) => `${index + 1}. ${text}`).join('\n')),
    Attachments: fromTicket(
      [pictures.length > 0 ? `The pictures are: ${shown.join(', ')}.` : [], warnings].flat().join('\n'),
    ),
    // A small model's context is better spent on the ticket.
    Knowledge: knowledge(`${title}\n${ticket.description}`).slice(0, contextTokens / 3),
    Roles: `${[...Object.keys(config.logins), 'none'].join(', ')}. The present one is ${role ?? 'none'}.`,
    Values: [...variables, ...secretNames.map((name) => `secret:${name}`)].map((name) => `{{${name}}}`).join(', '),
    'The first screen': fromPage(`${firstScreen.path}\n${firstScreen.snapshot.slice(0, contextTokens / 3)}`),
  });
  const parts = [
    [ticket.description, ...ticket.fields.map(({ name, text }) => `### ${name}\n${text}`)].join('\n\n'),
    ...documents.map(({ name, text }) => `### Attachment ${name}\n${text}`),
    ...ticket.comments.map(
      ({ author, date, text }, index) => `### Comment ${index + 1}, by ${author}, ${date}\n${text}`,
    ),
  ];
  const taken =
    estimateTokens(plannerInstructions + setting) + answerTokens + (vision ? shown.length * tokensOfPicture : 0);
  const text = await fitted(title, parts, Math.max(1_000, contextTokens * 0.9 - taken), modelClient);
  return `${sections({ Ticket: fromTicket([title, ...text].filter(Boolean).join('\n\n')) })}\n\n${setting}`;
}

function planOf(answer: Answer, criteria: string[], warnings: string[], { url, secrets }: Planning): TicketPlan {
  // A plan is committed, so it names no origin and holds no secret.
  const tidy = (text: string | null): string | undefined =>
    secrets.mask(squash(text ?? '')).replaceAll(`${new URL(url).origin}/`, '/') || undefined;
  const steps = answer.steps
    .map((step) => ({ ...step, action: tidy(step.action), expected: tidy(step.expected) }))
    .filter(({ action, expected }) => action || expected);
  return {
    login: answer.login?.trim() || undefined,
    steps: steps.map(({ action, expected }) => ({ action, expected })),
    criteria: criteria.map((text, index) => {
      const tied = steps.flatMap((step, at) => (step.expected && step.criteria.includes(index + 1) ? at + 1 : []));
      const excuse = answer.untestable.find(({ criterion }) => criterion === index + 1);
      return { text: secrets.mask(text), steps: excuse ? [] : tied, whyNot: excuse && tidy(excuse.reason) };
    }),
    warnings,
    notUnderstood: answer.unclear.flatMap((part) => tidy(part) ?? []),
  };
}

function faultsOf(plan: TicketPlan, { config, secretNames, problemWith }: Planning): string[] {
  const { login = 'none', steps } = plan;
  const isKnown = [...Object.keys(config.logins), 'none'].some((role) => role.toLowerCase() === login.toLowerCase());
  return [
    !steps.some(({ expected }) => expected) && 'No step has an expected result, so the test could not fail.',
    !isKnown && `There is no role "${login}".`,
    secretProblem(plan, secretNames) ?? problemWith(plan),
  ].filter((fault) => typeof fault === 'string');
}

/** A plan is rerun for months. By then a feed has moved on, and a guessed id is another record's. */
function routeFaults(answer: Answer, { steps }: TicketPlan, prompt: string): string[] {
  const known = new Set(digitsOf(prompt));
  const guessed = steps.filter(({ action = '' }) => {
    const literal = literalAction(action);
    return literal?.verb === 'visit' && digitsOf(literal.address.replace(placeholder, '')).some((id) => !known.has(id));
  });
  return [...answer.steps.filter(({ route }) => route === 'feed' || route === 'position'), ...guessed].map(
    ({ action }) =>
      `"${action}" may not find its record again. Use a search, a full list or a path that you were given.`,
  );
}
