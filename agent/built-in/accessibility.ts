import { counted } from '../../util/format.ts';
import { StepFailure } from '../base/failure.ts';
import { dataSource } from '../code/outline.ts';
import type { Routine } from '../step/context.ts';
import type { Step } from '../step/step.ts';
import { type BuiltIn, impacts } from '../tests/words/built-in.ts';
import { held } from './checks.ts';
import { selectorOf } from './regions.ts';

type Violation = {
  id: string;
  impact: (typeof impacts)[number];
  help: string;
  helpUrl: string;
  count: number;
  nodes: { selector: string; summary: string }[];
};

/** WCAG 2.2 at levels A and AA. The rest of axe's rules are advice. */
const tags = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const elementsListed = 5;

export async function auditAccessibility(
  step: Step,
  { region, impact, except }: Extract<BuiltIn, { kind: 'accessibility' }>,
): Promise<Routine> {
  const selector = await selectorOf(step, region);
  const audit = { selector, tags, except, impacts: impacts.slice(impacts.indexOf(impact)) };
  const options = dataSource({ selector, tags, timeout: '2m', disableRules: except.length > 0 ? except : undefined });
  const { value, failure } = await step.context.driver.runOwn(`getAccessibilityViolations(${options});`);
  if (failure) {
    const code = failure.code === 'INVALID_ARGUMENT' ? 'INVALID_TEST' : 'BROWSER_FAILED';
    throw new StepFailure(code, `The page could not be audited: ${failure.detail ?? failure.message}`);
  }
  const violations = (value as Violation[]).filter((one) => audit.impacts.includes(one.impact));
  if (violations.length === 0) return { ...held(step), audit };

  violations.sort((a, b) => impacts.indexOf(b.impact) - impacts.indexOf(a.impact));
  for (const { id, impact: weight, help, helpUrl, count, nodes } of violations) {
    const places = nodes.slice(0, elementsListed).map((node) => node.selector);
    step.record.checks.push({
      claim: `${help} (${id}, ${weight})`,
      code: '',
      outcome: 'failed',
      message: `${counted(count, 'element')}: ${places.join('; ')}. ${nodes[0]?.summary ?? ''} ${helpUrl}`,
    });
  }
  const rules = violations.map(({ id, count }) => `${id} (${counted(count, 'element')})`).join(', ');
  throw new StepFailure(
    'NOT_ACCESSIBLE',
    `The page breaks ${counted(violations.length, 'accessibility rule')}: ${rules}.`,
  );
}
