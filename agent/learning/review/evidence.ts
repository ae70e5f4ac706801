// Recorded steps in a few lines, for a model to read and for code to search.

import { squash } from '../../base/text.ts';
import { isWrite } from '../../driver/activity.ts';
import { Site } from '../../project/site.ts';
import type { StepRecord, TestRecord } from '../../results/record.ts';
import { readRunAt } from '../../results/store/read-run.ts';
import { withoutOrigins } from '../knowledge/documents.ts';
import { pageOf } from '../knowledge/guidance.ts';
import type { Review } from './review.ts';

/** `outline` has all the headings and controls of its pages, where `text` has only the first. */
export type RecordedStep = { run: string; test: string; number: number; text: string; outline: string[] };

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
  const shown = lines.flatMap((line) => (line ? squash(line).slice(0, 500) : [])).slice(0, 16);
  return withoutOrigins(shown.join('\n   '));
}

/** Of the tests that used the review's model: this run's first, then the newest. A step that went the same way is left out. */
export async function recordedSteps(review: Review): Promise<RecordedStep[]> {
  const steps: RecordedStep[] = [];
  const seen = new Set<string>();
  const add = ({ record, pending }: Pick<Review, 'record' | 'pending'>): void => {
    for (const test of record.tests.filter((_test, index) => pending.tests[index]?.model === review.asked.model)) {
      for (const [index, step] of test.steps.entries()) {
        const text = describeStep(step, test);
        if (record !== review.record && seen.has(text)) continue;
        seen.add(text);
        const outline = [step.before, step.after].flatMap((page) => page?.outline ?? []);
        steps.push({ run: record.runId, test: withoutOrigins(test.name), number: index + 1, text, outline });
      }
    }
  };
  add(review);
  for (const { path, pending } of review.recorded.filter(({ id }) => id !== review.record.runId).reverse()) {
    // A run may be pruned or damaged, and the others still count.
    const stored = await readRunAt(path).catch(() => undefined);
    if (stored) add({ record: stored.record, pending });
  }
  return steps;
}
