import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../util/write-atomically.ts';
import { parseJson, readTextIfAny } from '../base/files.ts';
import { secretsIn } from '../project/named-secrets.ts';
import { safeFileName } from '../results/store/files.ts';
import { type SourceContext, stepText } from '../tests/test.ts';

const ticketPlan = z.object({
  /** A role of the config, or `none`. Left out for the target's own. */
  login: z.string().optional(),
  steps: z.array(z.object({ action: z.string().optional(), expected: z.string().optional() })).min(1),
  criteria: z.array(z.object({ text: z.string(), steps: z.array(z.int()), whyNot: z.string().optional() })),
  /** What the planner could not be shown. */
  warnings: z.array(z.string()).default([]),
  /** The parts of the ticket that the steps may have missed. They keep it open. */
  notUnderstood: z.array(z.string()).default([]),
  /** Remarks among the steps that the ticket gives. */
  notes: z.array(z.string()).optional(),
  /** It replaced a plan that the old build passed. There is no third try. */
  isSecondTry: z.boolean().optional(),
});

export type TicketPlan = z.output<typeof ticketPlan>;

const stored = ticketPlan.extend({ version: z.literal(1), fingerprint: z.string() });

export function secretProblem({ steps, notes = [] }: TicketPlan, allowed: string[]): string | undefined {
  const name = secretsIn([...steps.map(stepText), ...notes].join('\n')).find((one) => !allowed.includes(one));
  return (
    name && `A ticket may use the secret ${name} only if the config, knowledge, a login or a test in qa/ names it.`
  );
}

/** A ticket's plan in `qa/plans/`. It serves only while the ticket is as it was when the plan was made. */
export function planFile(key: string, fingerprint: string, context: SourceContext) {
  const file = `qa/plans/${safeFileName(key)}.json`;
  const path = join(context.projectDir, file);
  return {
    async read(): Promise<TicketPlan | undefined> {
      const text = context.memory === 'off' ? undefined : await readTextIfAny(path);
      if (text === undefined) return undefined;
      const plan = parseJson(text, stored);
      if (!plan) context.warn(`${file} is damaged, or from a later version of baas. The ticket is planned again.`);
      return plan?.fingerprint === fingerprint ? plan : undefined;
    },
    async keep(plan: TicketPlan): Promise<void> {
      if (context.memory !== 'read-write') return;
      const text = JSON.stringify({ version: 1, fingerprint, ...plan }, null, 2);
      await writeAtomically(path, `${text}\n`).catch((error: Error) =>
        context.warn(`The plan could not be kept in ${file}: ${error.message}`),
      );
    },
  };
}
