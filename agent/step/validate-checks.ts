// Validates a typed check against the rules of checks/ and against the live page, and compiles it.
import { InvalidAnswer } from '../base/errors.ts';
import { readsPage, selectorOf, type TypedCheck } from '../checks/check.ts';
import { compileCheck } from '../checks/compile.ts';
import { alterationsFor, requireNothingCopied, type Sources, validateCheck } from '../checks/rules.ts';
import type { Check } from '../code/assemble.ts';
import { withRefForm } from '../code/selectors.ts';
import type { Driver } from '../driver/driver.ts';
import { fieldRoles } from '../driver/snapshot.ts';
import { failsWhenAltered, isReadableBefore } from '../driver/trials.ts';
import type { Claim } from '../tests/words/reading.ts';
import type { Step } from './step.ts';
import { validateCode, withoutRefs } from './validate-code.ts';

export interface PreparedCheck {
  typed: TypedCheck;
  /** With stable locators. */
  check: Check;
  /** The words by which that code finds and tests its elements. */
  says: string;
}

function sourcesFor(step: Step, claim: Claim): Sources {
  const { actions, readings } = step.context.history;
  const views = [...actions.map(({ before }) => before), step.view];
  return {
    words: step.testWords,
    values: [...claim.values, ...[...readings.values()].flatMap(({ values }) => values)],
    seen: views.flatMap(({ snapshot, appeared, url }) => [snapshot, url, ...appeared]).join('\n'),
  };
}

export async function prepareCheck(step: Step, given: TypedCheck, claim: Claim): Promise<PreparedCheck> {
  const { driver, values } = step.context;
  const typed: TypedCheck = {
    ...given,
    target: given.is === 'code' ? given.target : given.target && withRefForm(given.target),
    expected: given.expected?.map((one) => (readsPage(one) ? { ...one, value: withRefForm(one.value) } : one)),
  };
  const selector = selectorOf(typed);
  const [matches = []] = await driver.find(selector ? [selector] : []);
  const found = {
    count: matches.length,
    isField: matches.length === 0 || matches.some(({ node }) => fieldRoles.has(node.role)),
    isRoot: matches.some(({ isRoot, node }) => isRoot && (node.children.length > 0 || !node.ref)),
  };
  const sources = sourcesFor(step, claim);
  validateCheck(typed, sources, found);
  const compiled = compileCheck(typed, sources.values, found);
  const withRefs: string[] = [];
  for (const code of [compiled.code, compiled.before ?? ''])
    withRefs.push(code && (await validateCode(step, code, 'check')));
  const [code = '', read = ''] = await withoutRefs(step, withRefs);
  const before = read.slice(0, -';'.length) || undefined;
  requireNothingCopied(`${code}\n${read}`, typed.is === 'code', sources, driver.commands);
  if (before && !(await isReadableBefore(driver, before)))
    throw new InvalidAnswer(
      `${before} gives nothing on the page before the action. Take a selector that fits both pages.`,
    );
  const strings = driver.commands.stringsIn(code).flatMap(({ value, role }) => (role === 'message' ? [] : value));
  // Finding a field proves its label. The text of any other element counts only if the check tests it.
  const labels = matches.flatMap(({ node }) => (fieldRoles.has(node.role) ? node.name : []));
  const says = [...strings, ...strings.map((text) => values.resolve(text)), ...labels, typed.is === 'code' ? code : ''];
  return { typed, check: { claim: claim.text, code, before }, says: says.join('\n') };
}

/** Tries checks that hold on copies of the page in which what they look at is changed or gone. */
export async function requireAbleToFail(driver: Driver, prepared: PreparedCheck[]): Promise<void> {
  const trials = prepared.map(({ typed, check }) => ({
    check,
    alterations: alterationsFor(typed, driver.commands.selectorsIn(check.code)),
  }));
  const fails = trials.some(({ alterations }) => alterations.length > 0) ? await failsWhenAltered(driver, trials) : [];
  // Free code and comparisons between elements must be seen to fail on an altered copy. A comparison with the test's
  // words can fail by construction.
  const needsTrial = (index: number): boolean =>
    prepared[index]?.typed.is === 'code' || trials[index]?.alterations[0]?.change === 'garble';
  const idle = prepared.find((_check, index) => fails[index] === false || (!fails[index] && needsTrial(index)));
  if (idle) throw new InvalidAnswer(`This check holds whatever its target shows: ${idle.check.code}`);
}
