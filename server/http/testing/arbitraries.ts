import fc from 'fast-check';
import { browserFields } from '../browser-fields.ts';

const oddText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string(),
  fc.constantFrom(
    '',
    '__proto__',
    '\0',
    '\ud800',
    '1s',
    '1e9h',
    'en',
    'x-y',
    'und',
    'UTC',
    '+01:00',
    'dark',
    'iPhone 15',
    'Host',
    '/',
  ),
);
const anything = fc.oneof(oddText, fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(0, -1, 1, 10_000, 1e308, true));
const cookie = fc.record(
  {
    name: oddText,
    value: oddText,
    domain: fc.oneof(fc.constant('shop.test'), oddText),
    path: oddText,
    secure: fc.boolean(),
    sameSite: fc.constant('None'),
    expires: fc.double(),
  },
  { requiredKeys: ['name', 'value', 'domain'] },
);

// Fields that name an address stay out: nothing here may reach beyond the test's own server.
const names = [
  ...Object.keys(browserFields).filter((name) => !/proxy|url|endpoint/i.test(name)),
  ...[
    'sessionID',
    'requestID',
    'maxAttempts',
    'operationTimeout',
    'secrets',
    'values',
    'onError',
    'tenant',
    'scopes',
    'expiresIn',
  ],
];
const field = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...names), anything) },
  fc.tuple(fc.constantFrom('headers', 'secrets', 'values'), fc.dictionary(oddText, oddText, { maxKeys: 2 })),
  fc.tuple(fc.constant('cookies'), fc.array(cookie, { maxLength: 2 })),
);

/** Mostly valid requests with a field or two gone wrong, and now and then mere bytes. */
export const requestBodies = fc.record({
  path: fc.constantFrom(
    '/api/process',
    '/api/async/start',
    '/api/async/message',
    '/api/async/stop',
    '/api/check',
    '/api/tokens',
  ),
  body: fc.oneof(
    {
      weight: 8,
      arbitrary: fc
        .array(field, { maxLength: 2 })
        .map((fields) => ({ program: 'getURL()', ...Object.fromEntries(fields), hold: false })),
    },
    fc.json().filter((text) => !/^\s*\{/.test(text)),
    fc.uint8Array({ minLength: 8 }),
  ),
});
