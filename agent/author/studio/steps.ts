// The list of a test's steps, and whether the browser is still where they lead.
import type { StudioStep } from './types.ts';

export const maxSteps = 200;
export const longestStep = 2_000;

export const hasHeld = ({ records, problem }: StudioStep): boolean =>
  !problem && records.length > 0 && records.every(({ verdict }) => verdict === 'success');

export const isWaiting = ({ records, problem }: StudioStep): boolean => !problem && records.length === 0;

/** A step that failed may have acted first, which leaves the browser in another state. */
const wasTaken = (step: StudioStep): boolean => hasHeld(step) || step.records.some(({ program }) => program !== '');

export const anew = ({ id, text }: Pick<StudioStep, 'id' | 'text'>): StudioStep => ({ id, text, records: [] });

/**
 * The steps in a new order or wording, or fewer of them. A result stands as long as all that was done before it is
 * the same. `isOnTrack` says that the browser can go on from where it is.
 */
export function rearranged(
  old: StudioStep[],
  wanted: Pick<StudioStep, 'id' | 'text'>[],
): { steps: StudioStep[]; isOnTrack: boolean } {
  const steps = wanted.map((one) => old.find(({ id, text }) => id === one.id && text === one.text) ?? anew(one));
  const route = steps.filter((step) => wasTaken(step) || isWaiting(step));
  const taken = old.filter(wasTaken);
  const turn = taken.findIndex((step, index) => route[index] !== step);
  if (turn < 0) return { steps, isOnTrack: true };
  const lastKept = steps.findLastIndex((step) => step === taken[turn - 1]);
  return { steps: steps.map((step, index) => (index > lastKept ? anew(step) : step)), isOnTrack: false };
}
