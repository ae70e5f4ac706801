import { z } from 'zod';
import { findViolations } from '../browser/reading/accessibility.ts';
import { defineCommand, selector } from './define.ts';
import { commaList, oneOrMore } from './options.ts';
import { reportable } from './retry-assertion.ts';

const maxNodes = 100;

export const getAccessibilityViolations = defineCommand({
  name: 'getAccessibilityViolations',
  kind: 'read',
  traits: ['rare'],
  summary:
    'Audits the page and its frames with axe-core. Gives each rule that is broken, with how many elements break it and the first 100 of them.',
  parameters: {},
  options: {
    selector: selector('Audits only these elements.'),
    exclude: oneOrMore(selector(), 'Leaves out these elements.'),
    tags: oneOrMore(
      z.string(),
      "Runs only the rules with one of these tags, such as `wcag2aa`. By default axe's own choice.",
    ),
    disableRules: oneOrMore(z.string(), 'Skips these rules, such as `color-contrast`.'),
  },
  returns: z.array(
    z.object({
      id: z.string(),
      impact: z.enum(['minor', 'moderate', 'serious', 'critical']),
      help: z.string(),
      helpUrl: z.string(),
      tags: z.array(z.string()),
      count: z.number(),
      nodes: z.array(z.object({ selector: z.string(), summary: z.string() })),
    }),
  ),
  example: "getAccessibilityViolations({ tags: ['wcag2a', 'wcag2aa'] })",
  async run(_, call, { selector, exclude, tags, disableRules }) {
    const rules = { tags: tags?.flatMap(commaList), disableRules: disableRules?.flatMap(commaList) };
    const violations = await findViolations(call, { selector, exclude, rules });
    return violations.map(({ nodes, ...violation }) => ({
      ...violation,
      nodes: nodes.slice(0, maxNodes).map((node) => ({
        selector: reportable(call, node.selector),
        summary: reportable(call, node.summary, 1000),
      })),
    }));
  },
});
