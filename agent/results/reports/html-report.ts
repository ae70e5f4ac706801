import { createHash } from 'node:crypto';
import { counted, duration } from '../../../util/format.ts';
import type { RunRecord, TestRecord } from '../record.ts';
import { htmlPage } from './html-page.ts';
import { icon, pairs, tags, tones, warnings } from './html-parts.ts';
import { pictureEmbedder, pictureScript, type ShowPicture } from './html-pictures.ts';
import { notRunRow, stepRow } from './html-step.ts';
import { Markup, markup } from './markup.ts';
import * as summary from './summary.ts';
import { moment } from './text.ts';

const ownScript = `script-src 'sha256-${createHash('sha256').update(pictureScript).digest('base64')}'`;

/** The files that a report shows: its screenshots, those of the worst tests first, and then its downloads and videos. */
export function picturePaths(run: RunRecord): string[] {
  const attempts = summary
    .worstFirst(run.tests)
    .flatMap((test) => [test, { steps: test.loginSteps ?? [] }, ...test.earlierAttempts]);
  const paths = attempts
    .flatMap(summary.labelledSteps)
    .flatMap(({ step: { before, after, look } }) => [
      before?.screenshot,
      after?.screenshot,
      look?.old,
      look?.new,
      look?.difference,
    ]);
  const downloads = attempts.flatMap(summary.labelledSteps).map(({ step }) => step.download?.file);
  return [...new Set([...paths, ...downloads, ...run.tests.map(({ video }) => video)])].filter(
    (path) => path !== undefined,
  );
}

function about(test: TestRecord, show: ShowPicture): Markup {
  const { source, url, login, objective, objectiveResult, values } = test;
  const facts = [
    ...summary.facts({ Source: source.location, App: url, Login: login, Objective: !objectiveResult && objective }),
    ...summary.testFacts(test),
    ...Object.entries(values).map(([name, value]): summary.Fact => [`{{${name}}}`, value]),
  ];
  const video = test.video && show.video(test.video);
  return markup`${pairs(summary.diagnosisFacts(test), 'diagnosis')}${pairs(facts, 'facts')}${warnings(test.warnings)}${video}`;
}

function failedLogin({ loginSteps: steps = [] }: TestRecord, show: ShowPicture): Markup | false {
  return (
    steps.length > 0 &&
    markup`<details class="attempt" open>
      <summary class="row">${icon(tones.broken, 'Failed')}<span class="title"><b>The login</b></span></summary>
      ${summary.labelledSteps({ steps }).map((step) => stepRow(step, show))}
    </details>`
  );
}

function earlierAttempts(test: TestRecord, show: ShowPicture): Markup[] {
  return test.earlierAttempts.map(
    (attempt, index) => markup`<details class="attempt">
      <summary class="row">${icon(tones[attempt.verdict], summary.testVerdicts[attempt.verdict])}
        <span class="title"><b>Earlier attempt ${index + 1}</b> <span class="quiet">${attempt.reason}</span></span>
      </summary>
      ${summary.labelledSteps(attempt).map((step) => stepRow(step, show))}
    </details>`,
  );
}

function testCard(test: TestRecord, open: boolean, show: ShowPicture): Markup {
  const tone = tones[test.verdict];
  const stop = summary.stoppingStep(test);
  const reason = summary.reasonOf(test);
  const cause = test.failure && !test.flaky ? [summary.failureClasses[test.failure.class]] : [];
  const size = counted(test.steps.length + test.stepsNotRun.length, 'step');
  return markup`<details class="test" ${open && 'open'}>
    <summary class="row">${icon(tone, summary.testVerdicts[test.verdict])}
      <div class="title">
        <h2>${test.name}</h2>${test.verdict !== 'passed' && markup` <span class="tag ${tone}">${summary.testVerdicts[test.verdict]}</span>`}${tags([...cause, ...summary.testTags(test)])}
        ${stop && markup`<p class="quiet">${summary.stepTitle(stop)}</p>`}
        ${reason && markup`<p class="why ${tone}" title="${reason}">${reason}</p>`}
      </div>
      <span class="quiet detail">${size}${test.modelCalls > 0 && ` · ${counted(test.modelCalls, 'model call')}`}</span>
      <span class="quiet time">${duration(test.durationMs)}</span>
    </summary>
    <div class="about">${about(test, show)}</div>
    ${test.notesNotRun?.map((text) => notRunRow('', text, summary.noteNotRun))}
    ${failedLogin(test, show)}
    ${summary.labelledSteps(test).map((step) => stepRow(step, show))}
    ${test.stepsNotRun.map((text, index) => notRunRow(test.steps.length + index + 1, text, 'Not run'))}
    ${earlierAttempts(test, show)}
  </details>`;
}

function suiteBlock(tests: TestRecord[], cards: Markup[]): Markup {
  const counts = summary
    .verdictCounts(tests)
    .map(([verdict, count]) => `${count} ${summary.testVerdicts[verdict].toLowerCase()}`);
  return markup`<section class="suite">
    <p><b>${tests[0]?.suite}</b> <span class="quiet">Suite, in order in one browser · ${counts.join(', ')}</span></p>${cards}
  </section>`;
}

function review(run: RunRecord): Markup {
  const notes = summary.reviewFacts(run);
  return markup`${notes.length > 0 && markup`<section class="review"><h2>After the verdict</h2>${pairs(notes, 'pairs')}</section>`}`;
}

function overview(run: RunRecord): Markup {
  const counts = summary.verdictCounts(run.tests);
  const model = run.models.length > 0 ? `Answered by ${run.models.join(', ')}` : 'Without a model';
  return markup`<header>
    <p class="masthead"><span><b>BaaS</b> test report</span><code>${run.runId}</code></p>
    <h1>${icon(tones[run.verdict], summary.testVerdicts[run.verdict])}${summary.headline(run)}</h1>
    <p class="quiet">${[moment(run.startedAt), ...summary.runSetting(run), model].join(' · ')}</p>
    <div class="bar">${counts.map(([verdict, count]) => markup`<i class="${tones[verdict]}" style="flex: ${count}"></i>`)}</div>
    <p class="legend">${counts.map(([verdict, count]) => markup`<span class="${tones[verdict]}"><b>${count}</b> ${summary.testVerdicts[verdict].toLowerCase()}</span>`)}</p>
    ${pairs(summary.figures(run), 'figures')}
    ${warnings(run.warnings)}
  </header>`;
}

/** One file that needs no other. A picture that is not among `pictureBytes` is linked instead. */
export function htmlReport(run: RunRecord, pictureBytes: ReadonlyMap<string, Buffer>): string {
  const show = pictureEmbedder(pictureBytes);
  const tests = summary.worstFirst(run.tests);
  // One open test shows the evidence at once; several would bury the list of what else went wrong.
  const opensFirst = tests.length === 1 || tests[0]?.verdict !== 'passed';
  const blocks = summary.inReportOrder(run.tests).map((group) => {
    const cards = group.map((test) => testCard(test, opensFirst && test === tests[0], show));
    return group[0]?.suite === undefined ? markup`${cards}` : suiteBlock(group, cards);
  });
  const body = markup`${overview(run)}
<main>${blocks}${review(run)}</main>
<dialog aria-label="Picture at full size"></dialog>
<script>${new Markup(pictureScript)}</script>`;
  return htmlPage(`${summary.headline(run)} · ${run.runId}`, body, ownScript, 'media-src data:');
}
