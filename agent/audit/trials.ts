// Runs a test for an audit: as a control, whose traffic is recorded, or with one fault during one step.
import type { Exchange } from '../../sdk/protocol.ts';
import { callSource, dataSource } from '../code/outline.ts';
import { hasPassed, type TestRecord } from '../results/record.ts';
import type { RunContext } from '../runner/context.ts';
import type { Entry, Job } from '../runner/jobs.ts';
import { runJob } from '../runner/run-job.ts';
import type { AroundStep } from '../runner/steps.ts';
import type { Step } from '../step/step.ts';
import type { PlannedFault, StepTraffic } from './faults.ts';

/** Ahead of the page's own listeners, and until the step ends or the page is left. */
const deadenClicks = `window.baasDead = new AbortController();
for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick'])
  addEventListener(type, (event) => { event.stopImmediatePropagation(); event.preventDefault(); }, { capture: true, signal: baasDead.signal });`;

/** A test, with the suite that it needs around it. */
export interface Subject {
  run: RunContext;
  job: Job;
  entry: Entry;
}

async function replay({ run, job, entry }: Subject, around: AroundStep): Promise<TestRecord> {
  const entries = [...job.entries.filter(({ index }) => index < entry.index), entry];
  const aroundStepOf = (one: Entry): AroundStep | undefined => (one === entry ? around : undefined);
  const record = (await runJob({ ...job, entries }, { ...run, aroundStepOf }, 0)).get(entry);
  run.signal.throwIfAborted();
  if (!record) throw new Error(`"${entry.test.name}" did not run.`);
  return record;
}

function mapTexts<Data>(data: Data, change: (text: string) => string): Data {
  return JSON.parse(JSON.stringify(data), (_key, value) => (typeof value === 'string' ? change(value) : value));
}

export async function runControl(subject: Subject): Promise<{ record: TestRecord; traffic: StepTraffic[] }> {
  const traffic: StepTraffic[] = [];
  const typed = new Set<string>();
  const record = await replay(subject, async (step, work) => {
    const { driver, values } = step.context;
    const { commands, site } = driver;
    const take = async (): Promise<Exchange[]> => {
      const exchanges = (await driver.read<Exchange[]>('takeExchanges()')).filter(({ url }) => site.owns(url));
      const unique = values.current.get('unique') ?? '';
      return mapTexts(exchanges, (text) => text.replaceAll(unique, '{{unique}}'));
    };
    // What the login and the setup sent belongs to no step, but a later read may be made as stale as theirs.
    traffic.push({ number: 0, hasClicked: false, hasTriggered: false, typed: [], exchanges: await take() });
    await work();
    const { program } = step.record;
    for (const { value, role, within } of commands.stringsIn(program))
      if (role === 'input' && within?.argument === 1 && value.length > 2 && !value.includes('{{secret:'))
        typed.add(value);
    traffic.push({
      number: step.number,
      hasClicked:
        step.action?.acts.some(({ command, node }) => commands.has(command, 'clicks') && !node?.role.endsWith('box')) ??
        false,
      hasTriggered: commands.triggers(program),
      typed: [...typed],
      exchanges: await take(),
    });
  });
  return { record, traffic };
}

function injection({ fault }: PlannedFault, { context }: Step): { begin: string; end: string } {
  if (!fault) {
    const revive = callSource('evaluateJS', 'window.baasDead?.abort()');
    return { begin: callSource('evaluateJS', deadenClicks), end: `${revive} 1` };
  }
  const unique = context.values.current.get('unique') ?? '';
  const begin = `injectFault(${dataSource(mapTexts(fault, (text) => text.replaceAll('{{unique}}', unique)))})`;
  return { begin, end: 'injectFault()' };
}

/** Undefined if the fault found nothing to change, and so says nothing of the test. */
export async function runWithFault(
  subject: Subject,
  planned: PlannedFault,
): Promise<{ caught: boolean; reason?: string } | undefined> {
  let strikes = 0;
  const record = await replay(subject, async (step, work) => {
    if (step.number !== planned.step) return work();
    const { driver } = step.context;
    const { begin, end } = injection(planned, step);
    await driver.read(begin);
    try {
      await work();
    } finally {
      strikes = await driver.read<number>(end);
    }
  });
  const isOutage = record.cause === 'environment';
  return strikes > 0 && !isOutage ? { caught: !hasPassed(record), reason: record.reason } : undefined;
}
