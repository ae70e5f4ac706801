// Broken or oversized programs, locators and bodies must never crash, hang or get a 500.
// Usage: npm run bench:fuzz -- [MINUTES] [SEED]
import fc from 'fast-check';
import { apiOf } from '../../server/http/testing/api.ts';
import { requestBodies } from '../../server/http/testing/arbitraries.ts';
import { spawnServer } from '../../server/http/testing/server-process.ts';
import { conclude } from './resources.ts';
import { sizedRequests } from './sizes.ts';

const minutes = Number(process.argv[2] ?? 10);
const firstSeed = Number(process.argv[3] ?? 1);

const strung = (pieces: string[], maxLength: number, glue: string): fc.Arbitrary<string> =>
  fc
    .array(
      fc.oneof({ weight: 30, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 3 })),
      { maxLength, size: 'max' },
    )
    .map((parts) => parts.join(glue));

const tokens =
  `var let const function return if else for while do of in try catch finally throw switch case break new typeof
  class await a b f 0 1e999 '' 'x' \` \${ /x+/g / ( ) [ ] { } , ; : . ... ?. ?? ? = == => + ++ - * ** ! && \\ // /* null
  Object Array JSON Map Date Math log length constructor __proto__ map repeat f() a.b a[0] (a)=>`.split(/\s+/);
const statements = [
  'var a = [1, [2]], b = { a }',
  'function f(x = a, ...r) { return x ? f(r) : b }',
  'for (const x of a) { b[x] = String(x).repeat(3) }',
  'try { throw new Map([[a, b]]) } catch ({ size }) { log(size) }',
  'a.push(a); JSON.stringify(b)',
  "'aab'.replace(/(a+)+b/g, (m) => m + m)",
];
const programs = fc.oneof(
  strung(tokens, 12, ' '),
  fc
    .tuple(fc.shuffledSubarray(statements), fc.nat(300), fc.nat(4), strung(tokens, 2, ' '))
    .map(([lines, at, cut, insert]) => {
      const source = lines.join('\n');
      return source.slice(0, at) + insert + source.slice(at + cut);
    }),
);

const locators = strung(
  [
    ...'button p * #out .a [ ] = " \' ( ) , > + ~ : \\ // / @ | . 0 1 -1 e1 Save [name="Save"] [name='.split(' '),
    ...'role= text= label= placeholder= testid= ref= xpath= nth= iframe: :has-text( :contains( :not( :has('.split(' '),
    ' >> ',
    ' ',
  ],
  6,
  '',
);
const commands = [
  'countElements(s)',
  'isElementPresent(s)',
  "text(s, 'timeout:0')",
  "click(s, 'timeout:0')",
  "assertHidden(s, 'timeout:0')",
  "text('p', 'timeout:0', 'iframe:' + s)",
];
const page = `data:text/html,<label>Name <input placeholder="a"></label><button>Save</button><p id="out">1</p><iframe srcdoc="<p>in</p>"></iframe>`;

// Whatever is generated, no page can connect anywhere.
const server = await spawnServer({ LOG_LEVEL: 'error', BAAS_DENY_HOSTS: '0.0.0.0/0,::/0' }, [
  '--max-old-space-size=1024',
]);
const api = apiOf(server);
const problems: string[] = [];
const counts = { programs: 0, locators: 0, bodies: 0, sizes: 0 };
let slowest = { ms: 0, request: '' };

async function probe(kind: keyof typeof counts, path: string, body: unknown, label?: string): Promise<void> {
  counts[kind]++;
  const request = `${path} ${label ?? JSON.stringify(body).slice(0, 300)}`;
  const sentAt = performance.now();
  const reply = await api
    .call(path, body, { signal: AbortSignal.timeout(60_000) })
    .catch((error) => ({ status: 599, body: undefined, text: `${error.cause ?? error}` }));
  const ms = Math.round(performance.now() - sentAt);
  if (ms > slowest.ms) slowest = { ms, request };
  const failure = (reply.body?.result ?? reply.body)?.failure?.code;
  const sessionBroke = ['programs', 'locators'].includes(kind) && reply.status !== 200;
  if (reply.status >= 500 || sessionBroke || ['PAGE_CRASHED', 'COMMAND_FAILED', 'INTERNAL'].includes(failure)) {
    problems.push(`${request} was answered ${reply.text.slice(0, 300)}`);
  }
  if (reply.body?.result?.sessionID) await api.call('/api/async/stop', { sessionID: reply.body.result.sessionID });
}

const endsAt = Date.now() + minutes * 60_000;
try {
  for (let seed = firstSeed; Date.now() < endsAt; seed++) {
    const sessionID = await api.start();
    await api.message(sessionID, `navigate(${JSON.stringify(page)})`);
    for (const program of fc.sample(programs, { seed, numRuns: 300 })) {
      await probe('programs', '/api/async/message', { sessionID, program, timeout: '1s' });
    }
    for (const [s, command] of fc.sample(fc.tuple(locators, fc.constantFrom(...commands)), { seed, numRuns: 200 })) {
      await probe('locators', '/api/async/message', {
        sessionID,
        program: `var s = getValue('s'); ${command}`,
        values: { s },
      });
    }
    for (const { path, body } of fc.sample(requestBodies, { seed, numRuns: 200 })) await probe('bodies', path, body);
    for (const { label, path, body } of fc.sample(sizedRequests, { seed, numRuns: 40 }))
      await probe('sizes', path, body(sessionID), label);
    await api.call('/api/async/stop', { sessionID });
  }
} catch (error) {
  problems.push(`The server stopped answering: ${error}`);
} finally {
  if ((await server.kill('SIGTERM')) !== 0 || server.log())
    problems.push(`The server logged: ${server.log().slice(0, 2_000)}`);
}
console.log({ ...counts, slowest });
conclude(problems);
