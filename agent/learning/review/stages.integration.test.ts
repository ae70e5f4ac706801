import { expect, test } from 'vitest';
import { storeRun } from '../../results/history/testing/runs.ts';
import { aStep, aTest } from '../../results/reports/testing/records.ts';
import { makeProject } from '../../testing/project.ts';
import { startScriptedModel } from '../../testing/scripted-model.ts';
import { savePendingReview } from './pending-review.ts';
import { reviewRuns } from './queue.ts';

test("the verifier is shown no other model's test, even when its own has been classed as a flake", async () => {
  const answers = {
    reviewer: {
      failures: [{ test: 1, reason: 'It was slow.', class: 'flake' }],
      lessons: [{ test: 1, step: 1, kind: 'caution', text: 'Wait for the cart to open.', replaces: null }],
    },
    verifier: { statements: [] },
  };
  await using model = await startScriptedModel({ instead: ({ name }) => answers[name] });
  await using project = await makeProject({ 'qa/config.yaml': 'models:\n  own: { vision: false }\n' });
  const tests = [aTest({ verdict: 'timeout' }), aTest({ steps: [aStep({ text: 'Open the private cart' })] })];
  const { path, record } = storeRun(project.dir, 1, tests);
  const noted = { name: 'Buy a cap', file: 'qa/tests/cap.md', outcome: 'other', usedModel: true };
  const pending = { version: 1, startedAt: record.startedAt, mayLearn: true, secrets: [], tries: 0 };
  await savePendingReview(path, { ...pending, tests: [{ ...noted, model: 'own' }, noted] });

  await reviewRuns({ projectDir: project.dir, env: model.env });
  const { prompt } = model.requests.find(({ name }) => name === 'verifier');
  expect(prompt).not.toContain('private');
  expect(prompt).toContain('Open the cart');
});
