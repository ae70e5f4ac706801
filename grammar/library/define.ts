import { CommandFunction } from '../runtime/commands.ts';
import { toFunction, toNumber, toText } from '../runtime/convert.ts';
import { textBytes } from '../runtime/heap.ts';
import { JsonWriter } from '../runtime/json.ts';
import type { Run, Task } from '../runtime/run.ts';
import { FunctionValue, ObjectValue, type Primitive, prototypes, shared, type Value } from '../runtime/values.ts';
import { abbreviate } from '../text.ts';

export type Native = (run: Run, self: Value, args: Value[]) => Value | Task<Value>;
export type Natives = Readonly<Record<string, Native>>;
type Construct = (run: Run, args: Value[]) => ObjectValue | Task<Value>;

export class NativeFunction extends FunctionValue {
  readonly #build?: Construct;

  constructor(
    name: string,
    readonly invoke: Native,
    build?: Construct,
  ) {
    super(name, 0);
    this.#build = build;
    shared(this);
  }

  override construct(run: Run, args: Value[]): ObjectValue | Task<Value> | undefined {
    return this.#build?.(run, args);
  }
}

export function define<T extends ObjectValue>(target: T, ...groups: Natives[]): T {
  for (const [name, native] of groups.flatMap((group) => Object.entries(group)))
    target.setHidden(name, new NativeFunction(name, native));
  return target;
}

export function namespace(...groups: Natives[]): ObjectValue {
  return define(shared(new ObjectValue(prototypes.object)), ...groups);
}

export function defineType(name: string, prototype: ObjectValue, call: Native, construct: Construct): NativeFunction {
  const type = new NativeFunction(name, call, construct);
  type.setHidden('prototype', prototype);
  prototype.setHidden('constructor', type);
  return type;
}

/** The same kind of method under several names. */
export function each(names: string, make: (name: string) => Native): Natives {
  return Object.fromEntries(names.split(' ').map((name) => [name, make(name)]));
}

export function copyConstants(target: ObjectValue, source: object, names: string): void {
  for (const name of names.split(' ')) target.setHidden(name, Number(Reflect.get(source, name)));
}

/** For `map` and its kin. A command gets only what it requires, so that an index is not taken for an option. */
export function toCallback(run: Run, value: Value, self?: Value): (...args: Value[]) => Task<Value> {
  const callee = toFunction(run, value);
  if (!(callee instanceof CommandFunction)) return (...args) => run.call(callee, self, args);
  const count = Math.max(run.options.host.signatures.get(callee.name)?.required.length ?? 0, 1);
  return (...args) => run.call(callee, self, args.slice(0, count));
}

/** How each argument of one of Node's functions is to be converted. 'data' is a locale or its options. */
export type Parameter = 'text' | 'number' | 'data';

/** Making one of Intl's formatters takes as long as this many steps. */
const localeSteps = 500;

/** A missing argument stays missing, as many functions tell that from `NaN`. */
export function* convertArguments(run: Run, args: Value[], parameters: readonly Parameter[]): Task<unknown[]> {
  const converted: unknown[] = [];
  for (const [index, parameter] of parameters.slice(0, args.length).entries()) {
    const value = args[index];
    if (value === undefined) converted.push(value);
    else if (parameter === 'text') converted.push(yield* toText(run, value));
    else if (parameter === 'number') converted.push(yield* toNumber(run, value));
    else {
      const data = yield* new JsonWriter(run).write(value);
      if ((JSON.stringify(data) ?? '').length > 2_000)
        throw run.error('RangeError', 'The locale or its options are too long');
      run.spend(localeSteps);
      converted.push(data);
    }
    run.scan(textBytes(converted.at(-1)));
  }
  return converted;
}

/** Runs Node's own code on primitives, and turns its complaints into errors of the program. */
export function guarded<T>(run: Run, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const { name } = error;
    const isShared = name === 'RangeError' || name === 'TypeError' || name === 'SyntaxError' || name === 'URIError';
    throw run.error(isShared ? name : 'Error', abbreviate(error.message, 200));
  }
}

/** Calls a method of Node's. Only a primitive can come back. */
export function borrow(run: Run, receiver: NonNullable<unknown>, name: string, args: unknown[]): Primitive {
  const result: unknown = guarded(run, () => Reflect.apply(Reflect.get(Object(receiver), name), receiver, args));
  if (typeof result === 'string') return run.text(result);
  return typeof result === 'number' || typeof result === 'boolean' ? result : undefined;
}

/** Methods that convert their arguments and leave the rest to Node. `receiver` gives what to call them on. */
export function borrowed(
  names: string,
  parameters: readonly Parameter[],
  receiver: (run: Run, self: Value) => NonNullable<unknown>,
): Natives {
  return each(
    names,
    (name) =>
      function* (run, self, args) {
        return borrow(run, receiver(run, self), name, yield* convertArguments(run, args, parameters));
      },
  );
}

export function wrongReceiver(run: Run, kind: string): unknown {
  return run.error('TypeError', `This method must be called on ${kind}`);
}
