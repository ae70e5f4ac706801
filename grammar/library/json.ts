import type { Json } from '../host.ts';
import { toText } from '../runtime/convert.ts';
import { fromJson, JsonWriter } from '../runtime/json.ts';
import { BoxValue } from '../runtime/objects.ts';
import { deleteProperty, keysOf, setProperty } from '../runtime/properties.ts';
import type { Run, Task } from '../runtime/run.ts';
import { FunctionValue, isArray, ObjectValue, type Value } from '../runtime/values.ts';
import { guarded, namespace } from './define.ts';

function wrap(run: Run, value: Value): ObjectValue {
  const holder = run.object();
  setProperty(run, holder, '', value);
  return holder;
}

function* revive(run: Run, reviver: FunctionValue, holder: ObjectValue, key: string, depth: number): Task<Value> {
  run.checkDepth(depth);
  const value = holder.get(key);
  if (value instanceof ObjectValue) {
    for (const inner of keysOf(run, value)) {
      const revived = yield* revive(run, reviver, value, inner, depth + 1);
      if (revived === undefined) deleteProperty(run, value, inner);
      else setProperty(run, value, inner, revived);
    }
  }
  return yield* run.call(reviver, holder, [key, value]);
}

/** Node parses in one go, so a text that holds more values than we could keep is stopped before that. */
function checkValueCount(run: Run, text: string): void {
  if (text.length < run.limits.arrayLength) return;
  let count = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === ',' || character === '[' || character === '{')) count++;
  }
  run.checkArrayLength(count);
}

export const jsonObject = namespace({
  *parse(run, _self, [source, reviver]) {
    const text = yield* toText(run, source);
    run.scan(text.length * 4);
    checkValueCount(run, text);
    const value = yield* fromJson(
      run,
      guarded<Json>(run, () => JSON.parse(text)),
    );
    return reviver instanceof FunctionValue ? yield* revive(run, reviver, wrap(run, value), '', 0) : value;
  },

  *stringify(run, _self, [value, filter, spacing]) {
    const space = spacing instanceof BoxValue ? spacing.primitive : spacing;
    const gap =
      typeof space === 'number'
        ? ' '.repeat(Math.min(Math.max(space, 0), 10))
        : typeof space === 'string'
          ? space.slice(0, 10)
          : '';
    const listed = isArray(filter)
      ? filter.items.filter((key) => typeof key === 'string' || typeof key === 'number')
      : undefined;
    if (isArray(filter)) run.spend(filter.items.length);
    const writer = new JsonWriter(run, {
      replacer: filter instanceof FunctionValue ? filter : undefined,
      keys: listed && [...new Set(listed.map(String))],
      indent: gap.length,
    });
    const json = yield* writer.write(value, '', wrap(run, value));
    return json === undefined ? undefined : run.text(JSON.stringify(json, null, gap));
  },
});
