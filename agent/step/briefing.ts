// The parts that prompts have in common.

import { describeDownload, type View } from '../driver/browser.ts';
import { descendants } from '../driver/snapshot.ts';
import { guidanceForStep, pageOf } from '../learning/knowledge/guidance.ts';
import { fromPage } from '../model/prompts.ts';
import { stepText } from '../tests/test.ts';
import type { Step } from './step.ts';

const earlierStepsShown = 12;

/** How many characters a prompt can spend on the page, after the instructions and the answer. */
export async function pageBudget({ stage }: Step): Promise<number> {
  const { contextTokens } = await stage.modelClient.abilities();
  return Math.max(2_000, Math.min(40_000, (contextTokens - 5_000) * 1.8));
}

export async function aboutTheTest(step: Step): Promise<Record<string, string | undefined>> {
  const { test, finished, knowledge } = step.stage;
  const earlier = finished
    .map(({ text }, index) => `${index + 1}. ${text}`)
    .slice(step.isObjective ? 0 : -earlierStepsShown);
  const topic = [step.text, test.name, ...test.steps.map(stepText)].join(' ');
  return {
    'Notes on the app, by its testers': knowledge.brief(topic, (await pageBudget(step)) / 6),
    Test: [test.name, test.objective && `Objective: ${test.objective}`, test.notes].filter(Boolean).join('\n'),
    'Steps already done': earlier.join('\n'),
  };
}

/** What was learned or taken in. It is for the actor alone, so it can never bear on a check. */
export async function guidance(step: Step): Promise<Record<string, string>> {
  const { knowledge, test, site } = step.stage;
  const about = { step: step.text, test: test.name, page: pageOf(step.view.url, site) };
  return guidanceForStep(knowledge, about, (await pageBudget(step)) / 8);
}

export function valuesOf(step: Step): string {
  const { values } = step.stage;
  const lines = step.usableNames.map((name) => {
    const value = values.current.get(name);
    return `{{${name}}} ${value === undefined ? (name.startsWith('secret:') ? 'is a secret' : 'is to be remembered') : `is now ${JSON.stringify(value)}`}`;
  });
  return lines.join('\n');
}

/** The page now. With `since`, the lines that are new are marked. */
export async function pageNow(step: Step, since?: View): Promise<string> {
  const { browser, site } = step.stage;
  const { url, appeared, tabs } = step.view;
  const snapshot = await browser.snapshotWithin(await pageBudget(step));
  const download = describeDownload(step.view);
  const errors = browser.activity.current.console.filter(({ level }) => level === 'error').map(({ text }) => text);
  const refused = browser.activity.current.network.filter(({ status, failure }) => status >= 400 || failure);
  const letters = (text: string): string => text.replace(/[^\p{L}\d]/gu, '');
  const showing = letters(
    descendants(step.view.page)
      .map(({ name }) => name)
      .join(''),
  );
  const gone = [...new Set(appeared)].filter((text) => !showing.includes(letters(text)));
  const listed = (title: string, items: string[]): string =>
    items.length > 0 ? `${title}: ${JSON.stringify(items.slice(-8).map((item) => item.slice(0, 200)))}` : '';
  const parts = [
    `URL: ${site.pathOf(url)}`,
    since ? markNew(snapshot, since.snapshot) : snapshot,
    tabs.length > 1 ? `Tabs: ${JSON.stringify(tabs)}` : '',
    listed('Text that appeared during the last action, and may be gone', gone),
    download ? `Downloaded: ${JSON.stringify({ ...download, text: download.text.slice(0, 600) })}` : '',
    listed('Console errors', errors),
    listed(
      'Failed requests',
      refused.map((request) => `${request.method} ${site.pathOf(request.url)} ${request.failure ?? request.status}`),
    ),
  ];
  return fromPage(parts.filter(Boolean).join('\n'));
}

/** What the earlier page showed that is no longer there. */
export async function pageBefore(step: Step, before: View): Promise<string> {
  const isGone = absentFrom(step.view.snapshot);
  const gone = before.snapshot
    .split('\n')
    .filter(isGone)
    .map((line) => line.replace(/ \[ref=\w+\]/, ''))
    .join('\n');
  const room = (await pageBudget(step)) / 10;
  const shown = gone.length > room ? `${gone.slice(0, gone.lastIndexOf('\n', room))}\n(and more)` : gone;
  return fromPage(`URL: ${step.stage.site.pathOf(before.url)}\n${shown || '(no line has gone)'}`);
}

function markNew(snapshot: string, earlier: string): string {
  const isNew = absentFrom(earlier);
  return snapshot
    .split('\n')
    .map((line) => (isNew(line) ? line.replace('- ', '+ ') : line))
    .join('\n');
}

/** Each line of `snapshot` matches only once, so a second row like the first counts as new. */
function absentFrom(snapshot: string): (line: string) => boolean {
  const bare = (line: string): string => line.replace(/ \[ref=\w+\]/g, '').trim();
  const unmatched = new Map<string, number>();
  for (const line of snapshot.split('\n')) unmatched.set(bare(line), (unmatched.get(bare(line)) ?? 0) + 1);
  return (line) => {
    const left = unmatched.get(bare(line)) ?? 0;
    unmatched.set(bare(line), left - 1);
    return left <= 0;
  };
}
