import { describeError } from '../base/errors.ts';
import { parseSnapshot } from '../driver/snapshot.ts';
import { guidanceForPlan } from '../learning/knowledge/guidance.ts';
import { pageText } from '../step/page-text.ts';
import type { Plan, Test } from '../tests/test.ts';
import type { AttemptContext } from './context.ts';
import { openLoggedIn, roleOf } from './login.ts';
import { openApp, openTest, valuesFor } from './open-test.ts';

/** A test with its steps. Planning has a browser of its own, so that a first run starts just as every rerun will. */
export async function withPlan(test: Test, attempt: AttemptContext): Promise<Test> {
  if (!test.plan) return test;
  const { run, target, model, signal } = attempt;
  run.emit({ type: 'planning', name: test.name });
  const role = roleOf(test, target);
  const context =
    role === undefined ? await openTest(test, attempt) : (await openLoggedIn(test, role, attempt)).context;
  const { driver, knowledge } = context;
  try {
    await openApp(context);
    const { url, screenshot } = driver.view;
    const problemWith = (plan: Plan): string | undefined => {
      try {
        valuesFor({ ...test, steps: plan.steps }, attempt);
        return undefined;
      } catch (error) {
        return describeError(error);
      }
    };
    const snapshot = pageText(parseSnapshot(await driver.snapshotWithin(12_000)));
    const plan = await test.plan({
      ...{ modelClient: model, role, signal, problemWith, url: target.url },
      requireCalibratedModel: () => run.calibration.require(model),
      firstScreen: { path: driver.site.pathOf(url), snapshot, screenshot },
      knowledge: (topic) =>
        [knowledge.brief(topic, 6_000), guidanceForPlan(knowledge, topic)].filter(Boolean).join('\n\n'),
      variables: Object.keys({ ...run.config.variables, ...target.variables, ...test.variables }),
    });
    return { ...test, ...plan, ticket: test.ticket && { ...test.ticket, ...plan.ticket } };
  } finally {
    await driver.close();
  }
}
