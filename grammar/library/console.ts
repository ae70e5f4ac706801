import { formatWithOptions, inspect } from 'node:util';
import { callHost } from '../runtime/commands.ts';
import { BoxValue, CollectionValue, DateValue, ErrorValue, RegExpValue } from '../runtime/objects.ts';
import { keysOf } from '../runtime/properties.ts';
import type { Run } from '../runtime/run.ts';
import { QueryValue, UrlValue } from '../runtime/urls.ts';
import { ArrayValue, FunctionValue, ObjectValue, type Value } from '../runtime/values.ts';
import { each, namespace } from './define.ts';

const DEPTH = 4;
const MOST_ITEMS = 100;
const MOST_VALUES = 5_000;
const MOST_QUOTED_CHARACTERS = 1_000_000;
// Text is neither cut nor wrapped, so that the host can still find a secret in it and mask it.
const STYLE = { depth: DEPTH, breakLength: Infinity, compact: true, maxArrayLength: MOST_ITEMS, maxStringLength: null };

function shownAs(text: string): object {
  return { [inspect.custom]: () => text, toString: () => text };
}

/** Builds a bounded likeness of a value out of Node's own objects, for Node to format. */
class Likeness {
  private readonly open = new Set<ObjectValue>();
  private values = 0;
  private length = 0;

  constructor(private readonly run: Run) {}

  of(value: Value): unknown {
    this.run.spend(20);
    if (typeof value === 'string') return this.text(value);
    if (!(value instanceof ObjectValue)) return value;
    if (this.open.has(value)) return shownAs('[Circular]');
    if (value instanceof DateValue) return value.date;
    if (value instanceof UrlValue) return shownAs(this.text(value.url.href));
    if (value instanceof QueryValue) return shownAs(this.text(value.read().toString()));
    if (value instanceof BoxValue) return this.of(value.primitive);
    if (value instanceof RegExpValue) return shownAs(this.text(`/${value.source}/${value.flags}`));
    if (value instanceof FunctionValue)
      return shownAs(this.text(value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]'));
    if (value instanceof ErrorValue) {
      const parts = [value.get('name'), value.get('message')].filter((part) => part && !(part instanceof ObjectValue));
      return shownAs(this.text(parts.join(': ')));
    }
    if (this.open.size > DEPTH || this.values > MOST_VALUES) return shownAs(`[${value.tag}]`);
    this.open.add(value);
    const likeness = this.container(value);
    this.open.delete(value);
    return likeness;
  }

  private text(text: string): string {
    this.length += text.length;
    this.run.checkStringLength(this.length);
    return text;
  }

  private container(value: ObjectValue): unknown {
    const inner = (item: Value): unknown => {
      this.values++;
      // Quoting is slow work that cannot pause.
      if (typeof item === 'string' && this.length + item.length > MOST_QUOTED_CHARACTERS)
        return shownAs(`[${item.length} characters]`);
      return this.of(item);
    };
    if (value instanceof ArrayValue) {
      const items = value.items.slice(0, MOST_ITEMS).map(inner);
      items.length = value.items.length;
      return items;
    }
    if (value instanceof CollectionValue) {
      const shown: string[] = [];
      for (const [key, item] of value.entries) {
        if (shown.length === MOST_ITEMS) break;
        shown.push(
          (value.kind === 'Map' ? [key, item] : [key]).map((part) => inspect(inner(part), STYLE)).join(' => '),
        );
      }
      if (value.entries.size > MOST_ITEMS) shown.push(`... ${value.entries.size - MOST_ITEMS} more items`);
      return shownAs(`${value.kind}(${value.entries.size}) {${shown.length > 0 ? ` ${shown.join(', ')} ` : ''}}`);
    }
    const keys = keysOf(this.run, value);
    const entries = keys
      .slice(0, MOST_ITEMS)
      .map((key) => [
        this.length + key.length > MOST_QUOTED_CHARACTERS ? '...' : this.text(key),
        inner(value.getOwn(key)),
      ]);
    if (keys.length > MOST_ITEMS) entries.push(['...', shownAs(`${keys.length - MOST_ITEMS} more`)]);
    return Object.fromEntries(entries);
  }
}

/** One line, as `console.log` would word it. It runs none of the program's code. */
export function format(run: Run, values: Value[]): string {
  const likeness = new Likeness(run);
  const shown = values.slice(0, MOST_VALUES).map((value) => likeness.of(value));
  try {
    return run.text(formatWithOptions(STYLE, ...shown));
  } catch (error) {
    // `%d` or `%s` met an object whose own `toString` or `valueOf` is only a likeness.
    if (!(error instanceof TypeError)) throw error;
    return run.text(shown.map((value) => (typeof value === 'string' ? value : inspect(value, STYLE))).join(' '));
  }
}

export const consoleObject = namespace(
  each(
    'log info warn error debug',
    () =>
      function* (run, _self, args) {
        yield* callHost(run, 'log', [format(run, args)]);
        return undefined;
      },
  ),
);
