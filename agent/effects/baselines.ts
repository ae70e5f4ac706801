// The effects of each test's first pass, a file for each test in `qa/effects/`.
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { writeAtomically } from '../../util/write-atomically.ts';
import { describeError, SetupError } from '../base/errors.ts';
import { readTextIfAny } from '../base/files.ts';
import { slugOf } from '../learning/knowledge/layout.ts';
import { digest } from '../learning/memory/entry.ts';
import type { MemoryOptions } from '../learning/memory/store.ts';
import type { RunRecord } from '../results/record.ts';
import { effectsExtension } from '../tests/files.ts';
import { type StepEffects, stepEffects } from './effects.ts';

const schema = z.object({ version: z.literal(1), test: z.string(), steps: z.array(stepEffects) });

/** In a suite, a test starts from what those before it left. */
export interface TestIdentity {
  name: string;
  location: string;
  suiteLocation?: string;
}

export class Baselines {
  readonly #projectDir: string;
  readonly #product: string;
  readonly #options: MemoryOptions;
  /** What a read-only run records lasts until it ends. */
  readonly #unwritten = new Map<string, StepEffects[]>();

  constructor(projectDir: string, product: string | undefined, options: MemoryOptions) {
    this.#projectDir = projectDir;
    this.#product = product ?? '';
    this.#options = options;
  }

  get isOff(): boolean {
    return this.#options.mode === 'off';
  }

  /** Undefined for a file that cannot be read, which is then left as it is. */
  async read(test: TestIdentity): Promise<StepEffects[] | undefined> {
    const unwritten = this.#unwritten.get(this.#fileOf(test));
    if (unwritten) return unwritten;
    const text = await readTextIfAny(join(this.#projectDir, this.#fileOf(test)));
    try {
      return text === undefined ? [] : schema.parse(parse(text, { logLevel: 'error' })).steps;
    } catch {
      this.#options.warn(
        `${this.#fileOf(test)} is damaged, or from a later version of baas, so the effects of "${test.name}" were not compared. Restore it, or delete it to record them again.`,
      );
      return undefined;
    }
  }

  async write(test: TestIdentity, steps: StepEffects[]): Promise<void> {
    if (this.#options.mode === 'read-only') return void this.#unwritten.set(this.#fileOf(test), steps);
    const text = stringify(schema.parse({ version: 1, test: test.name, steps }), { lineWidth: 0 });
    await writeAtomically(join(this.#projectDir, this.#fileOf(test)), text).catch((error) =>
      this.#options.warn(`The effects of "${test.name}" could not be kept: ${describeError(error)}`),
    );
  }

  #fileOf({ name, location, suiteLocation }: TestIdentity): string {
    const file = `${slugOf(name) || 'test'}-${digest([name, location, suiteLocation]).slice(0, 6)}${effectsExtension}`;
    return ['qa', 'effects', this.#product, file].filter(Boolean).join('/');
  }
}

export interface Accepted {
  test: string;
  step: number;
  sentences: string[];
}

/** Takes the unexpected changes of a run as intended. `only` is the place of one test in the record. */
export async function acceptChanges(projectDir: string, run: RunRecord, only?: number): Promise<Accepted[]> {
  const baselines = new Baselines(projectDir, run.product, {
    warn(message) {
      throw new SetupError(message);
    },
  });
  const accepted: Accepted[] = [];
  for (const [index, { name, source, suiteLocation, steps }] of run.tests.entries()) {
    const unexpected = steps.at(-1)?.unexpected;
    if (!unexpected || index !== (only ?? index)) continue;
    const test = { name, location: source.location, suiteLocation };
    const [kept = [], effects, at] = [
      await baselines.read(test),
      stepEffects.parse(unexpected.effects),
      steps.length - 1,
    ];
    if (kept[at]?.step !== effects.step)
      throw new SetupError(`The steps of "${name}" have changed since this run.`, 'Run it again, and accept that run.');
    await baselines.write(test, kept.with(at, effects));
    accepted.push({ test: name, step: steps.length, sentences: unexpected.changes.map(({ sentence }) => sentence) });
  }
  if (accepted.length > 0) return accepted;
  throw new SetupError(
    `The run ${run.runId} has no unexpected change to accept.`,
    'A step that fails by its own words needs a change of the app or of the test.',
  );
}
