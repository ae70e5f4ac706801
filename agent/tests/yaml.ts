import { isObject } from '../../util/json.ts';
import { SetupError } from '../base/errors.ts';
import { parseYaml, type Source } from '../project/yaml-file.ts';
import { fieldOf } from './labels.ts';
import { type Fields, layered, withFieldNames } from './test-fields.ts';

const form = `A test looks like this:

name: Buy a cap
steps:
  - Visit /
  - action: Click "Add to cart"
    expected: The cart holds one cap`;

/** The tests of a YAML file, not yet validated: one for each document, or a list of them. */
export function readYaml(source: Source): Fields[] {
  const tests = parseYaml(source).flatMap((document) => testsOf(document, source.file));
  return withSteps(tests, source.file);
}

/** Refuses a test without steps, and mends the steps that YAML has split. */
export function withSteps(tests: unknown[], file: string): Fields[] {
  const drafts = tests.map((test) => (isObject(test) ? withFieldNames(test) : {}));
  const noSteps = new SetupError(`${file} has ${drafts.length > 1 ? 'a test with ' : ''}no steps.`, form);
  if (drafts.length === 0) throw noSteps;
  return drafts.map((draft) => {
    if (!Array.isArray(draft.steps) || !draft.steps.some(Boolean)) throw noSteps;
    const { background = [], ...fields } = draft;
    if (!Array.isArray(background)) throw new SetupError(`${file}: background: expected a list of steps.`, form);
    return { ...fields, steps: [...background, ...draft.steps].map(rejoinSentence) };
  });
}

function testsOf(document: unknown, file: string): unknown[] {
  if (isObject(document) && Array.isArray(document.tests)) {
    const { tests, name: _nameOfAll, ...shared } = document;
    return tests.map((test) => (isObject(test) ? layered(file, shared, test) : test));
  }
  if (!Array.isArray(document)) return [document];
  const hasSteps = (item: unknown): boolean =>
    isObject(item) && Object.keys(item).some((key) => fieldOf(key) === 'steps');
  return document.some(hasSteps) ? document : [{ steps: document }];
}

/** To YAML, `- Fill in the form: name and email` is a mapping. */
function rejoinSentence(step: unknown): unknown {
  const [only, ...others] = isObject(step) ? Object.entries(step) : [];
  if (!only || others.length > 0) return step;
  const [start, rest] = only;
  return typeof rest === 'string' && start.includes(' ') && !fieldOf(start) ? `${start}: ${rest}` : step;
}
