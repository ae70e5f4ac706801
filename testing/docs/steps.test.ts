// The steps that the docs say need no model must be read without one.
import { expect, test } from 'vitest';
import { builtInOf } from '../../agent/tests/words/built-in.ts';
import { literalAction, literalCheck } from '../../agent/tests/words/literal.ts';
import { readPage } from './pages.ts';

const isLiteral = (step) => Boolean(literalAction(step) ?? literalCheck(step) ?? builtInOf({ action: step }));

/** The whole steps in code spans, from a heading to the next. */
function stepsUnder(file, heading) {
  const section = readPage(file)
    .text.split(/^#+ /m)
    .find((text) => text.startsWith(`${heading}\n`));
  const rows = section.split('\n').filter((line) => /^[|-] /.test(line));
  return Array.from(rows.join().matchAll(/`([A-Z][^`]+)`/g), ([, step]) => step);
}

test.each([
  ['docs/guides/wording-steps.md', 'Literal steps'],
  ['docs/guides/mail.md', 'Steps'],
  ['docs/guides/visual-testing.md', 'Accessibility'],
])('the steps in %s under "%s" need no model', (file, heading) => {
  const steps = stepsUnder(file, heading);
  expect(steps.length).toBeGreaterThan(1);
  expect([...steps, 'Buy a cap'].filter((step) => !isLiteral(step))).toEqual(['Buy a cap']);
});
