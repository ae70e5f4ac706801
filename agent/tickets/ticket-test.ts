import { describeError, SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { named } from '../project/config.ts';
import { projectSecrets } from '../project/named-secrets.ts';
import type { Plan, PlanContext, SourceContext, Test } from '../tests/test.ts';
import { withNotes } from '../tests/test-fields.ts';
import { criteriaOf } from './criteria.ts';
import { givenPlan } from './given-steps.ts';
import { planTicket } from './planner.ts';
import { fingerprintOf, type Ticket } from './ticket.ts';
import { planFile, secretProblem, type TicketPlan } from './ticket-plan.ts';

/** A ticket's test: its own "Test steps", the plan kept for it, or else one to be made once the app is open. */
export async function testOfTicket(
  ticket: Ticket,
  { source, url }: { source: Test['source']; url?: string },
  context: SourceContext,
): Promise<Test> {
  const { key, summary } = ticket;
  const fingerprint = fingerprintOf(ticket);
  const file = planFile(key, fingerprint, context);
  const allowed = await projectSecrets(context.projectDir);
  // Someone may have pasted one into the ticket, and only those that are loaded are masked.
  const secretNames = context.secrets.loadNamedIn(allowed.map((name) => `{{secret:${name}}}`).join(''));
  const criteria = criteriaOf(ticket).map((text) => ({ text, steps: [] }));
  const record = { key, url, fingerprint, mayMove: true, criteria, warnings: [] };
  const unplanned: Test = { name: summary ? `${key}: ${summary}` : key, source, steps: [], ticket: record };

  let plan: TicketPlan | undefined;
  async function replan(planContext: PlanContext): Promise<Plan> {
    const second = await planTicket(ticket, { ...context, ...planContext, secretNames, blindPlan: plan });
    plan = { ...second, isSecondTry: true };
    await file.keep(plan);
    return planOf(plan);
  }

  try {
    const given = givenPlan(ticket);
    plan = given ? undefined : await file.read();
    const ready = given ?? plan;
    const problem = ready && secretProblem(ready, allowed);
    if (problem) throw new SetupError(problem);
    if (ready?.login && ready.login.toLowerCase() !== 'none') named(context.config.logins, ready.login, 'login');
    const planned = ready && planOf(ready);
    const mayReplan = plan && !plan.isSecondTry;
    if (planned)
      return { ...unplanned, ...planned, ticket: { ...record, ...planned.ticket }, ...(mayReplan && { replan }) };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    // It is this ticket that is broken, and not the run, which may have others to test.
    const failure = new StepFailure('TICKET_UNTESTABLE', describeError(error), 'Correct the ticket or the config.');
    return { ...unplanned, plan: () => Promise.reject(failure) };
  }

  return {
    ...unplanned,
    replan,
    async plan(planContext) {
      // A retry tests the same thing again.
      plan ??= await planTicket(ticket, { ...context, ...planContext, secretNames });
      await file.keep(plan);
      return planOf(plan);
    },
  };
}

function planOf({ login, steps, notes = [], criteria, warnings, notUnderstood }: TicketPlan): Plan {
  const held = notUnderstood.length > 0 && { notUnderstood, mayMove: false };
  return withNotes({ login, steps, notes, ticket: { criteria, warnings, ...held } });
}
