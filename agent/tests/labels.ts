// What people call the parts of a test, in labels, headings, keys and the headers of tables.

import { fold } from '../base/text.ts';

const labels = {
  name: 'name, title, scenario, test, test case, test name',
  objective: 'objective, goal, purpose, aim',
  steps: 'steps, test steps, actions, procedure',
  action: 'action, step, test step, step action, step description, do, when, given',
  expected: `expect, expects, expected, expectation, expectations, expected result, expected results, expected outcome,
    expected outcomes, expected output, expected behaviour, expected behavior, expect result, step result, then,
    step expected result, verify, verification, assert, assertion`,
  result: 'result, results, outcome, test result',
  data: 'test data',
  notes: 'note, notes, description, summary, context, comment, comments',
  preconditions: 'precondition, preconditions, pre condition, pre conditions, prerequisite, prerequisites',
  metadata: 'id, priority, severity, author, owner, version, created, updated, date, ticket, jira',
  target: 'target, url, base url',
  login: 'login, log in as, login as, role',
  model: 'model',
  tags: 'tag, tags, labels',
  timeout: 'timeout, time limit',
  variables: 'variables, vars',
  expectErrors: 'expect errors',
  /** It could be a result, or the setting above. */
  someError: 'expect error, expected error, expected errors',
  commandTimeout: 'command timeout',
  maxActions: 'max actions',
  maxModelCalls: 'max model calls',
  setup: 'setup, set up',
  teardown: 'teardown, tear down, cleanup, clean up',
  quarantine: 'quarantine, quarantined',
  parallel: 'parallel',
  background: 'background',
  outline: 'scenario outline, scenario template',
  examples: 'examples',
  device: 'device, devices',
  viewport: 'viewport',
  unsupported: 'locale, timezone',
};

/** These could as well begin a step, so they count only where none can: in a header, in bold or outside a list. */
const headers = {
  counter: 'no, nr, number, s no, sl no, sr no, step no, step number, step id',
  action: 'instruction, instructions, step details, user action',
  data: 'data, input, inputs, input data, value, values, step data',
  metadata: `test id, test case id, case id, tc id, status, type, test type, component, module, feature, section, folder,
    requirement, requirements, references, links, overview, estimate, environment, browser, tester, created by, remarks,
    attachments, screenshot, automated, automation status, actual, actual result, actual results, pass/fail`,
};

export type Field = keyof typeof labels | keyof typeof headers;

function spellingOf(label: string): string {
  return fold(label.replaceAll('(s)', 's').replace(/[_*:：.#/-]/g, ' '));
}

/** Looks up a label in a table of names that are parted by commas. The spaces of a name may be left out. */
export function lookUpIn<Key extends string>(table: Record<Key, string>, spell = spellingOf) {
  const keys = new Map<string, Key>();
  for (const [key, names] of Object.entries(table) as [Key, string][])
    for (const name of names.split(',').map(spell)) keys.set(name, key).set(name.replaceAll(' ', ''), key);
  return (label: string): Key | undefined => keys.get(spell(label));
}

const [asLabel, asHeader] = [lookUpIn(labels), lookUpIn(headers)];

/** The field that a label stands for, however it is spelled. Steps and results may be numbered: "Step 2". */
export function fieldOf(label: string): Field | undefined {
  const words = spellingOf(label).split(' ');
  const numbered = Number(words.pop()) >= 0 ? asLabel(words.join(' ')) : undefined;
  return asLabel(label) ?? (isOfStep(numbered) ? numbered : undefined);
}

export function headerOf(label: string): Field | undefined {
  return spellingOf(label) === '' ? 'counter' : (fieldOf(label) ?? asHeader(label));
}

export function isOfStep(field: Field | undefined): boolean {
  return field === 'action' || field === 'expected' || field === 'result';
}

export function isNote(field: Field | undefined): boolean {
  return field === 'notes' || field === 'preconditions' || field === 'data' || field === 'metadata';
}
