// What a test's steps need besides a browser. It is looked for before they begin.
import { namesGivenBy, readProgram } from '../built-in/program.ts';
import { callOf } from '../learning/knowledge/procedures.ts';
import { screenNamed } from '../project/screens.ts';
import { arrangedSteps } from '../tests/arrange.ts';
import type { Test, TestStep } from '../tests/test.ts';
import { builtInOf, readsMail } from '../tests/words/built-in.ts';
import type { RunContext } from './context.ts';
import { loginOf } from './users.ts';

export interface Needs {
  /** The names that its programs will remember. */
  fromPrograms: string[];
  readsMail: boolean;
}

/** Throws if a program, a login or a device that it names is not there. */
export async function needsOf(
  { steps, source: { location } }: Test,
  run: Pick<RunContext, 'projectDir' | 'config' | 'server' | 'knowledge'>,
): Promise<Needs> {
  const withProcedures = (some: TestStep[], within: string[]): TestStep[] =>
    arrangedSteps(some, undefined)
      .flat()
      .flatMap((step) => {
        const procedure = callOf(step, run.knowledge.procedures)?.procedure;
        if (!procedure || within.includes(procedure.name)) return step;
        return [
          step,
          ...procedure.variants.flatMap((variant) => withProcedures(variant.steps, [...within, procedure.name])),
        ];
      });
  const all = withProcedures(steps, []);
  const fromPrograms: string[] = [];
  for (const step of all) {
    if (step.user) await loginOf(step.user, run);
    if (step.user?.device) screenNamed(step.user.device, run.config.viewport);
    const builtIn = builtInOf(step);
    if (builtIn?.kind === 'program' && !builtIn.path.includes('{{'))
      fromPrograms.push(...namesGivenBy(await readProgram(builtIn.path, { kind: 'step', location }, run)));
  }
  return { fromPrograms, readsMail: all.map(builtInOf).some(readsMail) };
}
