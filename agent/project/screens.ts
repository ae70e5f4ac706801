// The devices and window sizes that tests run on.
import { z } from 'zod';
import { deviceNames, findDevice } from '../../sdk/devices.ts';
import { SetupError } from '../base/errors.ts';
import { lettersOf } from '../base/text.ts';
import { count, list, settings } from './yaml-file.ts';

export interface Size {
  width: number;
  height: number;
}

/** With a device, it has touch and the device's user agent. */
export interface Screen extends Size {
  name: string;
  device?: string;
}

/** The sizes between which apps change their layout. */
export type Layout = 'phone' | 'tablet' | 'desktop';

const usualName = 'desktop';
const choices = `Give ${usualName}, a size such as 390x844, or one of: ${deviceNames.join(', ')}`;

export const viewport = z.preprocess(
  (value) =>
    typeof value === 'string' ? (/^(?<width>\d+) ?[x×] ?(?<height>\d+)$/i.exec(value)?.groups ?? value) : value,
  settings({ width: count, height: count }),
);

/** What a test, a suite or a target may set. With several devices, a test runs on each. */
export const screenFields = {
  device: list
    .pipe(z.array(z.string().refine(isScreenName, { error: ({ input }) => `"${input}" is no device. ${choices}` })))
    .optional(),
  viewport: viewport.optional(),
};

export type ScreenFields = z.output<z.ZodObject<typeof screenFields>>;

function deviceCalled(name: string): string | undefined {
  return deviceNames.find((known) => lettersOf(known) === lettersOf(name));
}

function isScreenName(name: string): boolean {
  return lettersOf(name) === usualName || deviceCalled(name) !== undefined || viewport.safeParse(name).success;
}

/** `usual` is the config's viewport. `size` replaces that of the device, as when it is held sideways. */
export function screenNamed(name: string, usual: Size, size?: Size): Screen {
  if (!isScreenName(name)) throw new SetupError(`There is no device "${name}".`, `${choices}.`);
  const device = deviceCalled(name);
  const { width, height } = size ?? findDevice(device) ?? viewport.safeParse(name).data ?? usual;
  const isUsual = width === usual.width && height === usual.height;
  if (!device) return { name: isUsual ? usualName : `${width}x${height}`, width, height };
  return { name: size ? `${device} ${width}x${height}` : device, device, width, height };
}

/** None if the fields name none. */
export function screensOf({ device, viewport: size }: ScreenFields, usual: Size): Screen[] {
  const screens = (device ?? (size ? [usualName] : [])).map((name) => screenNamed(name, usual, size));
  return [...new Map(screens.map((screen) => [screen.name, screen])).values()];
}

export function isUsual({ name }: Screen): boolean {
  return name === usualName;
}

export function layoutOf({ width }: Size): Layout {
  return width < 640 ? 'phone' : width <= 1024 ? 'tablet' : 'desktop';
}
