import { formatWithOptions, inspect } from 'node:util';
import { callHost } from '../runtime/commands.ts';
import { BoxValue, CollectionValue, DateValue, ErrorValue, RegExpValue } from '../runtime/objects.ts';
import { keysOf } from '../runtime/properties.ts';
import type { Run } from '../runtime/run.ts';
import { QueryValue, UrlValue } from '../runtime/urls.ts';
import { ArrayValue, FunctionValue, ObjectValue, type Value } from '../runtime/values.ts';
import { each, namespace } from './define.ts';

const depth = 4;
const mostItems = 100;
const mostValues = 5_000;
const mostQuotedCharacters = 1_000_000;
// Text is neither cut nor wrapped, so that the host can still find a secret in it and mask it.
const style = { depth: depth, breakLength: Infinity, compact: true, maxArrayLength: mostItems, maxStringLength: null };

function shownAs(text: string): object {
  return { [inspect.custom]: () => text, toString: () => text };
}

/** Builds a bounded imitation of a value out of Node's own objects, for Node to format. */
class Likeness {
  readonly #open = new Set<ObjectValue>();
  #values = 0;
  #length = 0;
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  of(value: Value): unknown {
    this.#run.spend(20);
    if (typeof value === 'string') return this.#text(value);
    if (!(value instanceof ObjectValue)) return value;
    if (this.#open.has(value)) return shownAs('[Circular]');
    if (value instanceof DateValue) return value.date;
    if (value instanceof UrlValue) return shownAs(this.#text(value.url.href));
    if (value instanceof QueryValue) return shownAs(this.#text(value.read().toString()));
    if (value instanceof BoxValue) return this.of(value.primitive);
    if (value instanceof RegExpValue) return shownAs(this.#text(`/${value.source}/${value.flags}`));
    if (value instanceof FunctionValue)
      return shownAs(this.#text(value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]'));
    if (value instanceof ErrorValue) {
      const parts = [value.get('name'), value.get('message')].filter((part) => part && !(part instanceof ObjectValue));
      return shownAs(this.#text(parts.join(': ')));
    }
    if (this.#open.size > depth || this.#values > mostValues) return shownAs(`[${value.tag}]`);
    this.#open.add(value);
    const likeness = this.#container(value);
    this.#open.delete(value);
    return likeness;
  }

  #text(text: string): string {
    this.#length += text.length;
    this.#run.checkStringLength(this.#length);
    return text;
  }

  #container(value: ObjectValue): unknown {
    const inner = (item: Value): unknown => {
      this.#values++;
      // Quoting is slow work that cannot pause.
      if (typeof item === 'string' && this.#length + item.length > mostQuotedCharacters)
        return shownAs(`[${item.length} characters]`);
      return this.of(item);
    };
    if (value instanceof ArrayValue) {
      const items = value.items.slice(0, mostItems).map(inner);
      items.length = value.items.length;
      return items;
    }
    if (value instanceof CollectionValue) {
      const shown: string[] = [];
      for (const [key, item] of value.entries) {
        if (shown.length === mostItems) break;
        shown.push(
          (value.kind === 'Map' ? [key, item] : [key]).map((part) => inspect(inner(part), style)).join(' => '),
        );
      }
      if (value.entries.size > mostItems) shown.push(`... ${value.entries.size - mostItems} more items`);
      return shownAs(`${value.kind}(${value.entries.size}) {${shown.length > 0 ? ` ${shown.join(', ')} ` : ''}}`);
    }
    const keys = keysOf(this.#run, value);
    const entries = keys
      .slice(0, mostItems)
      .map((key) => [
        this.#length + key.length > mostQuotedCharacters ? '...' : this.#text(key),
        inner(value.getOwn(key)),
      ]);
    if (keys.length > mostItems) entries.push(['...', shownAs(`${keys.length - mostItems} more`)]);
    return Object.fromEntries(entries);
  }
}

/** One line, as `console.log` would word it. It runs none of the program's code. */
export function format(run: Run, values: Value[]): string {
  const likeness = new Likeness(run);
  const shown = values.slice(0, mostValues).map((value) => likeness.of(value));
  try {
    return run.text(formatWithOptions(style, ...shown));
  } catch (error) {
    // `%d` or `%s` met an imitation, whose `toString` or `valueOf` cannot be called.
    if (!(error instanceof TypeError)) throw error;
    return run.text(shown.map((value) => (typeof value === 'string' ? value : inspect(value, style))).join(' '));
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
