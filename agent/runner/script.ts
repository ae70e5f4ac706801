// What a test that passed did, as data from which it can be written for another tool.
import { unique } from '../base/text.ts';
import type { Program } from '../built-in/program.ts';
import { callSource } from '../code/outline.ts';
import type { Site } from '../project/site.ts';
import type { ScriptStep, TestScript } from '../results/record.ts';
import type { TestContext } from '../step/context.ts';
import { writtenText } from '../tests/test.ts';
import type { AttemptContext } from './context.ts';
import { browserOptions } from './open-test.ts';
import type { UserBrowser } from './users.ts';

export function openingStep(site: Site): ScriptStep {
  const path = site.pathOf(site.url);
  return { text: `Visit ${path}`, browser: 0, parts: [{ program: callSource('navigate', path), checks: [] }] };
}

export function programStep(title: string, { name, program }: Program): ScriptStep {
  return { text: `${title} ${name}`, browser: 0, parts: [{ program: '', checks: [], ownProgram: program }] };
}

/** The steps and the objective of the test that has just run in these browsers. */
export function scriptSteps({ test, values }: TestContext, browsers: Pick<UserBrowser, 'history'>[]): ScriptStep[] {
  const objective = test.objective && values.expand(test.objective);
  const stepOf = (number: number, text: string): ScriptStep[] =>
    browsers.flatMap(({ history }, browser) => {
      const own = history.finished.filter((step) => step.number === number && !step.isOfOtherUser);
      const parts = (number > 0 ? own : own.slice(-1).filter((step) => step.text === objective)).map(
        ({ routine: { expectsChange: _, ...part }, action }) => ({
          ...part,
          opensTab: (action && action.after.tabs.length > Math.max(1, action.before.tabs.length)) || undefined,
        }),
      );
      return parts.length > 0 ? { text, browser, parts } : [];
    });
  return [
    ...test.steps.flatMap((step, index) => stepOf(index + 1, values.expand(writtenText(step)))),
    ...(objective ? stepOf(0, `Objective: ${objective}`) : []),
  ];
}

export function scriptOf(
  context: TestContext,
  browsers: UserBrowser[],
  { run, target }: AttemptContext,
  around: { opensApp: boolean; setups: Program[]; teardown?: Program; suiteTeardown?: Program },
): TestScript {
  const { values, limits, driver } = context;
  const { opensApp, setups, teardown, suiteTeardown } = around;
  return {
    browsers: browsers.map(({ name, role, login, screen }) => ({
      name,
      options: browserOptions(run.config, target, screen),
      login: role === undefined ? undefined : { role, steps: login?.steps },
    })),
    opensApp,
    variables: values.variables(),
    // The faults that a test met and still passed were expected, or came from polling.
    ignoreErrors: unique([...limits.ignoreErrors, ...browsers.flatMap((one) => [...one.driver.activity.faults])]).map(
      (fault) => fault.replace(` ${driver.site.base}/`, ' /'),
    ),
    ignoreRegions: driver.settings.regions,
    steps: [...setups.map((setup) => programStep('Setup', setup)), ...scriptSteps(context, browsers)],
    teardown: teardown && programStep('Teardown', teardown),
    suiteTeardown: suiteTeardown && programStep('Teardown', suiteTeardown),
  };
}
