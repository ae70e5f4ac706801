import { isObject } from '../../util/json.ts';
import { SetupError } from '../base/errors.ts';
import { parseYaml, type Source } from '../project/yaml-file.ts';
import { type Block, readBlocks } from './blocks.ts';
import { rowsOf } from './examples.ts';
import { type Draft, type ReadOptions, readRoles } from './roles.ts';
import type { Doubt, TestStep } from './test.ts';
import { type Fields, layered } from './test-fields.ts';

const form = `Write them as a list:

# Scenario: Buy a cap
1. Visit /
2. Click "Add to cart"
3. Verify "Total $36.00" is shown`;

/** The tests of a Markdown file, not yet validated. */
export function readMarkdown(source: Source): Fields[] {
  const { shared, blocks } = readDocument(source);
  return testsIn(blocks, source.file, shared);
}

/** A file's front matter, and the blocks below it. */
export function readDocument(source: Source): { shared: Fields; blocks: Block[] } {
  const [head = '', yaml = ''] = /^\s*---\s*\n(\w[\w -]*:[\s\S]*?)\n---\s*(?:\n|$)/.exec(source.text) ?? [];
  const linesOf = (text: string): string => '\n'.repeat(text.split('\n').length - 1);
  const [shared] = parseYaml({ ...source, text: linesOf(head.slice(0, head.indexOf(yaml))) + yaml });
  return {
    shared: isObject(shared) ? shared : {},
    blocks: readBlocks(linesOf(head) + source.text.slice(head.length)),
  };
}

export function testsIn(blocks: Block[], file: string, shared: Fields = {}): Fields[] {
  const { drafts, doubts } = readRoles(blocks);
  refuse(doubts, file);
  const first = drafts.findIndex(({ steps }) => steps.length > 0);
  if (first < 0) throw new SetupError(`${file} has no steps.`, form);
  const depthOf = (draft?: Draft): number => draft?.title?.depth ?? 0;
  const tests: Fields[] = [];
  /** Headings without steps. What stands under them holds for the tests below, and above the first test for all. */
  let groups: Draft[] = [];
  let backgrounds: Draft[] = [];
  const unused = new Set(drafts.filter(({ title }) => title?.kind === 'background'));
  for (const [index, draft] of drafts.entries()) {
    const { title, steps } = draft;
    // A background holds until the part of the file that it stands in ends.
    const ends = (background: Draft): boolean =>
      title?.kind === 'background'
        ? depthOf(draft) <= depthOf(background)
        : !title?.isScenario && depthOf(draft) < depthOf(background);
    backgrounds = backgrounds.filter((background) => !ends(background));
    groups = groups.filter((group) => drafts.indexOf(group) < first || depthOf(group) < depthOf(draft));
    const own = { ...(title && { name: title.name }), ...fieldsOf(draft), ...examplesOf(draft, file) };
    if (title?.kind === 'background') backgrounds.push(draft);
    else if (steps.length > 0) {
      const all = [...backgrounds, draft].flatMap((one) => one.steps);
      tests.push(layered(file, shared, ...[...groups, ...backgrounds].map(asGroup), { ...own, steps: all }));
      for (const background of backgrounds) unused.delete(background);
    } else if (!title?.isScenario && (index < first || depthOf(drafts[index + 1]) > depthOf(draft))) groups.push(draft);
    else
      throw new SetupError(
        `${file}:${title?.line}: "${title?.name}" has no steps.`,
        `If it is no test, head it "Notes". ${form}`,
      );
  }
  for (const { title } of unused)
    throw new SetupError(`${file}:${title?.line}: no test follows this background.`, 'Move it above its tests.');
  return tests;
}

function examplesOf({ title, steps, examples }: Draft, file: string): Fields {
  if (!examples && title?.kind !== 'outline') return {};
  const place = `${file}:${examples?.line ?? title?.line}`;
  if (steps.length === 0 || title?.kind === 'background')
    throw new SetupError(`${place}: these examples belong to no test.`, 'Put them below the steps of one.');
  if (!examples?.tables.length)
    throw new SetupError(`${place}: "${title?.name}" has no examples.`, 'Add a table under a heading "Examples".');
  // A cell is a value as it stands, and markup only where code marks wrap all of it.
  const cellsOf = ({ rows }: Block): string[][] =>
    rows.map(({ cells }) => cells.map((cell) => cell.replace(/^`(.*)`$/, '$1')));
  return { examples: examples.tables.flatMap((table) => rowsOf(cellsOf(table), `${file}:${table.line}`)) };
}

type Part = { fields: Fields; steps: TestStep[]; doubts: Doubt[] };

/** Blocks that are one test, or the head of a suite. The caller decides what becomes of the doubts. */
export function readPart(blocks: Block[], options?: ReadOptions): Part {
  const { drafts, doubts } = readRoles(blocks, { ...options, isOneTest: true });
  return { fields: Object.assign({}, ...drafts.map(fieldsOf)), steps: drafts.flatMap(({ steps }) => steps), doubts };
}

export function refuse([doubt]: Doubt[], file: string): void {
  if (doubt) throw new SetupError(`${file}:${doubt.line}: ${doubt.problem}`, doubt.advice);
}

function fieldsOf({ fields, variables, notes }: Draft): Fields {
  return { ...fields, ...(Object.keys(variables).length > 0 && { variables }), notes: notes.filter(Boolean) };
}

/** An objective that several tests share cannot be required of any one of them. */
function asGroup({ fields: { name: _title, objective, ...fields }, notes, ...draft }: Draft): Fields {
  return fieldsOf({ ...draft, fields, notes: objective ? [`Objective:${objective}`, ...notes] : notes });
}
