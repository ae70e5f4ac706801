import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Secrets } from '../../base/secrets.ts';
import { squash } from '../../base/text.ts';
import type { ModelClient } from '../../model/client.ts';
import { knowledgeFolder } from '../../project/products.ts';
import type { ReviewRecord, RunRecord, TestRecord } from '../../results/record.ts';
import { readRun } from '../../results/store/index.ts';
import { withoutOrigins } from '../knowledge/documents.ts';
import { pageOf } from '../knowledge/guidance.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { type Forgotten, LEARNED_VERSION, type Lesson, saveLearned } from '../knowledge/learned.ts';
import { ranked } from '../knowledge/relevance.ts';
import { classOf, comesAndGoes } from './classify.ts';
import { describeStep, siteOf, tookThought } from './evidence.ts';
import { objectionToLesson, objectionToNames, objectionToRepeat } from './objections.ts';
import { askReviewer, askVerifier, type Review } from './questions.ts';
import type { Candidate, RecordedRun, Work } from './work.ts';

const testsRead = 10;
const lessonsTaken = 5;
const knownShown = 30;
const stepsForEachLesson = 8;

export interface ReviewContext {
  projectDir: string;
  knowledge: Knowledge;
  forgotten: Forgotten;
  /** The latest runs of the product, oldest first. */
  recorded: RecordedRun[];
  secrets: Secrets;
}

interface RecordedStep {
  run: string;
  test: string;
  number: number;
  text: string;
  /** Whole, where `text` has only its start. */
  outline: string[];
}

/** The stages of one run's review. They change its record and its work, and the caller saves both. */
export class RunReview {
  readonly result: ReviewRecord;
  readonly #record: RunRecord;
  readonly #work: Work;
  readonly #context: ReviewContext;

  constructor(record: RunRecord, work: Work, context: ReviewContext) {
    this.#record = record;
    this.#work = work;
    this.#context = context;
    this.result = record.review ?? { modelCalls: 0, promptTokens: 0, completionTokens: 0, learned: [], rejected: [] };
  }

  /** A failure that keeps coming and going is a flake. */
  classByHistory(): void {
    const upToNow = this.#context.recorded.filter(({ work }) => work.startedAt <= this.#work.startedAt);
    for (const [index, { name, file, outcome }] of this.#work.tests.entries()) {
      const test = this.#record.tests[index];
      if (!test || outcome !== 'stopped' || test.failure?.class === 'environment') continue;
      const results = upToNow.flatMap(({ work }) =>
        work.tests.filter((one) => one.name === name && one.file === file && one.outcome !== 'other'),
      );
      test.failure = comesAndGoes(results.map(({ stoppedAt }) => stoppedAt)) ?? test.failure;
    }
  }

  /** The tests that a model could say something about, open failures first. They all used the one model. */
  get forModel(): { model?: string; tests: TestRecord[] } {
    const { tests } = this.#record;
    const workOf = (test: TestRecord): Work['tests'][number] | undefined => this.#work.tests[tests.indexOf(test)];
    const teaches = (test: TestRecord): boolean =>
      this.#work.mayLearn && tookThought(test) && test.failure?.class !== 'environment';
    const hadSetback = ({ steps }: TestRecord): boolean =>
      steps.some(
        ({ healings, reasons }) => healings.length > 0 || reasons.some(({ text }) => text.startsWith('Setback')),
      );
    const taught = tests.filter(teaches);
    const wanted = [...new Set([...tests.filter(isOpen), ...taught.filter(hadSetback), ...taught])].filter(
      (test) => workOf(test)?.usedModel,
    );
    const model = wanted[0] && workOf(wanted[0])?.model;
    return { model, tests: wanted.filter((test) => workOf(test)?.model === model).slice(0, testsRead) };
  }

