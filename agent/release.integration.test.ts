// What version 0.1.0 wrote into a user's project must go on working, with no model and no change to the files.
import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reviewRuns } from './index.ts';
import { readForgotten } from './learning/knowledge/learned.ts';
import { listKnowledge } from './learning/knowledge/library.ts';
import { digestRun, digestText, listRuns, testHistory } from './results/history/index.ts';
import { readRun, writeRun } from './results/store/index.ts';
import { useAgent } from './testing/harness.ts';
import { startPantry } from './testing/pantry.ts';
import { makeProject } from './testing/project.ts';

const { run } = useAgent();

const release = join(import.meta.dirname, 'testing/release');
const testFile = (name) => (name === 'ticket' ? 'qa/tickets/P-1.md' : `qa/tests/${name}.md`);

async function releasedProject() {
  const project = await makeProject();
  await cp(join(release, 'qa'), join(project.dir, 'qa'), { recursive: true });
  await cp(join(release, 'state'), join(project.dir, '.baas'), { recursive: true });
  return project;
}

/** No model is configured, so a step that needed one would be broken. */
async function replay(name, switches) {
  await using project = await releasedProject();
  const files = await project.read('qa');
  const result = await run(project, { targets: [testFile(name)], switches });
  // A pass adds the effects of its test.
  expect(await project.read('qa')).toEqual({ ...files, ...(await project.read('qa/effects')) });
  return result;
}

const remembered = (count) => Array(count).fill('remembered');

test.each([
  ['stock', [], [...remembered(6), 'literal']],
  ['stock', ['other-stock'], [...remembered(6), 'literal']],
  ['order', [], remembered(6)],
  ['order', ['other-stock', 'sizes'], remembered(6)],
  ['restock', [], remembered(2)],
  ['restock', ['banner'], remembered(2)],
  ['reworded', [], remembered(1)],
  ['record', [], remembered(2)],
  ['caller', [], [...remembered(2), 'literal']],
  ['ticket', [], ['remembered', 'literal']],
])('%s replays on the pantry with %j', async (name, switches, expected) => {
  const { outcome, rungs, modelCalls, warnings, first } = await replay(name, switches);
  expect([outcome, rungs, modelCalls, warnings]).toEqual(['passed', expected, 0, []]);
  expect(first.objectiveResult?.verdict).toBe(name === 'reworded' ? 'success' : undefined);
});

test.each([
  ['dead-order', 'order', 4],
  ['loses-order', 'order', 6],
  ['dead-add', 'stock', 1],
  ['500', 'stock', 1],
  ['wrong-total', 'stock', 3],
  ['wrong-row', 'stock', 4],
  ['wrong-file', 'stock', 5],
  ['loses-item', 'reworded', 1],
  ['wrong-total', 'caller', 2],
  ['wrong-row', 'ticket', 1],
])('the fault %s fails %s at step %i', async (fault, name, step) => {
  const { outcome } = await replay(name, [fault]);
  expect(outcome).toMatch(new RegExp(`^failed: Step ${step}: `));
});

test('a saved login is used, and not made again', async () => {
  await using project = await makeProject();
  await cp(join(release, 'qa'), join(project.dir, 'qa'), { recursive: true });
  await using app = await startPantry();
  // The file's name depends on the app's port, so a first run has to show it.
  await run(project, { app, targets: [testFile('account')] });
  const [path] = Object.keys(await project.read('.baas/logins'));
  const [name] = await readdir(join(release, 'state/logins'));
  const saved = await readFile(join(release, 'state/logins', name), 'utf8');
  const { state, landing } = JSON.parse(saved);
  await project.write({ [path]: saved.replaceAll(new URL(landing.url).origin, app.url) });
  app.sessions.clear();
  app.sessions.add(state.cookies[0].value);
  app.requests.length = 0;
  expect((await run(project, { app, targets: [testFile('account')] })).outcome).toBe('passed');
  expect(app.requests).not.toContain('POST /account');
});

test('knowledge is listed whole', async () => {
  await using project = await releasedProject();
  const kinds = (await listKnowledge(project.dir)).map(({ kind }) => kind);
  expect(kinds).toEqual(['note', 'document', 'caution', 'fact', 'procedure']);
  expect(await readForgotten(project.dir, undefined)).toMatchObject([{ kind: 'fact' }]);
});

test('runs open in the history, the digest and the reports', async () => {
  await using project = await releasedProject();
  const runs = await listRuns(project.dir, { warn: expect.fail });
  expect(runs.map(({ verdict }) => verdict)).toEqual(['passed', 'broken', 'failed', 'passed']);
  const { results } = await testHistory(project.dir, 'Restock the pantry');
  expect(results).toMatchObject([{ verdict: 'failed', failureClass: 'app_bug' }, { verdict: 'passed' }]);

  const told = [['Be greeted'], ['needs a model', 'environment'], ['$16', 'app bug'], ['Restock the pantry']];
  for (const [index, { runId, verdict }] of runs.entries()) {
    const stored = await readRun(project.dir, runId);
    const { html, markdown, junit } = await writeRun(stored.path, stored.record);
    const texts = await Promise.all([html, markdown, junit].map((path) => readFile(path, 'utf8')));
    const digest = digestText(await digestRun(project.dir, stored));
    for (const text of verdict === 'passed' ? texts : [...texts, digest]) {
      for (const words of told[index]) expect(text).toContain(words);
      expect(text).not.toContain('undefined');
    }
  }
});

test('a review that was left unfinished is completed', async () => {
  await using project = await releasedProject();
  const files = await project.read('qa');
  expect(await reviewRuns({ projectDir: project.dir, env: {} })).toMatchObject([{ isFinished: true }]);
  expect(await reviewRuns({ projectDir: project.dir, env: {} })).toEqual([]);
  expect(await project.read('qa')).toEqual(files);
});
