// What was learned or imported, as prompts show it. Only those who choose actions see it, and never the judge.

import { digitsOf } from '../../base/text.ts';
import { fromPage } from '../../model/prompts.ts';
import type { Site } from '../../project/site.ts';
import { withoutOrigins } from './documents.ts';
import type { Knowledge } from './knowledge.ts';
import type { Lesson } from './learned.ts';
import { createSearch } from './relevance.ts';

const proceduresShown = 12;

const lessonsTitle = 'Learned in earlier runs (how to act; never what is right, nor a way round a control)';

/** The path of a page as lessons name it: without its query, and with `:id` for each part that has a digit. */
export function pageOf(url: string, site: Site): string | undefined {
  if (!site.owns(url)) return undefined;
  const [path = ''] = withoutOrigins(site.pathOf(url)).split(/[?#]/);
  const parts = path.split('/').map((part) => (digitsOf(part).length > 0 ? ':id' : part));
  return parts.join('/');
}

function listed(lessons: Lesson[]): string {
  return lessons.map(({ kind, text }) => `- ${kind === 'caution' ? 'Caution: ' : ''}${text}`).join('\n');
}

export function guidanceForStep(
  knowledge: Knowledge,
  about: { step: string; test: string; page?: string },
  maxChars: number,
): Record<string, string> {
  return {
    [lessonsTitle]: listed(knowledge.lessonsFor(about)),
    "From the app's documentation": fromPage(knowledge.documentation(about.step, maxChars)),
  };
}

/** A planner also words what is expected, so it is shown no learned facts: they tell only what the app did once. */
export function guidanceForPlan(knowledge: Knowledge, topic: string): string {
  const procedures = createSearch(knowledge.procedures, ({ name }) => name)(topic).slice(0, proceduresShown);
  const parts = {
    'Procedures (an action that is just one of these names does all its steps)': procedures
      .map(({ name }) => `- ${name}`)
      .join('\n'),
    [lessonsTitle]: listed(knowledge.lessonsFor({ step: topic, kind: 'caution' })),
    "From the app's documentation": fromPage(knowledge.documentation(topic, 2_700)),
  };
  return Object.entries(parts)
    .flatMap(([title, text]) => (text ? `${title}:\n${text}` : []))
    .join('\n\n');
}
