import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { defineCommand, selector } from './define.ts';

/** A column goes by its own header, with its group's if that is needed to tell it from another, or else by its number. */
function keysOf(titles: string[][]): string[] {
  const nearest = titles.map((path) => path.at(-1));
  const taken = new Set<string>();
  return titles.map((path, column) => {
    const isShared = nearest.filter((title) => title === nearest[column]).length > 1;
    const name = (isShared ? path.slice(-2).join(' ') : nearest[column]) || String(column + 1);
    let key = name;
    for (let count = 2; taken.has(key); count++) key = `${name} ${count}`;
    taken.add(key);
    return key;
  });
}

export const getTable = defineCommand({
  name: 'getTable',
  kind: 'read',
  traits: ['rare'],
  summary:
    'Gives the rows of a table or an ARIA grid as objects, with the headers as keys. A grid that draws only the rows in view is scrolled through.',
  parameters: { selector: selector('The table, or an element around it.') },
  options: { maxRows: z.int().min(1).describe('Stops after this many rows.') },
  returns: z.array(z.record(z.string(), z.string())),
  example: "getTable('#orders').map((row) => row.Total)",
  async run({ selector }, call, { maxRows = Number.MAX_SAFE_INTEGER }) {
    const { progress, signal } = call;
    const { titles, rows, total, isOutOfTime } = await call
      .locate(selector)
      .read((frame, query) => frame.call(signal, 'table', query, maxRows, progress.remainingMs || 1000));
    if (isOutOfTime) {
      throw new CallError('STEP_TIMEOUT', `${rows.length} of ${total} rows were read (context deadline exceeded)`, {
        timedOut: true,
        hint: "Allow more time, as with { timeout: '2m' }, or ask for fewer rows with { maxRows: 100 }.",
      });
    }
    if (rows.length < Math.min(total, maxRows)) {
      call.output.warn(
        `getTable: the grid says that it has ${total} rows, and shows ${rows.length}. The rest may be on other pages of it.`,
      );
    }
    const keys = keysOf(titles);
    return rows.slice(0, maxRows).map((texts) => Object.fromEntries(keys.map((key, at) => [key, texts[at] ?? ''])));
  },
});
