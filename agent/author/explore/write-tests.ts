// The model's part: which tests there should be, and the steps of each, written against the live app.

import { z } from 'zod';
import { describeError } from '../../base/errors.ts';
import { clip, squash } from '../../base/text.ts';
import { isWrite } from '../../driver/activity.ts';
import { frameRoles, parseSnapshot } from '../../driver/snapshot.ts';
import type { ModelClient } from '../../model/client.ts';
import { fromPage, sections } from '../../model/prompts.ts';
import { pageText } from '../../step/page-text.ts';
import { stepText, type Test, type TestStep } from '../../tests/test.ts';
import { splitUser } from '../../tests/users.ts';
import { builtInOf } from '../../tests/words/built-in.ts';
import { literalAction } from '../../tests/words/literal.ts';
import { Draft, type Workbench } from '../draft.ts';
import type { Findings } from './findings.ts';
import { writingAddress } from './hold-writes.ts';
import { authorInstructions, explorerInstructions } from './prompts.ts';
import type { SurveyedPage } from './survey.ts';

const maxRounds = 8;
const maxSteps = 40;

const ideas = z.object({ tests: z.array(z.object({ name: z.string(), login: z.string(), goal: z.string() })) });
const nextSteps = z.object({ bug: z.string().nullable(), steps: z.array(z.string()), done: z.boolean() });

export type Idea = z.output<typeof ideas>['tests'][number];

export interface Writing {
  workbench: Workbench;
  model: ModelClient;
  pages: SurveyedPage[];
  mayWrite: boolean;
  /** The placeholders that a step may use. */
  values: string[];
  findings: Findings;
}

/** Steps name elements by their words. */
function withoutRefs(text: string): string {
  return text.replace(/\be\d+ /g, '');
}

/** The pages within a number of characters. A menu, or a page that several roles see alike, is given once. */
function mapOf(pages: SurveyedPage[], maxChars: number): string {
  const seen = new Set<string>();
  const entries = pages.map((one) => {
    const parts = one.page.children.flatMap((part) => {
      const text = withoutRefs(pageText({ ...one.page, children: [part] }));
      const key = frameRoles.has(part.role) ? text : one.path + text;
      if (seen.has(key)) return [];
      seen.add(key);
      return text;
    });
    return { ...one, text: parts.length > 0 ? [...one.buttons, ...parts].join('\n') : 'As above.' };
  });
  const share = Math.floor(maxChars / Math.max(1, entries.filter(({ text }) => text.length > 200).length));
  return fromPage(entries.map(({ path, login, text }) => `### ${path} as ${login}\n${clip(text, share)}`).join('\n'));
}

function settingOf({ workbench, mayWrite, values }: Writing, topic: string): Record<string, string | undefined> {
  return {
    Knowledge: workbench.run.knowledge.brief(topic, 6_000),
    Values: values.join(', '),
    'Files to upload': workbench.run.server.fileList || 'None.',
    Limits: mayWrite ? undefined : 'Nothing may be saved or sent: requests other than GET fail. Test only what reads.',
  };
}

export async function thinkOfTests(writing: Writing, logins: string[], count: number): Promise<Idea[]> {
  const { model, pages } = writing;
  const { contextTokens } = await model.abilities();
  const prompt = sections({
    Pages: mapOf(pages, Math.min(contextTokens * 1.5, 60_000)),
    Roles: logins.join(', '),
    ...settingOf(writing, pages.map(({ path }) => path).join(' ')),
    'How many': `At most ${count}.`,
  });
  const { tests } = await model.ask({ role: 'explorer', instructions: explorerInstructions, prompt, schema: ideas });
  return tests.slice(0, count).map(({ name, login, goal }) => ({
    name: clip(squash(name), 100) || 'A test',
    // A model gets no role that it was not given.
    login: logins.find((role) => role.toLowerCase() === login.trim().toLowerCase()) ?? logins[0] ?? 'none',
    goal,
  }));
}

/** The steps that held. `objection` says why an earlier try at this test was not good enough. */
export async function writeSteps(writing: Writing, test: Test, goal: string, objection?: string): Promise<TestStep[]> {
  const { workbench, model, pages, findings } = writing;
  const { contextTokens } = await model.abilities();
  const map = mapOf(
    pages.filter(({ login }) => login === test.login),
    Math.min(contextTokens / 2, 16_000),
  );
  await using draft = await Draft.open(workbench, test);
  const { driver } = draft;
  const steps: TestStep[] = [];
  let trouble: string | undefined;
  for (let round = 1; round <= maxRounds && steps.length < maxSteps; round++) {
    const path = driver.site.pathOf(driver.view.url);
    const page = pageText(parseSnapshot(await driver.snapshotWithin(Math.min(contextTokens, 16_000))));
    const { appeared, download } = driver.view;
    const prompt = sections({
      'Pages of the app': map,
      ...settingOf(writing, goal),
      Test: `${test.name}, as ${test.login}. ${goal}`,
      'Your last try': objection && `${test.steps.map(stepText).join('\n')}\n${fromPage(objection)}\nWrite it anew.`,
      'Steps so far': steps.map(stepText).join('\n') || 'None.',
      'What went wrong': trouble && fromPage(trouble),
      'Text that appeared': steps.length > 0 ? fromPage(clip(appeared.join('\n'), 600)) : undefined,
      Download: download && fromPage(`${download.name}\n${clip(download.text, 1_500)}`),
      'The page now': fromPage(`${path}\n${withoutRefs(page)}`),
      'Answers left': String(maxRounds - round + 1),
      'Steps left': String(maxSteps - steps.length),
    });
    const answer = await model.ask({ role: 'author', instructions: authorInstructions, prompt, schema: nextSteps });
    if (answer.bug?.trim()) findings.add('suspected-bug', answer.bug, path);
    trouble = undefined;
    for (const action of answer.steps
      .map(squash)
      .filter(Boolean)
      .slice(0, maxSteps - steps.length)) {
      trouble = await tryStep(draft, action, writing);
      if (trouble) break;
      steps.push({ action });
    }
    if (!trouble && (answer.done || answer.steps.length === 0)) break;
  }
  return steps;
}

/** Says what went wrong, if anything did. */
async function tryStep(
  draft: Draft,
  action: string,
  { workbench, mayWrite, findings }: Writing,
): Promise<string | undefined> {
  const { site, view } = draft.driver;
  if (splitUser(action).user || builtInOf({ action })?.kind === 'program')
    return `${action}: a test here has one user, and runs no program.`;
  const literal = literalAction(action);
  const refusal = `${action}: it sends a write, which is not allowed.`;
  if (!mayWrite && literal?.verb === 'visit' && writingAddress.test(site.pathOf(literal.address))) return refusal;
  const records = await draft.add({ action }).catch(describeError);
  workbench.run.signal.throwIfAborted();
  if (typeof records === 'string') return `${action}: ${records}`;
  const failed = records.find(({ verdict }) => verdict !== 'success');
  const hasWritten = records.some(({ network }) => network.some((one) => isWrite(one) && site.owns(one.url)));
  if (!mayWrite && hasWritten && literal?.verb !== 'visit') return refusal;
  if (failed?.code === 'SERVER_ERROR' || failed?.code === 'PAGE_ERROR')
    findings.add('error', `${action}: ${failed.reason}`, site.pathOf(view.url));
  return failed && `${action}: ${failed.reason}`;
}
