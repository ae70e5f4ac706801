import { SetupError } from '../base/errors.ts';
import type { Config } from '../project/config.ts';
import { isUsual, screensOf } from '../project/screens.ts';
import type { Job } from './jobs.ts';

/** A job for each screen that it is to run on: those that its tests name, or else `devices`, or else the target's. */
export function onEachScreen(job: Job, { viewport }: Config, devices: string[] | undefined): Job[] {
  const named = job.entries.map(({ test }) => screensOf(test, viewport)).filter((screens) => screens.length > 0);
  const kinds = new Set(named.map((screens) => screens.map(({ name }) => name).join(' and ')));
  if (kinds.size > 1) {
    throw new SetupError(
      `The suite ${job.suite?.location} runs in one browser, but its tests differ in their device: ${[...kinds].join(', ')}.`,
      'Give the suite a "device", which holds for all its tests, or split it.',
    );
  }
  const screens = named[0] ?? screensOf(devices ? { device: devices } : (job.entries[0]?.target ?? {}), viewport);
  if (screens.length === 0) return [job];
  return screens.map((screen) => ({
    ...job,
    entries: job.entries.map(({ test, ...entry }) => {
      // Histories and baselines go by name, and a test does other things on another screen.
      const isNamed = !isUsual(screen) && named[0]?.length !== 1;
      return {
        ...entry,
        test: {
          ...test,
          screen: isUsual(screen) ? undefined : screen,
          name: isNamed ? `${test.name} on ${screen.name}` : test.name,
          outline: test.outline ?? test.name,
          // A pass on one device must not close what fails on another.
          ticket: test.ticket && { ...test.ticket, mayMove: test.ticket.mayMove && screens.length === 1 },
        },
      };
    }),
  }));
}
