import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { writeAtomically } from '../../util/write-atomically.ts';
import { readTestFile } from '../tests/files.ts';
import { stepText, type Test } from '../tests/test.ts';

/** The ways to write the steps like the test's last action, after its last line. */
function* drafts(text: string, { steps }: Test, added: string[]): Generator<string> {
  const lines = text.split('\n');
  const { action = '', expected = '' } = steps.findLast((step) => step.action) ?? {};
  const last = steps.at(-1);
  const [start = '', end = ''] = [action, last?.expected ?? last?.action ?? ''].map((part) => part.split('\n')[0]);
  for (const [index, model] of [...lines.entries()].reverse()) {
    if (!model.includes(start)) continue;
    const written = added.map((step, count) =>
      model
        .replace(start, () => step)
        .replace(expected || '\0', '')
        .replace(/(?<=^[\s|]*)\d+(?=[.)\s|])/, (number) => String(Number(number) + count + 1)),
    );
    const after = lines.findIndex((line, at) => at >= index && line.includes(end));
    yield lines.toSpliced(Math.max(after, index) + 1, 0, ...written).join('\n');
  }
}

/**
 * Adds steps to the end of a test in its file, in the form of its own. The file is changed only if it then reads as
 * before with just these steps more. Gives whether it was.
 */
export async function appendSteps(projectDir: string, test: Test, added: string[]): Promise<boolean> {
  const path = join(projectDir, test.source.location);
  const bytes = test.ticket ? undefined : await readFile(path);
  if (!bytes || !isUtf8(bytes)) return false;
  const stepsIn = async (text?: string): Promise<string[][] | undefined> =>
    (await readTestFile(path, projectDir, text).catch(() => undefined))?.map(({ name, steps }) => [
      name,
      ...steps.map(stepText),
    ]);
  const wanted = (await stepsIn())?.map((steps) => (steps[0] === test.name ? [...steps, ...added] : steps));
  for (const draft of wanted ? drafts(bytes.toString(), test, added) : []) {
    if (!isDeepStrictEqual(await stepsIn(draft.replaceAll('\r', '').replace('\uFEFF', '')), wanted)) continue;
    await writeAtomically(path, draft);
    return true;
  }
  return false;
}
