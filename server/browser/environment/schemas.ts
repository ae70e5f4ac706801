// Values that both a request's options and a program's commands take.
import { z } from 'zod';
import type { Permission } from '../../../sdk/protocol.ts';
import type { ClockSetting } from '../in-page/contract.ts';

export const pixels = z.int().min(1).max(10_000);

export const origin = z
  .string()
  .refine((url) => /^https?:\/\//i.test(url) && URL.canParse(url), 'must be an origin, such as https://example.com');

export const position = {
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  accuracy: z.number().min(0).optional(),
};

export const permission: z.ZodType<Permission, Permission> = z.enum([
  'accelerometer',
  'background-sync',
  'camera',
  'clipboard-read',
  'clipboard-write',
  'geolocation',
  'gyroscope',
  'idle-detection',
  'local-fonts',
  'magnetometer',
  'microphone',
  'midi',
  'notifications',
  'payment-handler',
  'persistent-storage',
  'screen-wake-lock',
  'storage-access',
]);

const isoTime = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);
const timeWords = 'must be a time such as 2031-03-09T10:00:00Z, a date, or milliseconds since 1970';

export const clockTime = z
  .union([z.string(), z.number()], timeWords)
  .transform((time) => (typeof time === 'string' ? time.trim().replace(' ', 'T') : time))
  .refine((time) => (typeof time === 'string' ? isoTime.safeParse(time).success : Math.abs(time) < 1e15), timeWords)
  .describe("In ISO 8601, or milliseconds since 1970. Without a zone, it is in the browser's.");

export function clockSetting(time: string | number, isFrozen = false): ClockSetting {
  // JavaScript would take a date alone as midnight in UTC, which is another day in half the world.
  const local = typeof time === 'string' && !time.includes('T') ? `${time}T00:00` : time;
  return { time: local, setAt: Date.now(), isFrozen };
}

/** As browsers' extensions and other tools export it, too. */
const sameSiteSpellings = new Map([
  ['strict', 'Strict'],
  ['lax', 'Lax'],
  ['none', 'None'],
  ['no_restriction', 'None'],
  ['unspecified', undefined],
]);

export const sameSite = z.preprocess((value) => {
  const spelling = typeof value === 'string' ? value.toLowerCase() : '';
  return sameSiteSpellings.has(spelling) ? sameSiteSpellings.get(spelling) : value;
}, z.enum(['Strict', 'Lax', 'None']).optional());

const keyPath = { keyPath: z.string().optional(), keyPathArray: z.array(z.string()).optional() };
const anything = z.unknown().optional();

export const storedDatabase = z.object({
  name: z.string(),
  version: z.int().min(1),
  stores: z.array(
    z.object({
      name: z.string(),
      autoIncrement: z.boolean(),
      ...keyPath,
      indexes: z.array(z.object({ name: z.string(), ...keyPath, multiEntry: z.boolean(), unique: z.boolean() })),
      records: z.array(z.object({ key: anything, keyEncoded: anything, value: anything, valueEncoded: anything })),
    }),
  ),
});
