// The two stages that use a model: it proposes lessons, and then verifies them against the recorded runs.

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { clip, squash, unique } from '../../base/text.ts';
import { knowledgeFolder } from '../../project/products.ts';
import type { StepRecord, TestRecord } from '../../results/record.ts';
import { withoutOrigins } from '../knowledge/documents.ts';
import { pageOf } from '../knowledge/guidance.ts';
import { learnedVersion, saveLearned } from '../knowledge/learned.ts';
import { createSearch } from '../knowledge/relevance.ts';
import { classOf } from './classify.ts';
import { recordedSteps, siteOf } from './evidence.ts';
import { lessonsTaken, problemWithLesson, problemWithNames, problemWithRepeat, refusals } from './lesson-rules.ts';
import type { Candidate, PendingReview } from './pending-review.ts';
import { askReviewer, askVerifier } from './prompts.ts';
import type { Review } from './review.ts';

const testsRead = 10;
const knownShown = 30;
const stepsForEachLesson = 8;

/** The tests that a model could say something about, open failures first. They all used the one model. */
export function testsForModel(tests: TestRecord[], pending: PendingReview): Review['asked'] {
  const noted = new Map(tests.map((test, index) => [test, pending.tests[index]]));
  const teaching = tests.filter(
    ({ steps, failure }) => pending.mayLearn && steps.some(wasWorkedOut) && failure?.class !== 'environment',
  );
  const hardest = teaching.filter(({ steps }) => steps.some(tookSeveralTries));
  const wanted = unique([...tests.filter(isOpen), ...hardest, ...teaching]).filter((one) => noted.get(one)?.usedModel);
  const model = wanted[0] && noted.get(wanted[0])?.model;
  return { model, tests: wanted.filter((test) => noted.get(test)?.model === model).slice(0, testsRead) };
}

/** One call, which classes the open failures and proposes lessons. */
export async function classAndPropose(review: Review): Promise<void> {
  const { record, pending, knowledge, secrets, modelClient } = review;
  const { tests } = review.asked;
  const toClass = tests.filter(isOpen);
  const topic = tests.flatMap(({ steps }) => steps.map(({ text }) => text)).join(' ');
  const known = createSearch(knowledge.lessons, ({ text }) => text)(topic).slice(0, knownShown);
  const { failures, lessons } = await askReviewer(modelClient, { tests, toClass: toClass.length, known });
  for (const { test: number, reason, class: kind } of failures) {
    const test = toClass[number - 1];
    if (test) test.failure = { class: kind, reason: forRecord(review, reason), by: 'model' };
  }
  pending.candidates = [];
  for (const given of pending.mayLearn ? lessons.slice(0, lessonsTaken) : []) {
    const [kind, text, test] = [given.kind, squash(given.text), tests[given.test - 1]];
    const step = test?.steps[given.step - 1];
    const problem = test && step && problemWithLesson({ kind, text }, { test, step, secrets });
    if (!test || !step || problem) {
      reject(review, text, problem ?? 'It names no step that proves it.');
      continue;
    }
    const page = step.before && pageOf(step.before.url, siteOf(test));
    const source = { run: record.runId, test: withoutOrigins(test.name), step: given.step };
    const replaces = known[(given.replaces ?? 0) - 1]?.id;
    pending.candidates.push({ lesson: { version: learnedVersion, kind, text, page, source }, replaces });
  }
}

/**
 * Verifies the candidates against the recorded runs, by code and then with one model call. Those that pass are saved.
 */
export async function verifyLessons(review: Review): Promise<void> {
  const { pending, knowledge, modelClient } = review;
  const steps = await recordedSteps(review);
  const everything = steps.flatMap(({ text, outline }) => [text, ...outline]).join('\n');
  const replaced = pending.candidates?.map(({ replaces }) => replaces) ?? [];
  const known = knowledge.lessons.flatMap(({ id, text }) => (replaced.includes(id) ? [] : text));
  const forgotten = review.forgotten.flatMap(({ kind, text }) => (kind === 'procedure' ? [] : text));
  const statements: string[] = [];
  const candidates = (pending.candidates ?? []).filter(({ lesson: { text } }) => {
    const problem = problemWithRepeat(text, [...known, ...statements], forgotten) ?? problemWithNames(text, everything);
    if (problem) reject(review, text, problem);
    else statements.push(text);
    return !problem;
  });
  pending.candidates = candidates;
  if (candidates.length === 0) return;

  const proofs = candidates.flatMap(({ lesson: { source } }) =>
    steps.filter(({ run, test, number }) => run === source.run && test === source.test && number === source.step),
  );
  const search = createSearch(steps, ({ text }) => text);
  const related = statements.map((text) => search(text));
  const inTurn = Array.from({ length: stepsForEachLesson }, (_, rank) => related.flatMap((list) => list[rank] ?? []));
  const evidence = unique([...proofs, ...inTurn.flat()]);
  const findings = await askVerifier(modelClient, { statements, known, forgotten, steps: evidence });
  for (const [index, candidate] of candidates.entries()) {
    const { text } = candidate.lesson;
    const found = findings.find(({ number }) => number === index + 1);
    if (!found) reject(review, text, 'The model did not check it.');
    else if (found.finding === 'supported') await keep(review, candidate);
    else reject(review, text, `${refusals[found.finding]} ${found.reason}`);
  }
  pending.candidates = [];
}

async function keep(review: Review, { lesson, replaces }: Candidate): Promise<void> {
  const { projectDir, pending, knowledge, result } = review;
  const id = await saveLearned(projectDir, pending.product, lesson);
  if (replaces !== undefined && replaces !== id && knowledge.learned.delete(replaces))
    await rm(join(knowledgeFolder(projectDir), replaces), { force: true });
  result.learned.push({ id, kind: lesson.kind, text: lesson.text });
}

function reject(review: Review, text: string, reason: string): void {
  review.result.rejected.push({ text: forRecord(review, text), reason: forRecord(review, reason) });
}

function forRecord({ secrets }: Review, modelText: string): string {
  return clip(secrets.mask(squash(modelText)), 300);
}

function isOpen(test: TestRecord): boolean {
  return test.failure?.class !== 'flake' && classOf(test)?.isOpen === true;
}

/** A step that was only replayed teaches nothing new. */
function wasWorkedOut({ rung, healings, modelCalls }: StepRecord): boolean {
  return modelCalls > 0 && (rung === 'written' || healings.length > 0);
}

function tookSeveralTries({ healings, reasons }: StepRecord): boolean {
  return healings.length > 0 || reasons.filter(({ role }) => role === 'actor').length > 1;
}
