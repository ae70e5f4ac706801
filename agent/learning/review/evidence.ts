// A recorded step in a few lines, for a model to read and for code to search.

import { squash } from '../../base/text.ts';
import { isWrite } from '../../driver/activity.ts';
import { Site } from '../../project/site.ts';
import type { StepRecord, TestRecord } from '../../results/record.ts';
import { withoutOrigins } from '../knowledge/documents.ts';
import { pageOf } from '../knowledge/guidance.ts';

export function siteOf({ url }: TestRecord): Site {
  return new Site({ url: URL.canParse(url) ? url : 'http://app.invalid', origins: [] });
}

export function describeStep(step: StepRecord, test: TestRecord): string {
  const site = siteOf(test);
  const [from, to] = [step.before, step.after].map((page) => page && pageOf(page.url, site));
  const requests = step.network.filter((request) => isWrite(request) || request.status >= 400 || request.failure);
  const had = step.before?.outline ?? [];
  const came = step.after?.outline?.filter((line) => !had.includes(line)) ?? [];
  const lines = [
    `${step.text} [${step.verdict}${from ? `, on ${from}` : ''}${to && to !== from ? `, led to ${to}` : ''}]`,
    had.length > 0 && `the page had: ${had.join(', ')}`,
    step.program && `did: ${step.program}`,
    ...step.reasons
      .filter(({ role }) => role === 'actor' || role === 'healer')
      .map(({ role, text }) => `${role}: ${text}`),
    ...step.healings.map(({ kind, oldLocator, newLocator }) =>
      kind === 'popup' ? `a popup was closed with ${newLocator}` : `${oldLocator} had become ${newLocator}`,
    ),
    ...requests
      .slice(0, 4)
      .map(({ method, url, status, failure }) => `${method} ${site.pathOf(url)}: ${failure ?? status}`),
    ...step.checks
      .filter(({ outcome }) => outcome !== 'not_run')
      .map(({ claim, code, outcome }) => `${outcome}: ${claim} (${code})`),
    came.length > 0 && `then it had: ${came.join(', ')}`,
    ...step.warnings,
    step.reason,
  ];
  return withoutOrigins(
    lines
      .flatMap((line) => (line ? squash(line).slice(0, 500) : []))
      .slice(0, 16)
      .join('\n   '),
  );
}

/** Whether the model had to work something out. A step that was only replayed teaches nothing new. */
export function tookThought({ steps }: TestRecord): boolean {
  return steps.some(({ rung, healings, modelCalls }) => modelCalls > 0 && (rung === 'written' || healings.length > 0));
}
