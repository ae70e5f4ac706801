import { z } from 'zod';
import { CallError } from '../browser/call-error.ts';
import { origin, sameSite, storedDatabase } from '../browser/environment/schemas.ts';
import { readState } from '../browser/environment/storage-state.ts';
import { allCookies, cookiesSentTo, removeCookies } from '../browser/requests/cookies.ts';
import { giveCookies } from '../browser/requests/set-cookies.ts';
import { defineCommand, text } from './define.ts';
import { oneOrMore, toggle } from './options.ts';

const cookie = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string().optional(),
  httpOnly: z.boolean().optional(),
  secure: z.boolean().optional(),
  sameSite: z.enum(['Strict', 'Lax', 'None']).optional(),
  expires: z.number().optional(),
});
const newCookie = z.strictObject({
  ...cookie.shape,
  url: origin.optional(),
  domain: z.string().min(1).optional(),
  sameSite: sameSite.optional(),
});
const storageItems = z.array(z.object({ name: z.string(), value: z.string() }));

export const storageCommands = [
  defineCommand({
    name: 'getCookies',
    kind: 'read',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    summary: "Gives the session's cookies, also those that scripts cannot read.",
    parameters: { url: origin.optional().describe('Only those that a request to this URL would carry.') },
    returns: z.array(cookie),
    example: "getCookies().find((cookie) => cookie.name === 'sid')",
    run: ({ url }, { context }) => (url ? cookiesSentTo(context, url) : allCookies(context)),
  }),
  defineCommand({
    name: 'addCookies',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary: 'Sets cookies, and fails if Chrome does not keep one.',
    parameters: {
      cookies: oneOrMore(
        newCookie,
        "One, or a list. Each is for its domain, its url's host, or else the current page's.",
      ),
    },
    example: "addCookies([{ name: 'consent', value: 'yes', url: 'https://example.com/' }])",
    async run({ cookies }, { context }) {
      const placed = cookies.map(
        ({ url = context.url, domain = /^https?:/.test(url) && new URL(url).hostname, ...rest }) => {
          if (domain) return { ...rest, domain };
          throw new CallError('INVALID_ARGUMENT', 'a cookie needs a domain or a url until a page is open');
        },
      );
      const missing = await giveCookies(context, placed);
      if (missing.length > 0) throw new CallError('COMMAND_FAILED', missing.slice(0, 5).join(' '));
    },
  }),
  defineCommand({
    name: 'clearCookies',
    kind: 'act',
    traits: ['immediate', 'privileged'],
    wholeTab: true,
    passive: true,
    summary: 'Removes all cookies, or those that the options name, and gives how many that were.',
    parameters: {},
    options: {
      name: text('Only those of this name.'),
      domain: text('Only those of this domain.'),
      path: text('Only those of this path.'),
    },
    returns: z.number(),
    example: "clearCookies({ name: 'sid' })",
    run: (_, { context }, filter) => removeCookies(context, filter),
  }),
  defineCommand({
    name: 'getStorageState',
    kind: 'read',
    traits: ['privileged'],
    wholeTab: true,
    summary:
      'Gives the cookies, web storage and IndexedDB of the session. Passed as browser.storageState, it starts another one logged in.',
    parameters: {},
    options: { indexedDB: toggle('With false, leaves IndexedDB out.') },
    returns: z.object({
      cookies: z.array(cookie),
      origins: z.array(
        z.object({
          origin: z.string(),
          localStorage: storageItems,
          sessionStorage: storageItems.optional(),
          indexedDB: z.array(storedDatabase).optional(),
        }),
      ),
    }),
    example: 'getStorageState()',
    run: (_, { context, progress }, { indexedDB = true }) => readState(context, progress, { indexedDB }),
  }),
];
