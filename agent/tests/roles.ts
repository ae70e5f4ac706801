// Gives each block of a Markdown test its role: a step, a result, a field or a note. One that has none is a doubt.

import { type Block, isListed, sectionsOf } from './blocks.ts';
import { type Field, fieldOf, headerOf, isNote, isOfStep } from './labels.ts';
import { isCaption, isDescription, isLiteral, isSentence, opensList } from './prose.ts';
import { readTable } from './table.ts';
import type { Doubt, TestStep } from './test.ts';
import { unquoted } from './test-fields.ts';
import { splitUser } from './users.ts';

export interface Draft {
  /** The heading that began it. Those that are deeper than a `Scenario:` are only its parts. */
  title?: { name: string; line: number; depth: number; isScenario: boolean; kind?: 'background' | 'outline' };
  fields: Record<string, unknown>;
  variables: Record<string, string>;
  notes: string[];
  steps: TestStep[];
  /** Where its examples begin, and their tables. */
  examples?: { line: number; tables: Block[] };
}

export interface ReadOptions {
  /** No heading starts another test. */
  isOneTest?: boolean;
  /** A paragraph above the steps is a doubt too, and not a description. */
  isStrict?: boolean;
}

const scenarioTitle = /^(?:scenario|test(?: case)?)\s*#?[\w.-]{0,8}\s*[:–—-]\s+(.*)$/i;
const stepTitle = /^step \d+\s*[:.–-]\s*(.+)/i;
const gherkinKeywords = ['given', 'when', 'then', 'and', 'but'];

/** What is wrong with a line, and what to write instead. */
const problems = {
  unmarked: ['could be a step or a note', 'Begin it with "- " to run it, or with "Note:" if it is not to be run.'],
  bareHeading: ['is a heading with nothing under it', 'Begin it with "- " to run it, or remove it.'],
  openCode: ['begins a code block that has no end', 'Close it.'],
  lateFact: ['could be a fact about the test or a result', 'Move it above the steps, or begin it with "Expected:".'],
  amongNotes: ['reads as a step, but stands among notes', 'Put a heading "Steps" above it, or reword the note.'],
  someError: [
    'could be a result or a setting',
    'Write a result as "Expected: …", and what the test may provoke as "Expect errors: …".',
  ],
  noVariable: ['is not a variable', 'Write it as name = value.'],
  onlyInTests: ['can only stand in a file of tests', 'Write out all the steps, with their values.'],
  noExample: ['stands among the examples, but is no row of a table', 'Move it above them, or begin it with "Note:".'],
  noField: [
    'is not a field of a test',
    'Write a step with no such label, and a remark as "Note: …". The locale and the time zone are set in qa/config.yaml.',
  ],
} as const;

const joined = (start: string | undefined, more: string, separator: string): string =>
  start ? start + (start.endsWith(':') ? ' ' : separator) + more : more;

export function readRoles(blocks: Block[], options: ReadOptions = {}): { drafts: Draft[]; doubts: Doubt[] } {
  const reader = new RoleReader(options);
  const sections = sectionsOf(blocks);
  for (const [index, { heading, body }] of sections.entries()) {
    const nextItem = blocks.find(({ kind, line }) => kind === 'item' && line > (heading?.line ?? 0));
    if (heading) reader.heading(heading, body, sections[index + 1]?.heading, nextItem);
    reader.body(body);
  }
  return reader;
}

