import { toFunction } from '../runtime/convert.ts';
import type { Reach } from '../runtime/heap.ts';
import type { Run, Task } from '../runtime/run.ts';
import { type ArrayValue, FunctionValue, ObjectValue, prototypes, type Value } from '../runtime/values.ts';
import { abbreviate } from '../text.ts';
import { itemsOf } from './array-like.ts';
import { define } from './define.ts';

class BoundFunction extends FunctionValue {
  readonly #target: FunctionValue;
  readonly #bound: ArrayValue;

  /** `bound` holds `this`, then the leading arguments. */
  constructor(target: FunctionValue, bound: ArrayValue) {
    super(abbreviate(`bound ${target.name}`, 200), Math.max(target.arity - Math.max(bound.items.length - 1, 0), 0));
    this.#target = target;
    this.#bound = bound;
  }

  #withBound(run: Run, args: Value[]): Value[] {
    return run.array(this.#bound.items.slice(1).concat(args)).items;
  }

  *invoke(run: Run, _self: Value, args: Value[]): Task<Value> {
    return yield* run.call(this.#target, this.#bound.items[0], this.#withBound(run, args));
  }

  override *construct(run: Run, args: Value[]): Task<Value> {
    return yield* run.enter(() => this.#target.construct(run, this.#withBound(run, args)));
  }

  override hasInstance(value: Value): boolean {
    return this.#target.hasInstance(value);
  }

  override weigh(reach: Reach): number {
    reach(this.#target);
    reach(this.#bound);
    return super.weigh(reach);
  }
}

define(prototypes.function, {
  *call(run, self, args) {
    run.scan(args.length);
    return yield* run.call(toFunction(run, self), args[0], args.slice(1));
  },
  *apply(run, self, [receiver, list]) {
    const callee = toFunction(run, self);
    if (list === undefined || list === null) return yield* run.call(callee, receiver, []);
    if (!(list instanceof ObjectValue)) throw run.error('TypeError', 'The arguments for apply must be an array');
    return yield* run.call(callee, receiver, run.array(Array.from(yield* itemsOf(run, list))).items);
  },
  bind: (run, self, args) => run.adopt(new BoundFunction(toFunction(run, self), run.array(args.slice()))),
  toString: (run: Run, self: Value) => run.text(toFunction(run, self).sourceText()),
});

// There is no `Function`, and without this a function's constructor would seem to be `Object`.
prototypes.function.setHidden('constructor', undefined);
