// Compares the page with a picture in `qa/looks/`.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../../util/write-atomically.ts';
import { SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import type { MemoryMode } from '../learning/memory/store.ts';
import type { LookRecord } from '../results/record.ts';
import { isRunFile, safeFileName } from '../results/store/files.ts';
import type { RunFolder, StoredRun } from '../results/store/index.ts';
import type { Routine } from '../step/context.ts';
import type { Step } from '../step/step.ts';
import type { BuiltIn } from '../tests/words/built-in.ts';
import { didNotHold, held, nothingChecked } from './checks.ts';
import { selectorOf } from './regions.ts';
import { steadyPicture } from './steady-picture.ts';

export interface LooksProject {
  projectDir: string;
  product?: string;
  memoryMode: MemoryMode;
  folder: RunFolder;
}

const pauseMs = 300;

/** From the project's folder. A record may have been copied from anywhere, so its names are made safe. */
function pathOf({ name, variant }: Pick<LookRecord, 'name' | 'variant'>, product: string | undefined): string {
  const file = `${safeFileName(name.toLowerCase().replace(/\.png$/, ''))}.${safeFileName(variant.toLowerCase())}.png`;
  return ['qa', 'looks', ...(product ? [safeFileName(product)] : []), file].join('/');
}

export async function compareLook(
  step: Step,
  { projectDir, product, memoryMode, folder }: LooksProject,
  look: Extract<BuiltIn, { kind: 'look' }>,
): Promise<Routine> {
  const { context } = step;
  const { differenceOf } = await import('./compare-pictures.ts');
  const selector = await selectorOf(step, look.region);
  const first = await steadyPicture(context, selector);
  const names = { name: context.values.expand(look.name), variant: `${context.screen.name} ${first.platform}` };
  const path = pathOf(names, product);
  const kept = existsSync(join(projectDir, path)) ? await readFile(join(projectDir, path)) : undefined;
  const compare = (old: Buffer, now: Buffer): ReturnType<typeof differenceOf> =>
    differenceOf(old, now).catch(() => {
      throw new SetupError(
        `${path} is not a picture.`,
        'Fetch it, if it is kept in Git LFS, or delete it to take a new one.',
      );
    });

  // The page may still be on its way to the picture. With none yet, it must at least hold still.
  let now = first.png;
  let difference = kept && (await compare(kept, now));
  for (const end = Date.now() + context.limits.commandTimeout; !kept || difference; ) {
    await context.driver.look(pauseMs);
    const earlier = now;
    now = (await steadyPicture(context, selector)).png;
    difference = await compare(kept ?? earlier, now);
    if (!difference || Date.now() > end) break;
  }
  const picture = { name: names.name, selector };
  if (kept && !difference) return { ...held(step), picture };

  const save = (name: string, png?: Buffer): Promise<string> | undefined => png && folder.saveFile(`${name}.png`, png);
  step.record.look = {
    ...names,
    old: await save('old', kept),
    new: await folder.saveFile('new.png', now),
    difference: await save('difference', difference?.png),
  };
  const what = selector ? 'The region' : 'The page';
  if (kept)
    throw didNotHold(
      step,
      new StepFailure('LOOKS_DIFFERENT', `${what} does not look like ${path}: ${difference?.account}.`),
    );
  if (difference)
    throw new StepFailure(
      'PICTURE_UNSTEADY',
      `${what} keeps changing: ${difference.account} from one moment to the next.`,
    );
  if (memoryMode !== 'read-write')
    throw new StepFailure('PICTURE_MISSING', `There is no picture ${path} to compare with.`);
  await writeAtomically(join(projectDir, path), now);
  step.warn(`Nothing was compared, since ${path} is new. Look at it, and commit it.`);
  return { ...nothingChecked, picture };
}

/** Keeps the new picture of each test that stopped at one. `only` is the place of one test in the record. */
export async function acceptLooks(
  projectDir: string,
  { path, record }: StoredRun,
  only?: number,
): Promise<{ test: string; step: number; sentences: string[] }[]> {
  const accepted = [];
  for (const [index, { name, steps }] of record.tests.entries()) {
    const { look, code } = steps.at(-1) ?? {};
    const isOpen = code === 'LOOKS_DIFFERENT' || code === 'PICTURE_MISSING';
    if (!look || !isOpen || !isRunFile(look.new) || index !== (only ?? index)) continue;
    await writeAtomically(join(projectDir, pathOf(look, record.product)), await readFile(join(path, look.new)));
    accepted.push({
      test: name,
      step: steps.length,
      sentences: [`The new picture is ${pathOf(look, record.product)}.`],
    });
  }
  return accepted;
}
