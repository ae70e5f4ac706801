// Pages as older server-side apps write them: captions beside values, counts in headings, their own forms of values.
import { expect, test } from 'vitest';
import { serveSite } from '../testing/site.ts';
import { projectWith, useAgent } from './testing/harness.ts';
import { ref, startScriptedModel } from './testing/scripted-model.ts';

const { run } = useAgent();

const task = ({
  id = 7,
  owner = 'Kim',
  author = 'Sam',
  spent = '3:30',
  due = '03/15/2031',
  notes = ['Soon', 'Done'],
}) => `
  <a href="/">Task</a> <button>Back to top</button> <p>By <a href="/">${author}</a></p>
  <div><h3>Notes (${id})</h3><ul>${notes.map((note) => `<li>${note}</li>`).join('')}</ul></div>
  <div><h3>Links</h3><ul><li>None</li></ul></div>
  <div><div>Owner:</div><div><a href="/">${owner}</a></div></div>
  <div><div>Spent:</div><div>${spent} h</div></div>
  <div><div>Due:</div><div>${due}</div></div>`;

/** Learns one step on the usual page, and gives a way to replay it on others with no model. */
async function learned(text, step) {
  await using model = await startScriptedModel({ steps: [{ words: /./, claims: () => [text], ...step }] });
  const project = await projectWith({ test: [text] });
  const outcomeOn = async (page, options) => {
    await using app = await serveSite({ '/': task(page) });
    return (await run(project, { app, ...options })).outcome;
  };
  return {
    first: await outcomeOn({}, { model }),
    outcomeOn,
    [Symbol.asyncDispose]: () => project[Symbol.asyncDispose](),
  };
}

test.concurrent.each([
  ['The time spent should be three and a half hours', '3:30 h', { spent: '3:00' }],
  ['The time spent should be 3.5 hours', '3:30 h', { spent: '3:05' }],
  ['It should be due on 2031-03-15', '03/15/2031', { due: '03/16/2031' }],
])('"%s" is checked as the page writes it', async (text, shown, wrong) => {
  await using step = await learned(text, { check: (prompt) => `assertText(${ref(prompt, shown)}, '${shown}')` });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn(wrong)).toMatch(/^failed/);
});

test.concurrent('a figure that is no form of the expected one is still refused', async () => {
  const check = (prompt) => `assertText(${ref(prompt, '3:30')}, '3:30 h')`;
  await using step = await learned('The time spent should be 4.5 hours', { check });
  expect(step.first).toMatch(/^broken: .*does not give the number/);
});

test.concurrent('a link is read by its caption, so the same name elsewhere does not pass', async () => {
  const check = (prompt) => `assertText(${ref(prompt, 'link "Kim"')}, 'Kim')`;
  await using step = await learned('The owner should be Kim', { check });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn({ owner: 'Sam', author: 'Kim' })).toMatch(/^failed/);
});

test.concurrent("a box is found by its heading's words, without its count", async () => {
  const check = (prompt) => `assertText(${ref(prompt, 'list [')}, 'Done')`;
  await using step = await learned('The notes should say "Done"', { check });
  expect([step.first, await step.outcomeOn({ id: 8 })]).toEqual(['passed', 'passed']);
});

test.concurrent('absence is checked in every match', async () => {
  await using step = await learned('No item should say "Late"', {
    check: () => `assertNoText('role=listitem', 'Late')`,
  });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn({ notes: ['Soon', 'Late'] })).toMatch(/^failed/);
});

test.concurrent("a value counts as checked when it is given to the check's own function", async () => {
  const check = () =>
    `const at = (word) => getTexts('role=listitem').indexOf(word); assertThat(at('Soon') >= 0 && at('Soon') < at('Done'))`;
  await using step = await learned('"Soon" should come before "Done"', { check });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn({ notes: ['Done', 'Soon'] })).toMatch(/^failed/);
});

test.concurrent.each([
  ['link "Task"', /^passed/],
  ['button "Back to top"', /^broken: .*No check was false before/],
])('going back to the page that is open, by the %s, needs no change only if it loads', async (control, outcome) => {
  await using step = await learned('Back on the task, the owner should be Kim', {
    action: () => 'Go back to the task',
    program: (prompt) => `click(${ref(prompt, control)})`,
    claims: () => ['On the task, the owner should be Kim'],
    check: (prompt) => `assertText(${ref(prompt, 'link "Kim"')}, 'Kim')`,
  });
  expect(step.first).toMatch(outcome);
});

test.concurrent('a check that was written on a wrong text passes once the text is right', async () => {
  const text = 'The greeting should read "Hello there"';
  const check = (prompt) => `assertText(${ref(prompt, 'Hello')}, 'Hello there')`;
  const holds = (prompt) => prompt.includes('"Hello there" [');
  await using model = await startScriptedModel({
    steps: [{ words: /./, claims: () => [text], check, holds }],
  });
  await using project = await projectWith({ test: [text] });
  const outcomeOn = async (greeting) => {
    await using app = await serveSite({ '/': `<p>One</p><p>${greeting}</p><p>Two</p>` });
    return (await run(project, { app, model })).outcome;
  };
  expect(await outcomeOn('**Hello** there')).toMatch(/^failed/);
  expect(await project.read('qa/memory')).toEqual({});
  expect(await outcomeOn('Hello there')).toBe('passed');
});
