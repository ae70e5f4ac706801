// Named lists of steps. A step that says a procedure's name stands for them.

import { describeError, SetupError } from '../../base/errors.ts';
import { placeholder } from '../../base/placeholders.ts';
import { lettersOf } from '../../base/text.ts';
import { type Block, isListed, readBlocks, sectionsOf } from '../../tests/blocks.ts';
import { readPart, refuse } from '../../tests/markdown.ts';
import type { TestStep } from '../../tests/test.ts';
import { parseTest } from '../../tests/test-fields.ts';
import { type LiteralCheck, literalCheck } from '../../tests/words/literal.ts';
import { wordingOf } from '../../tests/words/wording.ts';
import type { Flow } from './learned.ts';

export interface Variant extends Flow {
  /** As its heading says it. */
  label?: string;
  when?: LiteralCheck;
}

export interface Procedure {
  name: string;
  variants: Variant[];
  /** It was made from the test of this name, and not written by the user. */
  isLearned: boolean;
}

export interface Call {
  procedure: Procedure;
  /** The values that the step gives for the placeholders in the name. */
  given: Record<string, string>;
  /** The step says that it means a procedure. */
  isExplicit: boolean;
}

const title = /^procedure\s*(?::|\s[–—-])\s*(.+)$/i;
const explicit =
  /^(?:do|run|follow|perform|use)(?: the)? procedure:? ["“]?(.+?)["”]?\.?$|^(?:do|run|follow|perform|use) the ["“](.+)["”] procedure\.?$/i;

/** The procedures in a note. One that cannot be replayed is reported, and stays a note for the model. */
export function proceduresIn(markdown: string, file: string, warn: (message: string) => void): Procedure[] {
  const sections = sectionsOf(readBlocks(markdown));
  return sections.flatMap(({ heading, body }, index) => {
    const name = title.exec(heading?.text ?? '')?.[1];
    if (!heading || !name) return [];
    const later = sections.slice(index + 1);
    const end = later.findIndex(
      (one) => !one.heading || one.heading.depth <= heading.depth || title.test(one.heading.text),
    );
    const parts = [...later.slice(0, end < 0 ? undefined : end), { heading: undefined, body }];
    try {
      const variants = parts.flatMap((part) => variantOf(part.heading?.text, part.body, file));
      if (variants.length === 0) throw new SetupError('It has no list of steps.');
      if (variants.filter(({ when }) => !when).length > 1)
        throw new SetupError('Only one variant can be without a condition. Head the others as: If "Paused" is shown');
      return { name, variants, isLearned: false };
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      warn(`The procedure "${name}" in ${file} is only shown to the model, and not replayed. ${describeError(error)}`);
      return [];
    }
  });
}

function variantOf(label: string | undefined, body: Block[], file: string): Variant[] {
  const isAside = /^(notes?|background|why)\b/i.test(label ?? '');
  if (isAside || !body.some(isListed)) return [];
  const condition = /^(?:[^"“]*?[:,(–—-]\s*)?(?:if|when) (.+?)[:)]?$/i.exec(label ?? '')?.[1];
  const when = condition === undefined ? undefined : literalCheck(condition);
  if (condition !== undefined && !when)
    throw new SetupError(`Its condition "${condition}" is not literal. Write it as: If "Paused" is shown`);
  const { fields, steps: read, doubts } = readPart(body);
  refuse(doubts, file);
  if (fields.device ?? fields.viewport)
    throw new SetupError('A procedure runs on the device of its test. Name it there.');
  if (read.length === 0) return [];
  const { steps, variables } = parseTest({ ...fields, steps: read }, { file, text: '' });
  return [{ label: lettersOf(label ?? '') === 'steps' ? undefined : label, when, steps, variables }];
}

/** The name after "Do the procedure", when a step begins so. */
export function explicitName({ action = '' }: TestStep): string | undefined {
  const [, after, before] = explicit.exec(action) ?? [];
  return after ?? before;
}

/** The first procedure whose name the step's action is. Letter case does not count, and values fill its placeholders. */
export function callOf(step: TestStep, procedures: Procedure[]): Call | undefined {
  if (!step.action || procedures.length === 0) return undefined;
  const named = explicitName(step);
  // In `Do the procedure Add "Tea"`, the last quote belongs to the value.
  const readings = named === undefined ? [step.action] : [named, `${named}"`];
  for (const said of readings.map((text) => wordingOf(text))) {
    for (const procedure of procedures) {
      const { pattern, slots } = wordingOf(procedure.name);
      if (pattern !== said.pattern) continue;
      const given: Record<string, string> = {};
      const fits = slots.every(({ text }, index) => {
        const [parameter, value = ''] = [/^\{\{\s*([\w-]+)\s*\}\}$/.exec(text)?.[1], said.slots[index]?.text];
        if (parameter) given[parameter] = value;
        return parameter !== undefined || text === value;
      });
      if (fits) return { procedure, given, isExplicit: named !== undefined };
    }
  }
  return undefined;
}

/** The text with these values in place of their names. Quotes in a value stay part of it. */
export function withValues(text: string, values: Record<string, string>): string {
  return text.replace(placeholder, (all, name: string, at: number) => {
    if (!Object.hasOwn(values, name)) return all;
    const isInQuotes = (text.slice(0, at).match(/(?<!\\)"/g)?.length ?? 0) % 2 === 1;
    return isInQuotes ? String(values[name]).replace(/["\\]/g, '\\$&') : String(values[name]);
  });
}
