// The steps of one row, whose cells may each hold a list.
import { fieldOf } from '../labels.ts';
import { isLiteral, opensList } from '../prose.ts';
import type { TestStep } from '../test.ts';
import { saysNothing } from '../test-fields.ts';

interface Item {
  number?: number;
  text: string;
  /** It was labelled as one, inside a cell of steps. */
  isResult?: boolean;
}

export interface StepCells {
  action?: string;
  data?: string;
  expected?: string;
}

export interface Steps {
  steps: TestStep[];
  /** The data that belongs to no one step. */
  notes: string[];
}

const marker = /^(?:(?:step\s*)?(\d{1,3})(?:[.)](?!\d)|\s*:(?!\d)|\s+[–-]\s)|[-*•·](?=\s))\s*/i;
const lineBreakTag = /("[^"\n]*")|<\/?(?:br|p|div|li|ol|ul)\s*\/?>/gi;

/** Breaks `1. Visit / 2. Reload` before each number that goes on with the count, outside quotes. */
function onOwnLines(cell: string): string {
  let next = Number(marker.exec(cell)?.[1]) + 1;
  if (cell.includes('\n') || Number.isNaN(next)) return cell;
  return cell.replace(/"[^"]*"|[;,]?\s+(\d+)[.)](?=\s+\S)/g, (all, number) =>
    Number(number) === next ? `\n${next++}.` : all,
  );
}

/** In the cell of one step, a further line is a detail unless it is marked or literal. */
function itemsOf(cell: string, isOneStep = false): Item[] {
  const lines = onOwnLines(cell.replace(lineBreakTag, (_all, quoted) => quoted ?? '\n').trim()).split('\n');
  const items: Item[] = [];
  for (const line of lines.map((one) => one.trim()).filter(Boolean)) {
    const [mark = '', number] = marker.exec(line) ?? [];
    const [, label = '', rest = ''] = /^([\p{L} ]+):\s*(.*)$/u.exec(line.slice(mark.length)) ?? [];
    const text = line.slice(mark.length);
    const last = items.at(-1);
    const isLabelled = ['expected', 'result'].includes(fieldOf(label) ?? '');
    const wraps = !mark && (last?.number !== undefined || text[0] !== text[0]?.toUpperCase());
    const isDetail = last?.text.split('; ').some(opensList) || (isOneStep && !mark && !wraps);
    if (isLabelled) items.push({ text: rest, isResult: true, number: Number(number) || undefined });
    else if (number || !last) items.push({ text, number: Number(number) || undefined });
    else if (last.text === '') last.text = text;
    else if (isLiteral(text) || isLiteral(last.text) || !(isDetail || wraps))
      items.push({ text, isResult: last.isResult });
    else last.text += (isDetail ? '; ' : ' ') + text;
  }
  return items.map((item) => ({ ...item, text: withoutWrapping(item.text.replaceAll(':; ', ': ')) }));
}

/** Some tools put each numbered step in quotes. */
function withoutWrapping(text: string): string {
  const inner = /^"(.*)"$/.exec(text)?.[1];
  return inner !== undefined && !isLiteral(text) && (inner === '' || isLiteral(inner)) ? inner : text;
}

/** Numbers that only count 1, 2, 3 and stop short of the last step are a list of their own, and not those of steps. */
function followsNumbers(items: Item[], actions: Item[]): boolean {
  const [numbers, steps] = [items, actions].map((list) => list.flatMap(({ number }) => number ?? []));
  if (!numbers?.length || items[0]?.number === undefined || !numbers.every((one) => steps?.includes(one))) return false;
  return numbers.at(-1) === steps?.at(-1) || numbers.some((number, index) => number !== index + 1);
}

/** The items of another cell that belong to each action. Those without a step's number belong to the last. */
function byAction(items: Item[], actions: Item[]): string[][] {
  const texts = actions.map((): string[] => []);
  const isNumbered = followsNumbers(items, actions);
  let at = actions.length - 1;
  for (const { number, text } of items) {
    if (isNumbered && number) at = actions.findIndex((action) => action.number === number);
    if (!saysNothing(text)) texts[at]?.push(text);
  }
  return texts;
}

export function holdsList(cell: string): boolean {
  return itemsOf(cell).filter(({ isResult }) => !isResult).length > 1;
}

export function stepsIn(given: StepCells, { isOneStep = false } = {}): Steps {
  const cells = { action: '', data: '', expected: '', ...given };
  const actions: (Item & { results: string[] })[] = [];
  for (const item of itemsOf(cells.action, isOneStep)) {
    if (!item.isResult || actions.length === 0)
      actions.push({ ...item, ...(item.isResult && { text: '' }), results: [] });
    if (item.isResult && !saysNothing(item.text)) actions.at(-1)?.results.push(item.text);
  }
  if (actions.length === 0) actions.push({ text: '', results: [] });
  const isList = actions.length > 1;
  const values = isList ? itemsOf(cells.data) : [{ text: cells.data.replaceAll('\n', '; ') }];
  const isLoose = isList && !followsNumbers(values, actions);
  const data = byAction(isLoose ? [] : values, actions);
  const results = byAction(itemsOf(cells.expected), actions);
  const steps = actions.flatMap(({ text, results: own }, index): TestStep[] => {
    const action = [saysNothing(text) ? '' : text, data[index]?.join('; ')].filter(Boolean).join(': ') || undefined;
    const [expected, ...more] = [...own, ...(results[index] ?? [])];
    return [{ action, expected }, ...more.map((one) => ({ expected: one }))];
  });
  return {
    steps: steps.filter(({ action, expected }) => action || expected),
    notes: isLoose && !saysNothing(cells.data) ? [`Test data: ${cells.data}`] : [],
  };
}
