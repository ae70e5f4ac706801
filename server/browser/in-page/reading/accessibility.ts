// Drives axe-core, which the server puts into this world when it is first needed.
import type Axe from 'axe-core';
import type { AuditRequest, AuditRules, InPageApi, Violation } from '../contract.ts';
import { hold } from '../dom/handles.ts';
import { notYet, refusal } from '../obstacle.ts';
import { findAll } from '../selectors/selectors.ts';

declare const axe: typeof Axe;

export const hasAxe = (): boolean => Object.hasOwn(globalThis, 'axe');

/** Axe takes a tag that it does not know as one with no rules, so every page would pass. */
function requireKnown({ tags = [], disableRules = [] }: AuditRules): void {
  const rules = axe.getRules();
  const tag = tags.find((one) => !rules.some((rule) => rule.tags.includes(one)));
  if (tag !== undefined) throw refusal('INVALID_ARGUMENT', `axe has no tag "${tag}"; try wcag2a, wcag2aa or wcag22aa`);
  const id = disableRules.find((one) => !rules.some(({ ruleId }) => ruleId === one));
  if (id !== undefined) throw refusal('INVALID_ARGUMENT', `axe has no rule "${id}"`);
}

function runOptionsOf({ tags, disableRules = [] }: AuditRules): Axe.RunOptions {
  return {
    ...(tags?.length && { runOnly: tags }),
    rules: Object.fromEntries(disableRules.map((id) => [id, { enabled: false }])),
    resultTypes: ['violations'],
    // It would fetch style sheets and media in the page's name.
    preload: false,
  };
}

function contextOf({ selector, exclude = [] }: AuditRequest): Axe.ElementContext {
  const left = exclude.flatMap((one) => findAll(one));
  if (selector === undefined) return { exclude: left };
  const include = findAll(selector);
  if (include.length === 0) throw notYet('ELEMENT_NOT_FOUND', `no element matches ${selector}`);
  return { include, exclude: left };
}

export async function auditFrame(request: AuditRequest): ReturnType<InPageApi['auditFrame']> {
  requireKnown(request.rules);
  const context: Axe.ElementContext = request.context === undefined ? contextOf(request) : JSON.parse(request.context);
  const options = runOptionsOf(request.rules);
  const frames = axe.utils.getFrameContexts(context, options).map(({ frameSelector, frameContext }) => ({
    owner: hold(axe.utils.shadowSelect(frameSelector) ?? document.documentElement),
    context: JSON.stringify(frameContext),
  }));
  return { partial: JSON.stringify(await axe.runPartial(context, options)), frames };
}

export async function finishAudit(partials: (string | null)[], rules: AuditRules): Promise<Violation[]> {
  const results = partials.map((partial) => JSON.parse(partial ?? 'null'));
  const { violations } = await axe.finishRun(results, runOptionsOf(rules));
  return violations.map(({ id, impact, help, helpUrl, tags, nodes }) => ({
    id,
    impact: impact ?? 'minor',
    help,
    helpUrl,
    tags,
    count: nodes.length,
    nodes: nodes.map(({ target, failureSummary = '' }) => ({
      selector: target.flat().join(' >> '),
      summary: failureSummary,
    })),
  }));
}
