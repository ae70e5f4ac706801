// What the exported specs share. It needs nothing of BaaS, and is yours to change.
import { createHmac, randomInt } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  type Download,
  expect,
  type Locator,
  type Page,
  type Request,
} from '@playwright/test';

export { expect };

/** `unique`, `email`, `today+3`, and what a test remembers. */
export type Values = Record<string, string>;

interface Fixtures {
  values: Values;
  /** Parts of the page errors and failed requests that fail no test. */
  ignoredErrors: string[];
  /** Opens a browser for another user. */
  newUser(options?: BrowserContextOptions): Promise<Page>;
}

interface Activity {
  open: Set<Request>;
  lastAt: number;
  faults: string[];
  download?: Download;
}

const activities = new WeakMap<BrowserContext, Activity>();

export const test = base.extend<Fixtures>({
  ignoredErrors: [[], { option: true }],
  values: ({ timezoneId }, use) => use(freshValues(timezoneId)),
  async context({ context, baseURL, ignoredErrors }, use) {
    const { faults } = watch(context, baseURL);
    await use(context);
    expectNoFaults(faults, ignoredErrors);
  },
  async newUser({ browser, baseURL, ignoredErrors }, use) {
    const contexts = new Map<BrowserContext, Activity>();
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.set(context, watch(context, baseURL));
      return context.newPage();
    });
    for (const context of contexts.keys()) await context.close();
    expectNoFaults(
      [...contexts.values()].flatMap(({ faults }) => faults),
      ignoredErrors,
    );
  },
});

function watch(context: BrowserContext, baseURL = ''): Activity {
  const activity: Activity = { open: new Set(), lastAt: 0, faults: [] };
  const ended = (request: Request): void => {
    activity.open.delete(request);
    activity.lastAt = Date.now();
  };
  context.on(
    'request',
    (request) => ['eventsource', 'media'].includes(request.resourceType()) || activity.open.add(request),
  );
  context.on('requestfinished', ended).on('requestfailed', ended);
  context.on('response', (response) => {
    const { origin, pathname } = new URL(response.url());
    if (response.status() >= 500 && `${baseURL}/`.startsWith(`${origin}/`))
      activity.faults.push(`${response.request().method()} ${pathname} answered ${response.status()}`);
  });
  context.on('weberror', (error) => activity.faults.push(`Uncaught ${error.error()}`));
  context.on('dialog', (dialog) => dialog.accept());
  context.on('page', (page) => page.on('download', (download) => Object.assign(activity, { download })));
  activities.set(context, activity);
  return activity;
}

function expectNoFaults(faults: string[], ignored: string[]): void {
  const counts = (fault: string): boolean => !ignored.some((part) => fault.toLowerCase().includes(part.toLowerCase()));
  expect(faults.filter(counts), 'errors of the page and of its server').toEqual([]);
}

function freshValues(timeZone: string | undefined): Values {
  const unique = Array.from({ length: 8 }, () => 'bcdfghjklmnpqrstvwxz'.charAt(randomInt(20))).join('');
  const generate = (name: string): string => {
    const tag = name.replace('email', unique).replace(':', '.');
    if (name.startsWith('email')) return process.env.MAIL_ADDRESS?.replace('@', `+${tag}@`) ?? `qa.${tag}@example.com`;
    if (!name.startsWith('today')) throw new Error(`{{${name}}} has no value yet`);
    const day = Date.now() + Number(name.slice('today'.length)) * 86_400_000;
    return new Intl.DateTimeFormat('sv', { timeZone }).format(day);
  };
  // `await` asks every object for `then`.
  return new Proxy<Values>(
    { unique },
    { get: (known, name: string) => (name === 'then' ? undefined : (known[name] ?? generate(name))) },
  );
}

/** Without its last slash. */
export function appUrl(): string {
  return new URL('.', test.info().project.use.baseURL).href.slice(0, -1);
}

export function fileNamed(name: string): string {
  return join(dirname(test.info().file), 'files', name);
}

export function secret(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set the environment variable ${name}.`);
  return value;
}

/** Waits until the page has made no request for a moment, so that a check does not pass on what it showed before. */
export async function settled(page: Page): Promise<void> {
  const [activity, start] = [activities.get(page.context()), Date.now()];
  const isBusy = (): boolean =>
    Boolean(activity?.open.size) || Date.now() - Math.max(start, activity?.lastAt ?? 0) < 200;
  while (isBusy() && Date.now() - start < 5_000) await page.waitForTimeout(25);
  // What is still open is a stream or a long poll.
  activity?.open.clear();
}

export async function newestTab(page: Page): Promise<Page> {
  await expect.poll(() => page.context().pages().at(-1) !== page, 'a new tab').toBe(true);
  return page.context().pages().at(-1) ?? page;
}

/** A text, but not inside a longer word or number: "$36" is not in "$36.50". */
export function words(text: string, flags = ''): RegExp {
  const spaced = '[\\d\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]';
  const isSpaced = (character: string): boolean => new RegExp(spaced, 'u').test(character);
  const before = (isSpaced(text.slice(0, 1)) ? `(?<!${spaced})` : '') + (/^\d/.test(text) ? '(?<!\\d[.,])' : '');
  const after = (isSpaced(text.slice(-1)) ? `(?!${spaced})` : '') + (/\d$/.test(text) ? '(?![.,]\\d)' : '');
  return new RegExp(before + containing(text.trim()).source.replace(/\s+/g, '\\s+') + after, `u${flags}`);
}

export function containing(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
}

/** A selector of the cells under a header. */
export function column(header: string): string {
  const head = `ancestor::table[1]//th[normalize-space() = ${header.includes('"') ? `'${header}'` : `"${header}"`}]`;
  return `xpath=//tr/*[${head} and count(preceding-sibling::*) = count((${head})[1]/preceding-sibling::*)]`;
}

