// What the tools for managing tests call the columns of their exports.
import { fold, wordsOf } from '../../base/text.ts';
import { type Field, headerOf, lookUpIn } from '../labels.ts';
import { isLiteral } from '../prose.ts';

/** `allSteps` repeats the steps of other columns in one cell, and `finalResult` follows them all. */
export type Column = Field | 'id' | 'summary' | 'gherkin' | 'allSteps' | 'finalResult';

const asExported = lookUpIn({
  id: `id, key, test id, test case id, case id, tc id, tc no, issue id, issue key, test key, test case key, test case no,
    test case identifier`,
  name: 'test case name, test case title, test title, case title, test summary, test scenario, scenario name',
  summary: 'summary',
  counter: 'test step no, test step number, step order, order, order id, index',
  action: `steps actions, step actions, test step description, test step action, test script, steps to reproduce,
    manual test steps`,
  gherkin: 'bdd, bdd scenario, gherkin, gherkin definition, cucumber scenario',
  expected: 'step expected, steps expected result, test step expected result',
  result: 'step result, steps result, steps results',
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

/** A column whose header has such a word may hold what a test must do or check. */
const weighty: (Column | undefined)[] = ['expected', 'result', 'data', 'login'];

/** Also reads headers such as `Steps (Expected Result)` and `Test Script (Step-by-Step) - Test Data`. */
export function columnOf(header: string): Column | undefined {
  const [outer, inner] = partsOf(header);
  const names = [header, header.split(' - ').slice(1).join(' '), inner, outer].filter((name, at) => name || at === 0);
  const known = names.map((name) => asExported(name) ?? headerOf(name)).find(Boolean);
  return known ?? (/^notes?\b/i.test(header) ? 'notes' : undefined);
}

export function holdsSteps(column: Column | undefined): boolean {
  return column === 'steps' || column === 'action' || column === 'gherkin';
}

/** `Step 2`, `2.` and `2.0` are all 2, and `2.1` is a part of it. */
export function stepNumberIn(cell: string): string | undefined {
  return /^(?:step\s*)?(\d+(?:[.,]\d+)*?)(?:[.,]0+|\.)?$/i.exec(cell.normalize('NFKC'))?.[1]?.replaceAll(',', '.');
}

function partsOf(header: string): [outer: string, inner: string] {
  const [, outer = '', inner = ''] = /^(.*?)\s*\((.*)\)$/.exec(header.normalize('NFKC')) ?? [];
  return [outer, inner];
}

/** What each column is for, which may depend on the others and on what it holds. One that is unclear has nothing. */
export function columnsOf(headers: string[], rows: string[][]): (Column | undefined)[] {
  const named = headers.some((header) => fold(partsOf(header).join()) === 'steps,step')
    ? headers.map(ofTestRail)
    : headers.map(columnOf);
  const cellsAt = (index: number): string[] => rows.map((cells) => cells[index] ?? '');
  const columns = named.map((column, index): Column | undefined => {
    if (column === 'counter' || column === 'steps' || column === 'action') {
      // One mistyped number must not make actions of all the others.
      const cells = cellsAt(index).filter(Boolean);
      const others = cells.filter((cell) => stepNumberIn(cell) === undefined);
      if (others.length === 0 || (others.length < cells.length / 2 && !others.some(isLiteral))) return 'counter';
      return column !== 'counter' ? 'action' : headers[index] ? 'notes' : undefined;
    }
    // Beside "Expected", a column "Result" holds how the last run went.
    if (column === 'result') return named.includes('expected') ? 'notes' : 'expected';
    if (column === 'summary') return named.includes('name') ? 'notes' : 'name';
    if (column === 'metadata' || column === 'preconditions') return 'notes';
    if (column === 'id' || column === 'name') return named.indexOf(column) === index ? column : 'notes';
    return column === 'unsupported' || column === 'someError' ? undefined : column;
  });
  // Where "Step" only counts the rows, "Description" says what to do.
  const described = headers.findIndex((name) => fold(name) === 'description');
  if (described >= 0 && columns.includes('counter') && !columns.some(holdsSteps) && !columns.includes('allSteps'))
    columns[described] = 'action';

  // Teams add fields of their own. Once the results have been found, those cannot be the results.
  const hasResults = columns.some(
    (column, index) =>
      ['expected', 'finalResult', 'gherkin'].includes(column ?? '') ||
      (column === 'action' && cellsAt(index).some(isStepList)),
  );
  const isOwnField = (header: string, index: number): boolean =>
    header !== '' &&
    !named[index] &&
    !wordsOf(header).some((word) => weighty.includes(columnOf(word))) &&
    !cellsAt(index).some(isLiteral);
  return headers.map(
    (header, index) => columns[index] ?? (hasResults && isOwnField(header, index) ? 'notes' : undefined),
  );
}

/** Xray keeps all the steps of a test in one field, as JSON. */
export function isStepList(cell: string): boolean {
  return /^\[\s*\{/.test(cell);
}

/** TestRail has the parts of its steps in columns such as `Steps (Step)`, and all of them once more under `Steps`. */
function ofTestRail(header: string): Column | undefined {
  const [outer, inner] = partsOf(header);
  if (fold(outer) === 'steps') return columnOf(inner);
  const column = columnOf(header);
  return column === 'steps' ? 'allSteps' : column === 'expected' ? 'finalResult' : column;
}
