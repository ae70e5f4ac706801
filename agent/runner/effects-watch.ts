import { StepFailure } from '../base/failure.ts';
import type { View } from '../driver/view.ts';
import { Background } from '../effects/background.ts';
import type { Baselines, TestIdentity } from '../effects/baselines.ts';
import { changesFrom, effectsOf, inHindsight } from '../effects/compare.ts';
import type { Facts, StepEffects } from '../effects/effects.ts';
import { withoutChosenOrders } from '../effects/order.ts';
import { trouble, troubleIn } from '../effects/trouble.ts';
import type { UnexpectedChange } from '../results/record.ts';
import { factsOf } from '../step/facts.ts';
import type { Step } from '../step/step.ts';
import type { Test } from '../tests/test.ts';

/** A late write, a redirect or a placeholder may still resolve. */
const patienceMs = [300, 700, 2_000];

/** Compares the effects of a test's steps with those of its first pass, and keeps those that are new. */
export class EffectsWatch {
  readonly #baselines: Baselines;
  readonly #test: TestIdentity;
  readonly #kept: StepEffects[];
  /** The baseline of each step so far: the kept one, or the one that this run would keep. */
  readonly #steps: StepEffects[] = [];
  readonly #background = new Background();
  /** The last step that acted, if this run records it. */
  #recorded?: { index: number; facts: Facts };

  private constructor(baselines: Baselines, test: TestIdentity, kept: StepEffects[]) {
    this.#baselines = baselines;
    this.#test = test;
    this.#kept = kept;
  }

  static async open(baselines: Baselines, { name, source, suite }: Test): Promise<EffectsWatch | undefined> {
    const test = { name, location: source.location, suiteLocation: suite?.location };
    const kept = baselines.isOff ? undefined : await baselines.read(test);
    return kept && new EffectsWatch(baselines, test, kept);
  }

  /** Does a step's work, and fails the step if it has changed unexpectedly. */
  async around(step: Step, work: () => Promise<void>): Promise<void> {
    const { history, driver, values } = step.context;
    const [index, firstAction] = [step.number - 1, history.actions.length];
    const opening = driver.activity.takeOpening();
    this.#background.noteOpening(opening.filter(({ url }) => driver.site.owns(url)));
    const factsNow = (): Facts => factsOf(step, firstAction, opening);
    const observed = (facts: Facts): StepEffects => values.secrets.maskAll(effectsOf(step.record.text, facts));
    // After an edit of the test, or a program written anew, later steps start from somewhere else.
    const baselineNow = (): StepEffects | undefined =>
      step.record.rung !== 'written' &&
      step.hasBaseline &&
      this.#steps.slice(0, index).every((one, at) => one === this.#kept[at])
        ? this.#kept[index]
        : undefined;
    const fail = (facts: Facts, changes: UnexpectedChange[]): never => {
      step.record.unexpected = { changes, effects: this.#background.leftOutOf(observed(facts)) };
      // One that ends in the page's own words has no full stop.
      const sentences = changes.map(({ sentence }) => sentence);
      throw new StepFailure(
        'UNEXPECTED_CHANGE',
        sentences.reduce((text, next) => `${text.replace(/\.?$/, '.')} ${next}`),
      );
    };

    step.hasBaseline = this.#kept[index]?.step === values.secrets.mask(step.record.text);
    try {
      await work();
    } catch (error) {
      // A record that was added twice leaves a check with two matches, and so in doubt.
      const baseline = error instanceof StepFailure && error.code === 'CHECK_IN_DOUBT' ? baselineNow() : undefined;
      const changes = baseline ? trouble.compare(baseline, factsNow()) : [];
      if (changes.length > 0) fail(factsNow(), changes);
      throw error;
    }
    const baseline = baselineNow();
    const changesIn = (facts: Facts): UnexpectedChange[] =>
      baseline ? changesFrom(this.#background.stillDue(baseline, facts), facts) : [];
    let facts = factsNow();
    let changes = changesIn(facts);
    for (const pause of patienceMs) {
      if (changes.length === 0) break;
      await driver.look(pause);
      facts = factsNow();
      changes = changesIn(facts);
    }
    // A changed step may be accepted, and its writes then count as those of a first pass do.
    this.#background.noteStep(facts, changes.length > 0 ? undefined : baseline);
    if (changes.length > 0) fail(facts, changes);
    for (const { sentence, mayBeMeant } of troubleIn(facts)) if (!mayBeMeant) step.warn(sentence);
    this.#steps.splice(index, this.#steps.length, baseline ?? observed(facts));
    const hasActed = facts.acts.length > 0;
    this.#revise(index, hasActed ? facts.before : facts.after);
    if (hasActed) this.#recorded = baseline ? undefined : { index, facts };
  }

  /** `view` is of the step at `index`, before it did anything. */
  #revise(index: number, view: View): void {
    const earlier = this.#recorded;
    const effects = earlier && earlier.index < index ? this.#steps[earlier.index] : undefined;
    if (earlier && effects && view.url === earlier.facts.after.url && view !== earlier.facts.after)
      this.#steps[earlier.index] = inHindsight(effects, earlier.facts, view);
  }

  /** Only for a test that has passed. The effects of one that has not may include the bug. */
  async keep(): Promise<void> {
    const firstNew = this.#steps.findIndex((step, index) => step !== this.#kept[index]);
    if (firstNew < 0 && this.#steps.length === this.#kept.length) return;
    const known = this.#steps.slice(0, firstNew < 0 ? undefined : firstNew);
    const added = this.#steps.slice(known.length).map((step) => this.#background.leftOutOf(step));
    await this.#baselines.write(this.#test, withoutChosenOrders([...known, ...added]));
  }
}
