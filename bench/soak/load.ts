// Mixed programs from many clients, while tabs and the browser are killed.
import { setTimeout as sleep } from 'node:timers/promises';
import { apiOf } from '../../server/http/testing/api.ts';
import { browsersOf, renderersOf } from '../../server/http/testing/processes.ts';
import { spawnServer } from '../../server/http/testing/server-process.ts';
import { conclude, type Resources, resourcesOf } from './resources.ts';
import { save, serveForm } from './site.ts';

const total = Number(process.argv[2] ?? 2_000);
const clients = 20;
const rounds = 4;
const faultCodes = ['PAGE_CRASHED', 'SESSION_LOST', 'UNAVAILABLE'];

const site = await serveForm();
const visit = `navigate('${site.url}/')`;

const server = await spawnServer({ LOG_LEVEL: 'warn' }, [
  '--max-old-space-size=1024',
  '--expose-gc',
  '--import=data:text/javascript,process.on("SIGUSR2",()=>gc())',
]);
const api = apiOf(server);
const tally = new Map<string, number>();
const problems: string[] = [];
let sent = 0;

/** Resolves true if the answer was the expected value or failure. Storage and cookies would show another's mark. */
async function post(path: string, body: object, expected: { value: unknown } | { codes: string[] }): Promise<boolean> {
  sent++;
  const reply = await api
    .call(path, body, { signal: AbortSignal.timeout(180_000) })
    .catch((error) => ({ body: undefined, text: `${error}` }));
  const result = reply.body?.result ?? reply.body;
  const code = result?.failure?.code ?? result?.code;
  const isRight = 'codes' in expected ? expected.codes.includes(code) : !code && result?.value === expected.value;
  const outcome = isRight ? 'right' : faultCodes.includes(code) ? code : 'wrong';
  tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
  if (outcome === 'wrong') problems.push(`${JSON.stringify(body)} was answered ${reply.text.slice(0, 400)}`);
  return isRight;
}

async function converse(mark: string): Promise<void> {
  const sessionID = mark;
  if ((await api.call('/api/async/start', { sessionID, hold: false })).status === 503) return;
  const message = (program: string, value: string): Promise<boolean> =>
    post('/api/async/message', { sessionID, program }, { value });
  if (await message(`var mine = '${mark}'; ${visit}; ${save(mark)}`, `seen=${mark}`)) {
    if (await message(save('!'), `seen=${mark}!`)) await message('mine', mark);
  }
  await api.call('/api/async/stop', { sessionID });
}

const run = (program: string, expected: Parameters<typeof post>[2], fields = {}): Promise<boolean> =>
  post('/api/process', { program, timeout: '2m', operationTimeout: '1m', ...fields }, expected);

const kinds: ((mark: string) => Promise<unknown>)[] = [
  (mark) => run(`${visit}; ${save(mark)}`, { value: `seen=${mark}` }),
  (mark) =>
    run(`${visit}; takeScreenshot('page', 'viewport'); '${mark}'`, { value: mark }, { width: 640, height: 480 }),
  (mark) => run(`[...'${mark}'].reverse().reverse().join('')`, { value: mark }),
  converse,
  // A page that is starved of CPU may not answer the one look that it gets.
  () => run(`${visit}; click('#missing', 'timeout:0')`, { codes: ['ELEMENT_NOT_FOUND', 'STEP_TIMEOUT'] }),
  () => run('click(', { codes: ['SYNTAX_ERROR'] }),
  () => run("sleep('1h')", { codes: ['PROGRAM_TIMEOUT'] }, { timeout: '300ms' }),
  converse,
  // A client that hangs up: what it leaves behind would show among the resources.
  () =>
    api
      .call('/api/process', { program: `${visit}; sleep('20s')` }, { signal: AbortSignal.timeout(400) })
      .catch(() => {}),
];

const kills = { tabs: 0, browsers: 0 };
function injectFault(turn: number): void {
  const hitsBrowser = turn % 100 === 99;
  if (!hitsBrowser && turn % 15 !== 14) return;
  const candidates = hitsBrowser ? browsersOf(server.pid) : renderersOf(server.pid);
  const victim = candidates[turn % candidates.length];
  try {
    if (victim && process.kill(hitsBrowser ? -victim.pid : victim.pid, 'SIGKILL'))
      kills[hitsBrowser ? 'browsers' : 'tabs']++;
  } catch {
    // It ended by itself meanwhile.
  }
}

async function atRest(): Promise<Resources & { programs: number; heapMb: number }> {
  await sleep(5_000);
  process.kill(server.pid, 'SIGUSR2');
  await sleep(1_000);
  for (const name of ['baas_runs', 'baas_sessions']) {
    if ((await api.metric(name)) !== 0) problems.push(`${name} is not 0 at rest`);
  }
  const heapMb = Math.round((await api.metric('nodejs_heap_size_used_bytes')) / 2 ** 20);
  return { programs: sent, heapMb, ...resourcesOf(server.pid) };
}

const samples = [];
let turn = 0;
const startedAt = performance.now();
try {
  for (let round = 1; round <= rounds; round++) {
    const client = async (): Promise<void> => {
      while (sent < (total * round) / rounds) {
        injectFault(++turn);
        await kinds[turn % kinds.length]?.(`m${turn}m`);
      }
    };
    await Promise.all(Array.from({ length: clients }, client));
    samples.push(await atRest());
    console.log(JSON.stringify(samples.at(-1)));
  }
} finally {
  if ((await server.kill('SIGTERM')) !== 0)
    problems.push(`The server did not exit cleanly: ${server.log().slice(-2_000)}`);
  site.close();
}

// The first round warms caches and the compiler, so growth counts from its end.
const [first, last] = [samples[0], samples.at(-1)];
for (const [name, slack] of [
  ['heapMb', 10],
  ['serverMb', 80],
  ['browserMb', 150],
  ['openFiles', clients + 5],
] as const) {
  if (first && last && last[name] > first[name] + slack)
    problems.push(`${name} grew from ${first[name]} to ${last[name]}`);
}
if ((tally.get('right') ?? 0) < sent / 2) problems.push('Fewer than half of the programs got their answer');
console.log({ seconds: Math.round((performance.now() - startedAt) / 1000), kills, answers: Object.fromEntries(tally) });
conclude(problems);
