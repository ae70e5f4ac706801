import { describe, expect, test } from 'vitest';
import { bugs, redesigns } from '../../examples/shop/index.ts';
import { testFiles } from '../../examples/shop/project.ts';
import { readModelSettings } from '../../llm/index.ts';
import { apps } from './apps.ts';
import { withoutModel } from './run-trial.ts';
import { findingOf, score } from './score.ts';
import { planTrials, trialKey } from './trials.ts';

const result = (trial, fields = {}) => ({
  verdict: 'passed',
  modelCalls: 0,
  promptTokens: 0,
  completionTokens: 0,
  durationMs: 1,
  models: [],
  ...trial,
  ...fields,
});

describe('the plan', () => {
  test('runs every test twice, each bug once, and every test twice for each redesign', () => {
    expect(planTrials(apps.shop, {})).toHaveLength(
      testFiles.size * 2 + bugs.length + testFiles.size * redesigns.length * 2,
    );
  });

  test.each([apps.redmine, apps.dokuwiki])('has a fault for every test of $name, also with no memory', (app) => {
    const cold = planTrials(app, { cold: true }).filter(({ phase }) => phase === 'cold');
    expect(cold).toHaveLength(app.bugs.length);
    expect(new Set(cold.map(({ test }) => test))).toEqual(new Set(app.tests.keys()));
  });

  test('takes only what a filter needs', () => {
    expect(planTrials(apps.shop, { bug: ['wrong-total'] }).map(trialKey)).toEqual([
      'first/cart-total',
      'again/cart-total',
      'bugs/wrong-total/cart-total',
    ]);
    expect(planTrials(apps.shop, { test: ['sort'], redesign: ['dark-theme'] }).map(trialKey)).toEqual([
      'first/sort',
      'again/sort',
      'redesigns/dark-theme/sort',
      'settled/dark-theme/sort',
    ]);
    expect(() => planTrials(apps.shop, { test: ['nope'] })).toThrow('no test called "nope"');
  });

  test.each([apps.shop, apps.redmine, apps.actual])('has regressions and harmless changes for $name', (app) => {
    const planned = planTrials(app, { phase: ['regressions', 'harmless'] });
    const keysOf = (phase) => new Set(planned.filter((trial) => trial.phase === phase).map(trialKey));
    expect(keysOf('regressions').size).toBe(15);
    expect(keysOf('harmless').size).toBe(10 * app.tests.size);
    expect(app.regressions.filter(({ caughtBy }) => !app.tests.get(caughtBy.test)?.startsWith('qa/tests/'))).toEqual(
      [],
    );
  });

  test('narrows regressions as bugs, and harmless changes as redesigns', () => {
    const phase = ['regressions', 'harmless'];
    expect(planTrials(apps.shop, { phase: ['regressions'], bug: ['pager-stuck'] }).map(trialKey)).toEqual([
      'first/paging',
      'again/paging',
      'regressions/pager-stuck/paging',
    ]);
    expect(planTrials(apps.shop, { phase, test: ['paging'], redesign: ['all'] }).map(trialKey)).toEqual([
      'first/paging',
      'again/paging',
      'regressions/pager-stuck/paging',
      'harmless/all/paging',
    ]);
    expect(() => planTrials(apps.shop, { bug: ['pager-stuck'] })).toThrow('no bug called "pager-stuck"');
    expect(() => planTrials(apps['redmine-intl'], { phase })).toThrow('nothing for the phase "regressions"');
  });
});

test('a trial with no model gets none of its variables', () => {
  const env = { PATH: '/bin', LLM_CLIENT: 'openai', OPENAI_API_KEY: 'key', OLLAMA_MODEL: 'small' };
  expect(readModelSettings(env)).toBeDefined();
  expect(withoutModel(env)).toEqual({ PATH: '/bin' });
});

describe('the score', () => {
  const regression = { phase: 'regressions', test: 'paging', change: 'pager-stuck' };
  const bug = { phase: 'bugs', test: 'cart-total', change: 'wrong-total' };

  test.each([
    [bug, { verdict: 'failed', stoppedAt: 7 }, undefined],
    [bug, { verdict: 'failed', stoppedAt: 2 }, 'wrong step'],
    [bug, { verdict: 'failed', stoppedAt: 2, code: 'UNEXPECTED_CHANGE' }, undefined],
    [bug, { verdict: 'passed' }, 'false pass'],
    [bug, { verdict: 'passed', bugStruck: false }, 'bug not met'],
    [bug, { verdict: 'healed' }, 'false pass'],
    [bug, { verdict: 'broken', stoppedAt: 7 }, 'could not test'],
    [bug, { verdict: 'timeout', stoppedAt: 7 }, 'could not test'],
    [regression, { verdict: 'failed', stoppedAt: 2 }, undefined],
    [regression, { verdict: 'failed', stoppedAt: 1 }, 'wrong step'],
    [regression, { verdict: 'failed', stoppedAt: 2, modelCalls: 1 }, 'not free'],
    [regression, { verdict: 'passed' }, 'missed'],
    [regression, { verdict: 'passed', bugStruck: false }, 'bug not met'],
    [{ phase: 'harmless' }, {}, undefined],
    [{ phase: 'harmless' }, { verdict: 'failed' }, 'false alarm'],
    [{ phase: 'first' }, { modelCalls: 9 }, undefined],
    [{ phase: 'first' }, { verdict: 'timeout' }, 'false alarm'],
    [{ phase: 'again' }, { modelCalls: 1 }, 'not free'],
    [{ phase: 'again' }, { memoryChanged: true }, 'memory changed'],
    [{ phase: 'redesigns' }, { verdict: 'healed', modelCalls: 1 }, undefined],
    [{ phase: 'redesigns' }, { verdict: 'failed' }, 'false alarm'],
    [{ phase: 'settled' }, { modelCalls: 1 }, 'not free'],
  ])('takes %j with %j for %s', (trial, fields, finding) => {
    expect(findingOf(apps.shop, result(trial, fields))).toBe(finding);
  });

  test.each([
    [{ stoppedOn: 'The due date is 2031-03-15', bugStruck: true }, undefined],
    [{ stoppedOn: 'Open the issue', bugStruck: true }, 'wrong step'],
    [{ stoppedOn: 'The due date is 2031-03-15', bugStruck: false }, 'false alarm'],
  ])('takes a ticket that failed with %j for %s', (fields, finding) => {
    const trial = { phase: 'cold', test: 'RM-101', change: 'due-date-lost' };
    expect(findingOf(apps.redmine, result(trial, { verdict: 'failed', ...fields }))).toBe(finding);
  });

  test('gives a redesign no credit while one of its tests has failed or not run', () => {
    const planned = planTrials(apps.shop, {
      test: ['sort', 'search'],
      redesign: ['dark-theme', 'cookie-notice', 'extra-wrappers'],
    });
    const results = planned
      .filter(({ change, test }) => !(change === 'cookie-notice' && test === 'sort'))
      .map((trial) =>
        result(trial, trial.change === 'extra-wrappers' && trial.test === 'sort' ? { verdict: 'failed' } : {}),
      );
    expect(score(apps.shop, planned, results).redesigns).toEqual({ run: 3, survived: 1, freeAgain: 1 });
  });
});
