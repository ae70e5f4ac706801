import { describeError } from '../base/errors.ts';
import { guidanceForPlan } from '../learning/knowledge/guidance.ts';
import { requireSoundModel } from '../step/control.ts';
import type { Plan, Test } from '../tests/test.ts';
import { openLoggedIn, roleOf } from './login.ts';
import { openApp, openStage, type TestContext, valuesFor } from './open-stage.ts';

/** A test with its steps. Planning has a browser of its own, so that a first run starts just as every rerun will. */
export async function withPlan(test: Test, context: TestContext): Promise<Test> {
  if (!test.plan) return test;
  const { run, target, modelClient, signal } = context;
  run.emit({ type: 'planning', name: test.name });
  const role = roleOf(test, target);
  const stage = role === undefined ? await openStage(test, context) : (await openLoggedIn(test, role, context)).stage;
  try {
    await openApp(stage);
    const { browser, site, knowledge } = stage;
    const { url, screenshot } = browser.view;
    const problemWith = (plan: Plan): string | undefined => {
      try {
        valuesFor({ ...test, steps: plan.steps }, context);
        return undefined;
      } catch (error) {
        return describeError(error);
      }
    };
    const plan = await test.plan({
      ...{ modelClient, role, signal, problemWith, url: target.url },
      requireSoundModel: () => requireSoundModel({ stage }),
      firstScreen: { path: site.pathOf(url), snapshot: await browser.snapshotWithin(12_000), screenshot },
      knowledge: (topic) =>
        [knowledge.brief(topic, 6_000), guidanceForPlan(knowledge, topic)].filter(Boolean).join('\n\n'),
      variables: Object.keys({ ...run.config.variables, ...target.variables, ...test.variables }),
    });
    return { ...test, ...plan, ticket: test.ticket && { ...test.ticket, ...plan.ticket } };
  } finally {
    await stage.close();
  }
}
