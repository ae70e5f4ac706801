import { expect, test } from 'vitest';
import { chooseDone, chooseFailed } from './transition.ts';

const inQa = { name: 'In QA', statusCategory: { key: 'indeterminate' } };
const to = (status, { name = status, key = 'done', fields = {} } = {}) => ({
  id: name,
  name,
  fields,
  to: { name: status, statusCategory: { key } },
});
const resolutions = (...names) => ({
  resolution: { required: true, allowedValues: names.map((name) => ({ id: name, name })) },
});
const outcome = (decision) =>
  decision.why ?? [decision.transition.name, decision.fields?.resolution.id].join(' ').trim();

test.each([
  [[to("Won't Do"), to('Duplicate'), to('Done')], {}, /^Done$/],
  [[to('Abgelehnt'), to('Fertig')], {}, /^Fertig$/],
  [[to('Closed', { name: 'Close as duplicate' }), to('Closed', { name: 'Close' })], {}, /^Close$/],
  [[to('Closed', { name: 'Shelve' }), to('Closed', { name: 'QA passed' })], {}, /^QA passed$/],
  [[to('Closed', { name: 'Shelve' }), to('Closed', { name: 'Sign off' })], {}, /"Shelve" and "Sign off" each lead/],
  [[to('Closed', { name: 'Shelve' }), to('Closed', { name: 'Sign off' })], { doneStatus: 'Sign off' }, /^Sign off$/],
  [[to('Closed', { name: 'Abort' })], {}, /no transition leads/],
  [[to('Won’t Fix')], {}, /no transition leads .* Jira offers: Won’t Fix/],
  [[to('Parked')], {}, /Set JIRA_DONE_STATUS if one of these does/],
  [[to('Done', { key: 'indeterminate' })], {}, /no transition leads/],
  [[to('Done'), to('Closed')], {}, /Done and Closed could each be meant/],
  [[], {}, /Jira offers no transition/],
  [[to('Done'), to('Closed')], { doneStatus: 'closed' }, /^Closed$/],
  [[to('Done'), to('Staged', { name: 'Pass QA', key: 'indeterminate' })], { doneStatus: 'Pass QA' }, /^Pass QA$/],
  [[to('Done')], { doneStatus: 'Live' }, /no transition leads to "Live"/],
  [[to("Won't Do")], { doneStatus: "Won't Do" }, /does not mean a success/],
  [[to('Done', { fields: resolutions("Won't Fix", 'Not Done', 'Fixed') })], {}, /^Done Fixed$/],
  [[to('Done', { fields: resolutions('Duplicate', 'Sorted') })], {}, /none of the resolutions/],
  [[to('Done', { fields: resolutions('Duplicate', 'Sorted') })], { resolution: 'sorted' }, /^Done Sorted$/],
  [[to('Done', { fields: { fixVersions: { name: 'Fix versions', required: true } } })], {}, /fill in Fix versions/],
])('the way to Done, case %#', (offered, settings, expected) => {
  expect(outcome(chooseDone(offered, inQa, settings))).toMatch(expected);
});

test('a ticket that is closed is left alone', () => {
  expect(outcome(chooseDone([to('Done')], to('Closed').to, {}))).toBe('it is closed already');
  expect(outcome(chooseDone([to('Done')], to('Duplicate').to, { doneStatus: 'Done' }))).toBe('it is closed already');
});

test('the status for failures never closes a ticket', () => {
  const offered = [to('Done'), to('To Do', { name: 'Reopen', key: 'new' })];
  expect(outcome(chooseFailed(offered, inQa, 'to do'))).toBe('Reopen');
  expect(outcome(chooseFailed(offered, inQa, 'Done'))).toMatch('would close a ticket that has failed');
});
