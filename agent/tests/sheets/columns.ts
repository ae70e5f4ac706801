// What the tools for managing tests call the columns of their exports.
import { type Field, headerOf, lookUpIn } from '../labels.ts';

export type Column = Field | 'id' | 'summary';

const asExported = lookUpIn({
  id: 'id, key, test id, test case id, case id, tc id, tc no, issue id, issue key, test key, test case key, test case no',
  name: 'test case name, test case title, test title, case title, test summary, test scenario, scenario name',
  summary: 'summary',
  counter: 'test step no, test step number, step order, order, index',
  action: 'steps actions, step actions, test step description, test step action, test script, steps to reproduce',
  expected: 'step expected, steps result, steps results, steps expected result, test step expected result',
  data: 'steps data',
  notes: 'test description, test case description, additional info, postcondition, postconditions, post conditions',
  metadata: `section hierarchy, section depth, section description, suite, suite id, suite parent id, suite without cases,
    test suite, template, forecast, created on, created at, created date, updated by, updated on, updated at,
    last modified, modified by, automation, automation type, execution type, is converted, is flaky, is muted, layer,
    behavior, steps type, milestone, milestone id, project, components, estimated time, coverage, test priority,
    issue type, work item type, area path, iteration path, assigned to, assignee, reporter, state, revision,
    fix version, fix versions, sprint, test repository path, test set, test sets, shared step id, executed by,
    execution date, defects, category`,
});

/** Also reads headers such as `Steps (Expected Result)` and `Test Script (Step-by-Step) - Test Data`. */
export function columnOf(header: string): Column | undefined {
  const [, outer = '', inner = ''] = /^(.*?)\s*\((.*)\)$/.exec(header) ?? [];
  const names = [header, header.split(' - ').slice(1).join(' '), inner, outer].filter((name, at) => name || at === 0);
  const known = names.map((name) => asExported(name) ?? headerOf(name)).find(Boolean);
  return known ?? (/^notes?\b/i.test(header) ? 'notes' : undefined);
}