class RoleReader {
  #draft: Draft = { fields: {}, variables: {}, notes: [], steps: [] };
  readonly drafts = [this.#draft];
  readonly doubts: Doubt[] = [];
  /** What a heading or a label has said that the next lines are, and the indent of that label if it was an item. */
  #section: { field: Field; itemDepth?: number } | undefined;
  /** The last thing read, for the lines that go on with it. Nothing nests under one without a `depth`. */
  #open: { text: string; depth?: number; isStep?: boolean; extend(text: string, separator: string): void } | undefined;
  /** The number of the last numbered item, when that was a step. */
  #stepNumber: number | undefined;
  readonly #options: ReadOptions;

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  heading(block: Block, body: Block[], next: Block | undefined, nextItem: Block | undefined): void {
    this.#open = this.#section = undefined;
    const { text, depth, label } = block;
    const { title, steps } = this.#draft;
    const labelled = label?.rest ? fieldOf(label.name) : undefined;
    const scenario = scenarioTitle.exec(text)?.[1] ?? (labelled === 'name' ? label?.rest : undefined);
    const step = stepTitle.exec(text)?.[1];
    const field = depth > 1 || title ? fieldHeaded(text, body) : undefined;
    const numberingGoesOn = steps.length > 0 && (nextItem?.number ?? 1) > 1;
    const isPart =
      this.#options.isOneTest ||
      (numberingGoesOn && title?.kind !== 'background') ||
      (title?.isScenario && depth > title.depth);

    if (field) this.#section = { field };
    else if (isOfGherkin(fieldOf(label?.name ?? text))) this.#partOfGherkin(block, label?.name ?? text, label?.rest);
    else if (scenario) this.#begin(block, scenario, true);
    else if (step) this.#add('action', block, step);
    else if (labelled && (isOfStep(labelled) || labelled === 'objective')) this.#add(labelled, block, label?.rest);
    else if (!isPart) this.#begin(block, text, false);
    else if (isLiteral(text)) this.#add('action', block);
    else if (body.length === 0 && (next?.depth ?? 0) <= depth) this.#doubt('bareHeading', block);
    else this.#draft.notes.push(text);
  }

  body(blocks: Block[]): void {
    for (const [index, block] of blocks.entries()) {
      const resumesSteps = isNote(this.#section?.field) && block.number === (this.#stepNumber ?? Number.NaN) + 1;
      const startsList =
        isNote(this.#section?.field) && this.#draft.steps.length > 0 && isCaption(block, blocks[index + 1]);
      if (resumesSteps || startsList || block.depth <= (this.#section?.itemDepth ?? -1)) this.#section = undefined;
      if (block.kind === 'table') this.#table(block);
      else if (block.isUnclosed) this.#doubt('openCode', block, '```');
      else if (block.kind === 'code') this.#draft.notes.push(block.text);
      else if (!this.#labelled(block) && !this.#continued(block)) {
        if (this.#section?.field === 'examples') this.#doubt('noExample', block);
        else if (block.kind === 'item') this.#item(block, blocks[index - 1]);
        else this.#prose(block, blocks, index);
      }
    }
  }

  #partOfGherkin(block: Block, label: string, name = ''): void {
    const kind = fieldOf(label);
    const { title, steps } = this.#draft;
    if (this.#options.isOneTest) this.#doubt('onlyInTests', block, label);
    else if (kind !== 'background' && kind !== 'outline') {
      this.#draft.examples ??= { line: block.line, tables: [] };
      this.#section = { field: 'examples' };
      this.#open = undefined;
    } else if (kind === 'background' && title?.isScenario && !title.kind && steps.length === 0)
      this.#section = { field: 'steps' };
    else if (kind === 'background' && name && block.kind !== 'heading' && !isLiteral(name)) this.#add('notes', block);
    else {
      const depth = block.kind === 'heading' ? block.depth : 1;
      this.#begin({ ...block, depth }, name || label, true, kind);
      if (kind === 'background' && isLiteral(name)) this.#add('action', block, name);
    }
  }

  #table(block: Block): void {
    if (this.#section?.field === 'examples') return void this.#draft.examples?.tables.push(block);
    const { steps, notes, doubts } = readTable(block, isNote(this.#section?.field));
    this.#draft.steps.push(...steps);
    this.#draft.notes.push(...notes);
    this.doubts.push(...doubts);
    this.#open = undefined;
  }

  #isNested({ depth }: Block): boolean {
    return this.#open?.depth !== undefined && depth > this.#open.depth + 1;
  }

  /** Takes a line that begins with the name of a field. */
  #labelled(block: Block): boolean {
    const { name, rest, isBold } = labelOf(block) ?? {};
    if (name === undefined || rest === undefined || splitUser(block.text).user) return false;
    const [section, { steps, title }] = [this.#section?.field, this.#draft];
    const field =
      fieldOf(name) ?? ((isBold || block.kind === 'text') && isNote(headerOf(name)) ? 'metadata' : undefined);
    const isNested = this.#isNested(block);
    // In these places, "Name: Ann" is something to type or to expect.
    const isData =
      isNested || block.number !== undefined || section === 'variables' || (isOfStep(section) && isListed(block));
    const isDetail = isNested && this.#open?.isStep && opensList(this.#open.text);
    const isRemark = isNote(field) && field !== 'metadata' && !isDetail;
    if (isData && !isOfStep(field) && !isRemark && field !== 'objective') return false;
    // "Setup: open the admin page" is a step.
    if ((field === 'setup' || field === 'teardown') && !unquoted(rest).endsWith('.js')) return false;
    if (!field && (!isBold || isNote(section) || (rest === '' && block.kind === 'text'))) return false;

    if (!field || field === 'unsupported') this.#doubt('noField', block, name);
    else if (isOfGherkin(field)) this.#partOfGherkin(block, name, rest);
    else if (field === 'someError') this.#doubt(field, block, name);
    else if (rest === '') {
      this.#section = { field, itemDepth: block.kind === 'item' ? block.depth : undefined };
      this.#open = undefined;
    } else if (field === 'metadata' && steps.length > 0 && !isNote(section)) this.#doubt('lateFact', block);
    else if (field !== 'name') this.#add(field, block, field === 'metadata' ? block.text : rest);
    else if (!['name', 'title'].includes(name.toLowerCase()) && (steps.length > 0 || !title))
      this.#begin({ ...block, depth: 1 }, rest, true);
    else if (steps.length > 0) this.#add('action', block);
    else this.#draft.fields.name = rest;
    return true;
  }

  /** Takes a line that is nested under the last, or that wraps it. */
  #continued(block: Block): boolean {
    const open = this.#open;
    if (!open) return false;
    const { kind, text, isJoined, isQuoted } = block;
    const startsAnew =
      text[0] !== text[0]?.toLowerCase() &&
      (isLiteral(text) || splitUser(text).user || (open.isStep && isLiteral(open.text)));
    const wraps = kind === 'text' && isJoined && !startsAnew && !(isQuoted && open.isStep);
    if (!wraps && !this.#isNested(block)) return false;
    open.extend(text, kind === 'item' ? '; ' : ' ');
    return true;
  }

  #item(block: Block, above?: Block): void {
    const { field = 'steps' } = this.#section ?? {};
    // Notes may have swallowed the steps that follow them. Preconditions read like steps, so there it takes a second list.
    const isApart = above?.kind === 'item' && !block.isJoined;
    const isRenumbered = above?.kind === 'item' && above.depth === block.depth && !above.number && block.number === 1;
    const mayBeStep = isRenumbered || (isLiteral(block.text) && (field !== 'preconditions' || isApart));
    if (isNote(field) && mayBeStep) this.#doubt('amongNotes', block);
    else this.#add(field, block);
  }

  /** A line with no marker and no label. It is a note only where that is plain. */
  #prose(block: Block, blocks: Block[], index: number): void {
    const { text, isQuoted } = block;
    const { title, steps } = this.#draft;
    const section = this.#section?.field;
    const [keyword = '', ...words] = text.split(' ');
    const describes = steps.length === 0 && !section && !this.#options.isStrict && isDescription(blocks, index);
    const isAside = isQuoted || isCaption(block, blocks[index + 1]) || text.startsWith('(attached: ');

    if (fieldOf(text) === 'steps') this.#section = { field: 'steps' };
    else if (title?.isScenario && !isSentence(text) && gherkinKeywords.includes(keyword.toLowerCase())) {
      this.#add(fieldOf(keyword) ?? 'action', block, words.join(' '));
      this.#open = undefined;
    } else if (section && section !== 'steps') this.#item(block);
    else if (isLiteral(text) || splitUser(text).user) this.#add('action', block);
    else if (describes || isAside) this.#add('notes', block);
    else this.#doubt('unmarked', block);
  }

  #begin({ line, depth }: Block, name: string, isScenario: boolean, kind?: 'background' | 'outline'): void {
    this.#open = this.#section = undefined;
    if (this.#options.isOneTest) return;
    this.#stepNumber = undefined;
    this.#draft = { title: { name, line, depth, isScenario, kind }, fields: {}, variables: {}, notes: [], steps: [] };
    this.drafts.push(this.#draft);
  }

  #add(field: Field, block: Block, text = block.text): void {
    const { fields, notes, steps } = this.#draft;
    const hasLabel = block.kind === 'text' && text !== block.text;
    const depth = block.kind === 'item' || hasLabel ? block.depth : undefined;
    if (block.number) this.#stepNumber = isNote(field) ? undefined : block.number;
    if (field === 'steps' || isOfStep(field)) {
      const part = field === 'steps' || field === 'action' ? 'action' : 'expected';
      const last = steps.at(-1);
      const step = part === 'expected' && last?.action && !last.expected ? last : {};
      if (step !== last) steps.push(step);
      this.#open = { text, depth, isStep: true, extend: (more, gap) => (step[part] = joined(step[part], more, gap)) };
    } else if (isNote(field)) {
      const at = notes.length;
      this.#open = { text, depth, extend: (more, gap) => (notes[at] = joined(notes[at], more, gap)) };
    } else if (field === 'objective') {
      // A list after the objective's paragraph is the steps, also without a heading of its own.
      if (this.#section?.field === 'objective') this.#section = undefined;
      this.#open = { text, extend: (more) => (fields.objective = `${fields.objective ?? ''} ${more}`) };
    } else if (field === 'variables') this.#open = { text, depth, extend: (more) => this.#variables(block, more) };
    else {
      fields[field] = field in fields ? [fields[field], text].flat() : text;
      this.#open = undefined;
    }
    this.#open?.extend(text, ' ');
  }

  #variables(block: Block, text: string): void {
    for (const pair of text.split(/[,;] (?=[\p{L}\w-]+\s*[=:])/u)) {
      const [, name, value = ''] = /^"?([\p{L}\w-]+)"?\s*[=:]\s*(.*)$/u.exec(pair) ?? [];
      if (name) this.#draft.variables[name] = unquoted(value);
      else this.#doubt('noVariable', block, pair);
    }
  }

  #doubt(kind: keyof typeof problems, block: Block, text = block.text): void {
    const [problem, advice] = problems[kind];
    this.doubts.push({ line: block.line, problem: `"${text}" ${problem}.`, advice });
    this.#open = undefined;
  }
}

function isOfGherkin(field: Field | undefined): boolean {
  return field === 'background' || field === 'outline' || field === 'examples';
}

/** The field that a heading stands for. "Login" and "Status" are more often the names of tests. */
function fieldHeaded(heading: string, body: Block[]): Field | undefined {
  const field = fieldOf(heading);
  const isProse = body.every(({ kind, text }) => kind === 'text' && !isLiteral(text));
  if (headerOf(heading) === 'metadata') return body.some(isListed) ? undefined : 'notes';
  if (field === 'background' && isProse && isSentence(body.at(-1)?.text ?? '')) return 'notes';
  const takesLines =
    isOfStep(field) || isNote(field) || field === 'steps' || field === 'objective' || field === 'variables';
  return takesLines ? field : undefined;
}

/** A bold first word with no colon is a label only when it could not be the verb of a step. */
function labelOf({ text, bold = '', label }: Block): Block['label'] {
  const isLabel =
    fieldOf(bold) && ['action', 'expected', 'objective'].some((word) => bold.toLowerCase().startsWith(word));
  if (!isLabel || label?.isBold) return label;
  return { name: bold, rest: text.slice(bold.length).replace(/^\s*[-–—]?\s*/, ''), isBold: true };
}
