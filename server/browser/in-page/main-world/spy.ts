/** Tells of each call of a function or class, and passes the call on as it came. */
export function spyOn(
  owner: object | undefined,
  name: string,
  note: (args: unknown[], result: unknown, self?: unknown) => void,
): void {
  const native: unknown = owner && Reflect.get(owner, name);
  if (!owner || typeof native !== 'function') return;
  const noted = <T>(args: unknown[], result: T, self?: unknown): T => {
    note(args, result, self);
    return result;
  };
  const spy = new Proxy(native, {
    apply: (target, self, args) => noted(args, Reflect.apply(target, self, args), self),
    construct: (target, args, subclass) => noted(args, Reflect.construct(target, args, subclass)),
  });
  Reflect.set(owner, name, spy);
}
