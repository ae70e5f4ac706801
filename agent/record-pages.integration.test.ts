// Pages as older server-side apps write them: captions beside values, counts in headings, their own forms of values.
import { expect, test } from 'vitest';
import { serveSite } from '../testing/site.ts';
import { projectWith, useAgent } from './testing/harness.ts';
import { fromTest, ref, shows, startScriptedModel } from './testing/scripted-model.ts';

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
  await using model = await startScriptedModel({
    steps: [{ words: /./, claims: () => [{ words: text, kind: 'unchanged', values: step.values }], ...step }],
  });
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
  [
    'The time spent should be three and a half hours',
    ['three and a half hours', 'duration', '12600'],
    '3:30',
    { spent: '3:00' },
  ],
  ['Der Aufwand beträgt 3,5 Stunden', ['3,5 Stunden', 'duration', '12600'], '3:30', { spent: '3:05' }],
  ['Es ist am 15.03.2031 fällig', ['15.03.2031', 'date', '2031-03-15'], '03/15', { due: '03/16/2031' }],
  ['期日は2031年3月15日である', ['2031年3月15日', 'date', '2031-03-15'], '03/15', { due: '03/15/2032' }],
])('"%s" is compared by value', async (text, [words, type, value], shown, wrong) => {
  await using step = await learned(text, {
    values: [{ words, type, value }],
    check: (prompt) => shows(ref(prompt, shown), words),
  });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn(wrong)).toMatch(/^failed/);
});

test.concurrent('a figure that is no form of the expected one is refused', async () => {
  const check = (prompt) => shows(ref(prompt, '3:30'), '3:30 h');
  await using step = await learned('The time spent should be 4.5 hours', { check });
  expect(step.first).toMatch(/^broken: .*a number that the test does not give/);
});

test.concurrent('a link is read by its caption, so the same name elsewhere does not pass', async () => {
  await using step = await learned('The owner should be Kim', {
    check: (prompt) => shows(ref(prompt, 'link "Kim"'), 'Kim'),
  });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn({ owner: 'Sam', author: 'Kim' })).toMatch(/^failed/);
});

test.concurrent("a box is found by its heading's words, without its count", async () => {
  await using step = await learned('The notes should say "Done"', {
    check: (prompt) => shows(ref(prompt, 'list '), 'Done'),
  });
  expect([step.first, await step.outcomeOn({ id: 8 })]).toEqual(['passed', 'passed']);
});

test.concurrent('absence is checked in every match, and in any letter case', async () => {
  await using step = await learned('No item should say "Late"', {
    check: () => ({ ...shows('role=listitem', 'Late'), not: true }),
  });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn({ notes: ['Soon', 'late'] })).toMatch(/^failed/);
});

test.concurrent.each([
  ['typed', { target: 'role=listitem', is: 'order', expected: fromTest('Soon', 'Done') }],
  [
    'free code',
    {
      is: 'code',
      target: `const at = (word) => getTexts('role=listitem').indexOf(word); assertThat(at('Soon') >= 0 && at('Soon') < at('Done'))`,
    },
  ],
])('an order is checked by %s', async (_kind, check) => {
  await using step = await learned('"Soon" should come before "Done"', { check: () => check });
  expect(step.first).toBe('passed');
  expect(await step.outcomeOn({ notes: ['Done', 'Soon'] })).toMatch(/^failed/);
});

test.concurrent.each([
  ['link "Task"', /^passed/],
  ['button "Back to top"', /^broken: .*No check was false before/],
])('going back to the page that is open, by the %s, needs no change only if it loads', async (control, outcome) => {
  await using step = await learned('Back on the task, the owner should be Kim', {
    program: (prompt) => `click('${ref(prompt, control)}')`,
    claims: () => ['the owner should be Kim'],
    holds: () => 'already',
    check: (prompt) => shows(ref(prompt, 'link "Kim"'), 'Kim'),
  });
  expect(step.first).toMatch(outcome);
});

test.concurrent('a check that was written on a wrong text passes once the text is right', async () => {
  const text = 'The greeting should read "Hello there"';
  const holds = (prompt) => !/^ *e\d+ "\*\*Hello/m.test(prompt);
  const check = (prompt) => shows(ref(prompt, holds(prompt) ? 'Hello' : '**Hello'), 'Hello there');
  await using model = await startScriptedModel({
    steps: [{ words: /./, claims: () => [text], check, holds }],
  });
  await using project = await projectWith({ test: [text] });
  const outcomeOn = async (greeting) => {
    await using app = await serveSite({ '/': `<p>One</p><p>${greeting}</p><p>Two</p>` });
    return (await run(project, { app, model })).outcome;
  };
  expect(await outcomeOn('**Hello** there')).toMatch(/^failed/);
  expect(await outcomeOn('Hello there')).toBe('passed');
});
