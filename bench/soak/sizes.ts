// Requests in which one thing is very long, very many or very deep. None names a host to connect to.
import fc from 'fast-check';

export interface SizedRequest {
  /** Enough to make it again. */
  label: string;
  path: string;
  /** Made when it is sent, since it may have 40 MB. */
  body(sessionID: string): string;
}

/** Every order of magnitude is as likely as another, and limits tend to be round numbers. */
const sizeUpTo = (most: number): fc.Arbitrary<number> =>
  fc.oneof(
    fc.nat(1000).map((step) => Math.round(most ** (0.2 + step / 1250))),
    fc
      .tuple(fc.constantFrom(2, 10), fc.nat(25), fc.integer({ min: -1, max: 1 }))
      .map(([base, power, off]) => Math.max(1, base ** (power % Math.ceil(Math.log(most) / Math.log(base))) + off)),
  );

const many = (count: number, item: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => item(n)).join();
const long = (length: number, unit = 'a'): string => `"${unit.repeat(length)}"`;

type Shapes = Record<string, [most: number, make: (size: number) => string]>;

const fields: Shapes = {
  cookies: [3e5, (n) => `"cookies":[${many(n, (i) => `{"name":"c${i}","value":"v","domain":"s${i % 99}.test"}`)}]`],
  'wrong cookies': [1e7, (n) => `"cookies":[${'{},'.repeat(n)}{}]`],
  'cookie value': [4e7, (n) => `"cookies":[{"name":"a","value":${long(n)},"domain":"shop.test"}]`],
  headers: [1e6, (n) => `"headers":{${many(n, (i) => `"x-key-${i}":"value-of-${i}"`)}}`],
  'header value': [4e7, (n) => `"headers":{"authorization":${long(n)}}`],
  secrets: [1e6, (n) => `"secrets":{${many(n, (i) => `"${i}":"é ${i}"`)}}`],
  secret: [1e7, (n) => `"secrets":{"a":${long(n, '€')}}`],
  password: [1e7, (n) => `"httpCredentials":{"username":"a","password":${long(n, '€')}}`],
  values: [1e6, (n) => `"values":{${many(n, (i) => `"${i}":""`)}}`],
  origins: [1e6, (n) => `"allowedOrigins":[${many(n, (i) => `"https://s${i}.test"`)}]`],
  'stored origins': [1e5, (n) => `"storageState":{"origins":[${many(n, (i) => `{"origin":"https://s${i}.test"}`)}]}`],
  'stored value': [
    4e7,
    (n) =>
      `"storageState":{"origins":[{"origin":"https://shop.test","localStorage":[{"name":"a","value":${long(n)}}]}]}`,
  ],
  userAgent: [4e7, (n) => `"userAgent":${long(n)}`],
  locale: [1e7, (n) => `"locale":${long(n, 'en-')}`],
  timeout: [1e7, (n) => `"operationTimeout":${long(n, '1s')}`],
  window: [1e5, (n) => `"width":${n},"height":${n}`],
  'unknown keys': [1e6, (n) => many(n, (i) => `"k${i}":0`)],
  'long key': [4e7, (n) => `${long(n)}:0`],
  depth: [1e7, (n) => `"extra":${'['.repeat(n)}${']'.repeat(n)}`],
  digits: [1e7, (n) => `"maxAttempts":${'9'.repeat(n)}`],
};

const programs: Shapes = {
  statements: [5e6, (n) => 'a = 1;'.repeat(n)],
  parentheses: [1e6, (n) => `${'('.repeat(n)}1${')'.repeat(n)}`],
  blocks: [1e6, (n) => `${'if (1) {'.repeat(n)}${'}'.repeat(n)}`],
  sum: [1e6, (n) => `1${'+1'.repeat(n)}`],
  links: [1e6, (n) => `''${'.trim()'.repeat(n)}`],
  arguments: [1e6, (n) => `Math.max(${many(n, String)})`],
  mistakes: [1e6, (n) => 'nothing();'.repeat(n)],
  pattern: [1e6, (n) => `new RegExp('(a|b)'.repeat(${n})).test('ab')`],
  text: [1e9, (n) => `'é'.repeat(${n})`],
  list: [1e9, (n) => `Array(${n}).fill({})`],
  nesting: [1e6, (n) => `var deep = []; for (let i = 0; i < ${n}; i++) deep = [deep]; deep`],
  doubling: [100, (n) => `var twice = [1]; for (let i = 0; i < ${n}; i++) twice = [twice, twice]; twice`],
  recursion: [1e6, (n) => `(function down(i) { return i && down(i - 1) })(${n})`],
  logs: [1e6, (n) => `for (let i = 0; i < ${n}; i++) log('line ' + i)`],
  thrown: [1e8, (n) => `throw new Error('é'.repeat(${n}))`],
  locator: [1e6, (n) => `countElements('p,'.repeat(${n}) + 'p')`],
  chain: [1e5, (n) => `countElements('* >> '.repeat(${n}) + 'p')`],
  options: [1e5, (n) => `text('p', 'timeout:0', ...Array(${n}).fill('iframe:iframe'))`],
  'page value': [1e8, (n) => `evaluateJS('"é".repeat(${n})').length`],
  'page list': [1e7, (n) => `evaluateJS('Array(${n}).fill(0)').length`],
  'page log': [1e8, (n) => `evaluateJS('console.log("é".repeat(${n}))')`],
};

const sized = (shapes: Shapes): fc.Arbitrary<{ label: string; make(): string }> =>
  fc
    .constantFrom(...Object.entries(shapes))
    .chain(([name, [most, make]]) =>
      sizeUpTo(most).map((size) => ({ label: `${name} × ${size}`, make: () => make(size) })),
    );

export const sizedRequests: fc.Arbitrary<SizedRequest> = fc.oneof(
  fc.tuple(sized(fields), fc.constantFrom('/api/process', '/api/async/start')).map(([{ label, make }, path]) => ({
    label,
    path,
    body: () => `{${path === '/api/process' ? '"program":"getURL()"' : '"hold":false'},${make()}}`,
  })),
  fc.tuple(sized(programs), fc.boolean()).map(([{ label, make }, runs]) => ({
    label,
    path: runs ? '/api/async/message' : '/api/check',
    body: (sessionID: string) => JSON.stringify({ sessionID, program: make(), ...(runs && { timeout: '3s' }) }),
  })),
);
