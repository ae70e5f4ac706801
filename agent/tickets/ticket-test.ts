import { describeError, SetupError, StepEnd } from '../base/errors.ts';
import { named } from '../project/config.ts';
import type { SourceContext, Test } from '../tests/test.ts';
import { givenPlan } from './given-steps.ts';
import { planTicket } from './planner.ts';
import { projectSecrets, secretProblem } from './project-secrets.ts';
import { criteriaOf } from './sections.ts';
import { fingerprintOf, type Ticket } from './ticket.ts';
import { keepPlan, keptPlan, type TicketPlan } from './ticket-plan.ts';

/** A ticket's test: its own "Test steps", the plan kept for it, or else one to be made once the app is open. */
export async function testOfTicket(
  ticket: Ticket,
  { source, url }: { source: Test['source']; url?: string },
  context: SourceContext,
): Promise<Test> {
  const { key, summary } = ticket;
  const fingerprint = fingerprintOf(ticket);
  const allowed = await projectSecrets(context.projectDir);
  // Someone may have pasted one into the ticket, and only those that are loaded are masked.
  const secretNames = context.secrets.loadNamedIn(allowed.map((name) => `{{secret:${name}}}`).join(''));
  const criteria = criteriaOf(ticket).map((text) => ({ text, steps: [] }));
  const record = { key, url, fingerprint, mayMove: true, criteria, warnings: [] };
  const unplanned: Test = { name: summary ? `${key}: ${summary}` : key, source, steps: [], ticket: record };
  const planOf = ({ login, steps, criteria, warnings }: TicketPlan): Pick<Test, 'login' | 'steps' | 'ticket'> => ({
    login,
    steps,
    ticket: { ...record, criteria, warnings },
  });

  try {
    const ready = givenPlan(ticket) ?? (await keptPlan(key, fingerprint, context));
    const problem = ready && secretProblem(ready.steps, allowed);
    if (problem) throw new SetupError(problem);
    if (ready?.login && ready.login.toLowerCase() !== 'none') named(context.config.logins, ready.login, 'login');
    if (ready) return { ...unplanned, ...planOf(ready) };
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    // It is this ticket that is broken, and not the run, which may have others to test.
    return { ...unplanned, plan: () => Promise.reject(new StepEnd('broken', describeError(error))) };
  }

  let plan: TicketPlan | undefined;
  return {
    ...unplanned,
    async plan(planContext) {
      // A retry tests the same thing again.
      plan ??= await planTicket(ticket, { ...context, ...planContext, secretNames });
      await keepPlan(key, fingerprint, plan, context);
      return planOf(plan);
    },
  };
}
