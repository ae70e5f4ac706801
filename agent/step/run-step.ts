import { BaasError } from '../../sdk/index.ts';
import { describeError, StepEnd } from '../base/errors.ts';
import type { View } from '../driver/browser.ts';
import { describeKind } from '../driver/kind.ts';
import { descendants, describeNode, isControl, type PageNode } from '../driver/snapshot.ts';
import type { PageEvidence, StepRecord } from '../results/record.ts';
import type { TestStep } from '../tests/test.ts';
import { enteredBy } from './actor.ts';
import { Objection } from './admit.ts';
import { literalParts } from './literal.ts';
import { runLiteral } from './literal-rung.ts';
import { endOnPageFaults } from './page-faults.ts';
import { Misbehaved } from './perform.ts';
import { entriesFor, recall, wasLearnedHere } from './recall.ts';
import { replay } from './replay.ts';
import { findRewording } from './reword.ts';
import type { FinishedStep, Routine, Stage } from './stage.ts';
import { Step } from './step.ts';
import { write } from './write.ts';

/** Runs a step, or the objective as step 0, to its verdict. It throws only for a fault of our own. */
export async function runStep(stage: Stage, source: TestStep, number: number): Promise<StepRecord> {
  const { modelClient, browser, config, signal } = stage;
  const step = new Step(stage, source, number);
  const { record } = step;
  const [started, spent, earlierDownload] = [Date.now(), { ...modelClient.usage }, browser.view.download];
  modelClient.allow(config.maxModelCalls);
  try {
    const routine = await climbOrRetry(step);
    await endOnPageFaults(step);
    record.checkedOutcome = routine.checks.length > 0;
    stage.finished.push(finished(step, routine));
  } catch (error) {
    const isOutOfReach = error instanceof BaasError || error instanceof Objection || error instanceof Misbehaved;
    if (!(error instanceof StepEnd) && !isOutOfReach && !signal.aborted) throw error;
    record.verdict = error instanceof StepEnd && !signal.aborted ? error.verdict : 'broken';
    record.reason = signal.aborted ? 'The step was stopped.' : describeError(error);
  }
  const { console, network } = browser.activity.endStep();
  const { download } = browser.view;
  const evidenceOf = async (view: View): Promise<PageEvidence> => ({
    ...(await stage.evidenceOf(view)),
    ...(modelClient.usage.modelCalls > spent.modelCalls && { outline: outlineOf(view) }),
  });
  return {
    ...record,
    durationMs: Date.now() - started,
    modelCalls: modelClient.usage.modelCalls - spent.modelCalls,
    promptTokens: modelClient.usage.promptTokens - spent.promptTokens,
    completionTokens: modelClient.usage.completionTokens - spent.completionTokens,
    before: await evidenceOf(step.before),
    after: await evidenceOf(browser.view),
    console,
    network,
    download:
      download && download !== earlierDownload
        ? { name: download.name, file: await stage.saveFile(download.name, download.bytes) }
        : undefined,
  };
}

function outlineOf({ page }: View): string[] {
  const isLandmark = (node: PageNode): boolean =>
    node.name.length > 0 &&
    node.name.length < 60 &&
    (node.role === 'heading' || (isControl(node) && node.role !== 'option'));
  const all = descendants(page).filter(isLandmark);
  // Links come last, since a page may have hundreds.
  const sorted = all.toSorted((a, b) => Number(a.role === 'link') - Number(b.role === 'link'));
  return [...new Set(sorted.map(describeNode))].slice(0, 60);
}

async function climbOrRetry(step: Step): Promise<Routine> {
  try {
    return await climb(step);
  } catch (error) {
    if (!(error instanceof StepEnd) || error.verdict !== 'test_broken') throw error;
    const remembered = recall(step);
    if (remembered) await step.stage.memory.drop(remembered.entry);
    if (step.stage.browser.activity.writes > 0 || (step.acts > 0 && step.record.rung === 'literal')) throw error;
    step.stage.readings.delete(step.number);
    await step.stage.browser.look(500);
    return climb(step);
  }
}

/** Takes the first rung that works. */
async function climb(step: Step): Promise<Routine> {
  const { record } = step;
  const literal = step.isObjective ? undefined : literalParts(step);
  let remembered = recall(step);
  if (!remembered && !literal) {
    // The page may have moved on since the last step looked.
    await step.lookAgain();
    remembered = recall(step);
  }
  record.rung = 'remembered';
  const replayed = remembered && (await replay(step, remembered));
  if (replayed) return replayed;

  record.rung = 'literal';
  const done = literal && (await runLiteral(step, literal));
  if (done) return done;

  record.rung = 'reworded';
  const reworded = remembered ? undefined : await findRewording(step);
  const repeated = reworded && (await replay(step, reworded));
  if (repeated) return repeated;

  record.rung = 'written';
  step.sameAs = undefined;
  if (!step.stage.modelClient.isAvailable) endIfOnAnotherPage(step);
  return write(step);
}

function endIfOnAnotherPage(step: Step): void {
  const entries = entriesFor(step);
  const entry = entries.find((known) => wasLearnedHere(step, known)) ?? entries[0];
  const here = describeKind(step.kindOf());
  if (!entry || describeKind(entry.page) === here) return;
  const reason = `The step belongs on ${describeKind(entry.page)}, but the browser is on ${here}.`;
  const hasNotMoved = step.stage.finished.at(-1)?.acted && describeKind(step.kindOf(step.baseline)) === here;
  if (hasNotMoved && wasLearnedHere(step, entry))
    throw new StepEnd('failed', `${reason} The step before did not lead on.`);
  throw new StepEnd('broken', `${reason} No model is configured to do it here.`);
}

function finished(step: Step, routine: Routine): FinishedStep {
  const literal = literalParts(step);
  const texts = step.wording.slots.map(({ text }) => text);
  const entered = enteredBy(step, routine.program);
  const action = literal?.action;
  return {
    text: step.text,
    identity: JSON.stringify(
      literal
        ? [action, literal.checks.map(({ code }) => code)]
        : [step.sameAs ?? step.wording.pattern, texts.toSorted(), entered],
    ),
    values: !literal ? texts : action && 'value' in action ? [action.value] : [],
    entered,
    routine,
    acted: step.acts > 0,
    checkedOutcome: step.record.checkedOutcome,
  };
}
