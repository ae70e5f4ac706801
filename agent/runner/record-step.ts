import { asFailure } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { unique } from '../base/text.ts';
import type { Driver } from '../driver/driver.ts';
import { descendants, describeNode, isControl, type PageNode } from '../driver/snapshot.ts';
import type { View } from '../driver/view.ts';
import type { PageEvidence, StepRecord } from '../results/record.ts';
import type { RunFolder } from '../results/store/index.ts';
import type { Step } from '../step/step.ts';
import { downloadEvidence } from './download-evidence.ts';

/** The files of a browser's screenshots, by their content. Most steps begin with the one that the last ended with. */
const screenshotFiles = new WeakMap<Driver, Map<string, string>>();

/** Does a step's work, and records how it ended, what it cost and what the page showed. */
export async function recordStep(
  step: Step,
  work: () => Promise<void>,
  folder?: RunFolder,
): Promise<{ record: StepRecord; failure?: StepFailure }> {
  const { model, driver, limits, values } = step.context;
  const [started, spent, earlierDownload] = [Date.now(), { ...model.usage }, driver.view.download];
  model.allow(limits.maxModelCalls);
  const failure = await work().then(
    () => undefined,
    (error) =>
      driver.settings.signal.aborted ? new StepFailure('CANCELLED', 'The step was stopped.') : asFailure(error),
  );
  const { console, network } = driver.activity.endStep();
  const { download } = driver.view;
  const modelCalls = model.usage.modelCalls - spent.modelCalls;
  const files = screenshotFiles.get(driver) ?? new Map<string, string>();
  screenshotFiles.set(driver, files);
  const evidenceOf = async ({ url, page, screenshot = '' }: View): Promise<PageEvidence> => {
    if (folder && screenshot && !files.has(screenshot))
      files.set(screenshot, await folder.saveFile('page.jpg', Buffer.from(screenshot, 'base64')));
    return { url, screenshot: files.get(screenshot), outline: modelCalls > 0 ? outlineOf(page) : undefined };
  };
  const kept = download && download !== earlierDownload ? downloadEvidence(download, values.secrets) : undefined;
  const record: StepRecord = {
    ...step.record,
    ...(failure && { verdict: failure.verdict, reason: failure.message, ...failure.diagnosis }),
    ...{ modelCalls, console, network },
    durationMs: Date.now() - started,
    promptTokens: model.usage.promptTokens - spent.promptTokens,
    completionTokens: model.usage.completionTokens - spent.completionTokens,
    before: await evidenceOf(step.before),
    after: await evidenceOf(driver.view),
    download: kept && folder && { name: kept.name, file: await folder.saveFile(kept.name, kept.bytes) },
  };
  return { record, failure };
}

function outlineOf(page: PageNode): string[] {
  const isLandmark = (node: PageNode): boolean =>
    node.name.length > 0 &&
    node.name.length < 60 &&
    (node.role === 'heading' || (isControl(node) && node.role !== 'option'));
  // Links come last, since a page may have hundreds.
  const sorted = descendants(page)
    .filter(isLandmark)
    .sort((a, b) => Number(a.role === 'link') - Number(b.role === 'link'));
  return unique(sorted.map(describeNode)).slice(0, 60);
}
