// A test is proposed only when it has passed twice, the second time from memory alone.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../../util/write-atomically.ts';
import { describeError } from '../../base/errors.ts';
import { isWrite } from '../../driver/activity.ts';
import { Baselines } from '../../effects/baselines.ts';
import { slugOf } from '../../learning/knowledge/layout.ts';
import { Models } from '../../model/client.ts';
import { hasPassed, type TestRecord } from '../../results/record.ts';
import { claimName } from '../../results/store/files.ts';
import type { RunContext } from '../../runner/context.ts';
import { runJob } from '../../runner/run-job.ts';
import type { Test, TestStep } from '../../tests/test.ts';
import { asFile, type Workbench } from '../draft.ts';
import { exploredFolder } from './survey.ts';

export interface Candidate {
  name: string;
  login: string;
  steps: TestStep[];
}

export interface Proven {
  test: Test;
  text: string;
  /** Some of its requests were held back, so its effects here are not those of a real run. */
  wasHeld: boolean;
}

export class Prover {
  readonly #workbench: Workbench;
  readonly #names = new Set<string>();

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
  }

  /** Its test, with a file name that is not taken. */
  place({ name, login, steps }: Candidate): Test {
    const free = (): string => {
      const location = `${exploredFolder}/${claimName(this.#names, `${slugOf(name) || 'test'}.md`)}`;
      return existsSync(join(this.#workbench.run.projectDir, location)) ? free() : location;
    };
    return { name, login, steps, source: { kind: 'markdown', location: free() } };
  }

  /** Gives why it cannot be proposed, if it cannot. */
  async prove(draft: Test): Promise<Proven | string> {
    const { run, target } = this.#workbench;
    const file = await asFile(this.#workbench, draft).catch(describeError);
    if (typeof file === 'string') return file;
    // The second pass is compared with the first, and nothing is kept of a test that may yet be dropped.
    const baselines = new Baselines(run.projectDir, target.product, { mode: 'read-only', warn: () => {} });
    const first = await this.#run(file.test, { baselines });
    if (!hasPassed(first)) return `It failed when it was run from the start. ${first.reason}`;
    if (!first.steps.some(({ checkedOutcome }) => checkedOutcome)) return 'No step checks a result.';
    const second = await this.#run(file.test, { baselines, models: Models.none(run.config) });
    if (second.verdict !== 'passed') return `It passed once, and not a second time. ${second.reason}`;
    return { ...file, wasHeld: second.steps.some(({ network }) => network.some((one) => isWrite(one) && one.failure)) };
  }

  /**
   * Runs it once more, on the data that the other tests have left, and writes it with its effects. Returns the reason
   * if it cannot.
   */
  async propose(proven: Proven): Promise<string | undefined> {
    const { test, wasHeld } = proven;
    const { run, target } = this.#workbench;
    const baselines = wasHeld
      ? new Baselines(run.projectDir, target.product, { mode: 'off', warn: () => {} })
      : run.baselines;
    const last = await this.#run(test, { baselines, models: Models.none(run.config) });
    if (last.verdict !== 'passed') return `It no longer passed after the other tests. ${last.reason}`;
    await this.write(proven);
    return undefined;
  }

  write({ test, text }: Proven): Promise<void> {
    return writeAtomically(join(this.#workbench.run.projectDir, test.source.location), text);
  }

  async #run(test: Test, changes: Partial<RunContext>): Promise<TestRecord> {
    const { run, target } = this.#workbench;
    const [record] = (
      await runJob(
        { hooks: {}, readsMail: target.mail !== undefined, entries: [{ index: 0, test, target, hooks: {} }] },
        { ...run, ...changes },
        0,
      )
    ).values();
    run.signal.throwIfAborted();
    if (!record) throw new Error(`${test.name} gave no result.`);
    return record;
  }
}
