// Runs in a page's own world and in its workers, after `setClock`. Only the date is changed: timers run as they did.
import type { ClockSetting } from '../contract.ts';

declare const setting: ClockSetting;

/** A second run only sets the clock, so that a `Date` which the page has kept follows it. */
const setterKey = Symbol.for('baas.setClock');

type AnyFunction = (...args: unknown[]) => unknown;

function replace(
  owner: object,
  name: string,
  call: (native: AnyFunction, self: unknown, args: unknown[]) => unknown,
): void {
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply: call }));
}

function replaceDate(now: () => number): void {
  const RealDate = Date;
  replace(RealDate, 'now', now);
  globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, subclass) => Reflect.construct(target, args.length > 0 ? args : [now()], subclass),
  });
  RealDate.prototype.constructor = Date;
}

function replaceFormats(now: () => number): void {
  const formats = Intl.DateTimeFormat.prototype;
  replace(formats, 'formatToParts', (native, self, [date = now()]) => native.call(self, date));
  const { get } = Object.getOwnPropertyDescriptor(formats, 'format') ?? {};
  Object.defineProperty(formats, 'format', {
    get() {
      const format = get?.call(this);
      return (date: unknown = now()) => format(date);
    },
  });
}

function replaceTemporal(now: () => number): void {
  const { Now, Instant } = Reflect.get(globalThis, 'Temporal') ?? {};
  if (!Now) return;
  replace(Now, 'instant', () => Instant.fromEpochMilliseconds(now()));
  replace(Now, 'zonedDateTimeISO', (_, __, [zone = Now.timeZoneId()]) => Now.instant().toZonedDateTimeISO(zone));
  for (const part of ['Date', 'Time', 'DateTime'])
    replace(Now, `plain${part}ISO`, (_, __, [zone]) => Now.zonedDateTimeISO(zone)[`toPlain${part}`]());
}

function install(): (next: ClockSetting) => void {
  const realNow = Date.now;
  let read = realNow;
  const set = ({ time, setAt, isFrozen }: ClockSetting): void => {
    // Read here, since a time without a zone is in the page's own.
    const start = new Date(time).getTime();
    read = (): number => (isFrozen ? start : start + Math.max(0, realNow() - setAt));
  };
  Object.defineProperty(Date, setterKey, { value: set });
  for (const replaceOne of [replaceDate, replaceFormats, replaceTemporal]) replaceOne(() => read());
  return set;
}

(Reflect.get(Date, setterKey) ?? install())(setting);