  /** One call, which classes the open failures and proposes lessons. */
  async read(modelClient: ModelClient): Promise<void> {
    const { tests } = this.forModel;
    const toClass = tests.filter(isOpen);
    const topic = tests.flatMap(({ steps }) => steps.map(({ text }) => text)).join(' ');
    const known = ranked(this.#lessons(), ([, { text }]) => text, topic).slice(0, knownShown);
    const { failures, lessons } = await askReviewer(modelClient, {
      ...{ tests, toClass: toClass.length },
      known: known.map(([, lesson]) => lesson),
    });
    for (const { test: number, reason, class: kind } of failures) {
      const test = toClass[number - 1];
      if (test) test.failure = { class: kind, reason: this.#tidy(reason).slice(0, 300), by: 'model' };
    }
    this.#work.candidates = (this.#work.mayLearn ? lessons : [])
      .slice(0, lessonsTaken)
      .flatMap((given) => this.#candidateOf(given, tests[given.test - 1], known[(given.replaces ?? 0) - 1]?.[0]));
  }

  /** Holds the candidates against the recorded runs, by code and then with one call. Those that stand become active. */
  async check(modelClient: ModelClient): Promise<void> {
    const steps = await this.#recordedSteps();
    const everything = steps.flatMap(({ text, outline }) => [text, ...outline]).join('\n');
    const candidates: Candidate[] = [];
    for (const candidate of this.#work.candidates ?? []) {
      const { text } = candidate.lesson;
      const others = this.#lessons().flatMap(([id, lesson]) => (id === candidate.replaces ? [] : lesson));
      const known = [...others, ...candidates.map(({ lesson }) => lesson)].map((lesson) => lesson.text);
      const objection = objectionToRepeat(text, known, this.#context.forgotten) ?? objectionToNames(text, everything);
      if (objection) this.#reject(text, objection);
      else candidates.push(candidate);
    }
    this.#work.candidates = candidates;
    if (candidates.length === 0) return;

    const proofs = candidates.flatMap(({ lesson: { source } }) =>
      steps.filter(({ run, test, number }) => run === source.run && test === source.test && number === source.step),
    );
    const related = candidates.map(({ lesson }) => ranked(steps, ({ text }) => text, lesson.text));
    const inTurn = Array.from({ length: stepsForEachLesson }, (_, rank) => related.flatMap((list) => list[rank] ?? []));
    const findings = await askVerifier(
      modelClient,
      candidates.map(({ lesson }) => lesson.text),
      [...new Set([...proofs, ...inTurn.flat()])].map(
        ({ run, test, number, text }) => `Run ${run}, "${test}", step ${number}: ${text}`,
      ),
    );
    for (const [index, candidate] of candidates.entries()) {
      const found = findings.find(({ number }) => number === index + 1);
      if (found?.finding === 'supported') await this.#activate(candidate);
      else
        this.#reject(
          candidate.lesson.text,
          found ? `It is ${found.finding}: ${found.reason}` : 'The model did not check it.',
        );
    }
    this.#work.candidates = [];
  }

  #lessons(): [id: string, lesson: Lesson][] {
    return [...this.#context.knowledge.learned].filter(
      (pair): pair is [string, Lesson] => pair[1].kind !== 'procedure',
    );
  }

  #candidateOf(given: Review['lessons'][number], test: TestRecord | undefined, replaces?: string): Candidate[] {
    const [kind, text, step] = [given.kind, squash(given.text), test?.steps[given.step - 1]];
    const objection = test && step && objectionToLesson({ kind, text }, { test, step, secrets: this.#context.secrets });
    if (!test || !step || objection) {
      this.#reject(text, objection || 'It names no step that proves it.');
      return [];
    }
    const page = step.before && pageOf(step.before.url, siteOf(test));
    const source = { run: this.#record.runId, test: withoutOrigins(test.name), step: given.step };
    return [{ lesson: { version: LEARNED_VERSION, kind, text, page, source }, replaces }];
  }

  /** This run's first, and then the newest. A step that went the same way again is left out. */
  async #recordedSteps(): Promise<RecordedStep[]> {
    const { projectDir, recorded } = this.#context;
    const { model } = this.forModel;
    const runs = [{ record: this.#record, work: this.#work }];
    for (const { id, path, work } of recorded.toReversed()) {
      // A run may be pruned or damaged, and the others still count.
      const stored = id === this.#record.runId ? undefined : await readRun(projectDir, path).catch(() => undefined);
      if (stored) runs.push({ record: stored.record, work });
    }
    const seen = new Set<string>();
    return runs
      .flatMap(({ record, work }) =>
        record.tests
          .filter((_test, index) => work.tests[index]?.model === model)
          .flatMap((test) =>
            test.steps.map((step, index) => ({
              ...{ run: record.runId, test: withoutOrigins(test.name), number: index + 1 },
              text: describeStep(step, test),
              outline: [step.before, step.after].flatMap((page) => page?.outline ?? []),
            })),
          ),
      )
      .filter(({ run, text }) => {
        const isNew = run === this.#record.runId || !seen.has(text);
        seen.add(text);
        return isNew;
      });
  }

  async #activate({ lesson, replaces }: Candidate): Promise<void> {
    const { projectDir, knowledge } = this.#context;
    const id = await saveLearned(projectDir, this.#work.product, lesson);
    if (replaces !== undefined && replaces !== id && knowledge.learned.delete(replaces))
      await rm(join(knowledgeFolder(projectDir), replaces), { force: true });
    knowledge.learned.set(id, lesson);
    this.result.learned.push({ id, kind: lesson.kind, text: lesson.text });
  }

  #reject(text: string, reason: string): void {
    this.result.rejected.push({ text: this.#tidy(text).slice(0, 300), reason: this.#tidy(reason).slice(0, 300) });
  }

  #tidy(text: string): string {
    return this.#context.secrets.mask(squash(text));
  }
}

function isOpen(test: TestRecord): boolean {
  return test.failure?.class !== 'flake' && classOf(test)?.isOpen === true;
}