/** What each match shows: its text, or a field's value. */
export async function textsOf(locator: Locator): Promise<string[]> {
  const texts: string[] = await locator.evaluateAll((all) =>
    all.map((one) => one.selectedOptions?.[0]?.label ?? (one.matches('input, textarea') ? one.value : one.innerText)),
  );
  return texts.map((text) => text.replace(/\s+/g, ' ').trim());
}

export async function textOf(locator: Locator): Promise<string> {
  await locator.first().waitFor();
  return (await textsOf(locator))[0] ?? '';
}

/** Reads 1,234.50 and 1.234,50 alike. A lone separator before three digits groups thousands. */
export function numbersIn(text: string): number[] {
  return [...text.matchAll(/(?<![\p{L}\d])([-−]?)\p{Sc}?(\d+(?:[.,']\d+)*)/gu)].map(([, minus, digits = '']) => {
    const [, whole = '', fraction = '0'] = /^(.*)[.,](\d\d?|\d{4,})$/.exec(digits) ?? [digits, digits];
    return Number(`${minus ? '-' : ''}${whole.replace(/\D/g, '')}.${fraction}`);
  });
}

/** Its only amount of money, or else its first number. */
export function numberIn(text: string): number {
  const [amount = text] = /[-−]?\p{Sc}\s?\d[\d.,]*|[-−]?\d[\d.,]*\s?\p{Sc}/u.exec(text) ?? [];
  return numbersIn(amount)[0] ?? Number.NaN;
}

/** Every number that any match shows. */
export async function numbersOf(locator: Locator): Promise<number[]> {
  return (await textsOf(locator)).flatMap(numbersIn);
}

/** The usual ways to write a day, which is given as 2031-06-30. */
export function date(day: string): RegExp {
  const parts: Intl.DateTimeFormatOptions[] = [
    { dateStyle: 'long' },
    { dateStyle: 'medium' },
    {},
    { year: 'numeric', month: '2-digit', day: '2-digit' },
  ];
  const spellings = parts.map((part) =>
    new Date(day).toLocaleDateString(test.info().project.use.locale, { ...part, timeZone: 'UTC' }),
  );
  return new RegExp([day, ...spellings].map((one) => words(one).source).join('|'), 'u');
}

/** In seconds: 3:30, 3.5 h or 3h 30m. */
export function durationIn(text: string): number {
  const [, hours, minutes] = /(\d+)(?::|\s*h\D*)(\d\d?)/.exec(text) ?? [];
  if (hours) return Number(hours) * 3_600 + Number(minutes) * 60;
  return numberIn(text) * (/\d\s*min/.test(text) ? 60 : 3_600);
}

export async function expectSorted(locator: Locator, order: string, as = 'text'): Promise<void> {
  const keyOf = { number: numberIn, date: Date.parse, duration: durationIn }[as];
  const compare = (a: string, b: string): number =>
    keyOf ? keyOf(a) - keyOf(b) : a.localeCompare(b, undefined, { numeric: true });
  await expect(async () => {
    const texts = await textsOf(locator);
    const steps = texts.slice(1).map((text, at) => compare(texts[at] ?? '', text) * (order === 'ascending' ? 1 : -1));
    expect(steps.some((step) => step < 0) && steps.every((step) => step <= 0), `${order}: ${texts.join(' | ')}`).toBe(
      true,
    );
  }).toPass();
}

export async function lastDownload(page: Page): Promise<{ name: string; size: number; text: string }> {
  const download = activities.get(page.context())?.download;
  if (!download) throw new Error('No file was downloaded');
  const bytes = await readFile(await download.path());
  return { name: download.suggestedFilename(), size: bytes.length, text: bytes.toString() };
}

/** With the page's cookies. */
export async function request(
  page: Page,
  url: string,
  { json, body, ...options }: { method?: string; headers?: Record<string, string>; json?: unknown; body?: string } = {},
): Promise<{ url: string; status: number; headers: Record<string, string>; body: string }> {
  const data = json ?? body;
  const reply = await page.request.fetch(url, {
    method: data === undefined && !('form' in options) ? 'GET' : 'POST',
    ...options,
    data,
  });
  return { url: reply.url(), status: reply.status(), headers: reply.headers(), body: await reply.text() };
}

/** The code that an authenticator app shows for a base32 key. */
export function totp(key: string): string {
  const letters = [...(/secret=(\w+)/.exec(key)?.[1] ?? key).toUpperCase().replace(/[^A-Z2-7]/g, '')];
  const bits = letters.map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'));
  const bytes = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const counter = Buffer.from(
    Math.floor(Date.now() / 30_000)
      .toString(16)
      .padStart(16, '0'),
    'hex',
  );
  const hash = createHmac('sha1', bytes).update(counter).digest();
  return String((hash.readUInt32BE(hash.readUInt8(19) & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** The rules of axe-core that an element breaks. It needs the package axe-core. */
export async function violationsOf(
  locator: Locator,
  { tags, impacts, except }: { tags: string[]; impacts: string[]; except: string[] },
): Promise<string[]> {
  await locator.page().evaluate((await import('axe-core')).default.source);
  const { violations }: { violations: { id: string; impact: string }[] } = await locator.evaluate(
    (element, runOnly) => element.ownerDocument.defaultView.axe.run(element, { runOnly }),
    tags,
  );
  return violations.filter(({ id, impact }) => impacts.includes(impact) && !except.includes(id)).map(({ id }) => id);
}
