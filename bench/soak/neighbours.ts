// One tenant's programs, alone and then beside a hostile tenant, on a server whose heap is capped at 1 GB.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { apiOf } from '../../server/http/testing/api.ts';
import { processInfo } from '../../server/http/testing/processes.ts';
import { spawnServer } from '../../server/http/testing/server-process.ts';
import { attack, hostilePages } from './hostile-tenant.ts';
import { conclude } from './resources.ts';
import { save, serveForm } from './site.ts';

const total = Number(process.argv[2] ?? 10_000);
const clients = 2;
const allowedSlowdown = 3;

const site = await serveForm(hostilePages);
const server = await spawnServer({ LOG_LEVEL: 'error', BAAS_ALLOW_HOSTS: new URL(site.url).host }, [
  '--max-old-space-size=1024',
]);
const operator = apiOf(server);
const tokenOf = async (tenant: string): Promise<string> =>
  (await operator.call('/api/tokens', { tenant, expiresIn: '24h' })).body.token;
const api = apiOf({ url: server.url, apiKey: await tokenOf('honest') });
const visit = `navigate('${site.url}/')`;
const problems: string[] = [];
const peak = { heapMb: 0, reservedMb: 0, serverMb: 0 };
let hasExited = false;

type Reply = Awaited<ReturnType<typeof api.call>>;
type Times = Map<string, number[]>;

const send = (path: string, body?: object): Promise<Reply> =>
  api.call(path, body, { signal: AbortSignal.timeout(180_000) });

async function runJob(program: string): Promise<Reply> {
  let reply = await send('/api/jobs', { program });
  const { id } = reply.body;
  while (id && reply.status < 300 && !reply.body.result) {
    await sleep(10);
    reply = await send(`/api/jobs/${id}`);
  }
  return reply;
}

/** Nothing is tried again: a refusal counts as a wrong answer. */
async function work(count: number): Promise<Times> {
  const times: Times = new Map();
  let sent = 0;
  async function timed(kind: string, expected: string, ask: () => Promise<Reply>): Promise<void> {
    sent++;
    const sentAt = performance.now();
    const reply = await ask().catch((error) => ({ body: undefined, text: `${error.cause ?? error}` }));
    times.set(kind, [...(times.get(kind) ?? []), performance.now() - sentAt]);
    if ((reply.body?.result ?? reply.body)?.value !== expected)
      problems.push(`A ${kind} was answered ${reply.text.slice(0, 400)}`);
    if (sent % 1000 === 0) console.log(JSON.stringify({ programs: sent, wrong: problems.length, ...peak }));
  }
  async function client(name: number): Promise<void> {
    for (let turn = 0; sent < count && !hasExited; turn++) {
      const mark = `m${name}-${turn}m`;
      await timed('run', `seen=${mark}`, () => send('/api/process', { program: `${visit}; ${save(mark)}` }));
      await timed('job', `seen=${mark}`, () => runJob(`${visit}; ${save(mark)}`));
      let sessionID = '';
      await timed('new session', `seen=${mark}`, async () => {
        sessionID = await api.start();
        return send('/api/async/message', { sessionID, program: `${visit}; ${save(mark)}` });
      });
      for (const seen of ['!', '!!'])
        await timed('message', `seen=${mark}${seen}`, () =>
          send('/api/async/message', { sessionID, program: save('!') }),
        );
      await send('/api/async/stop', { sessionID }).catch(() => {});
    }
  }
  await Promise.all(Array.from({ length: clients }, (_, name) => client(name)));
  return times;
}

async function watchServer(stop: AbortSignal): Promise<void> {
  const megabytes = async (metric: string): Promise<number> => Math.round((await operator.metric(metric)) / 2 ** 20);
  while (!stop.aborted && !hasExited) {
    try {
      peak.heapMb = Math.max(peak.heapMb, await megabytes('nodejs_heap_size_used_bytes'));
      peak.reservedMb = Math.max(peak.reservedMb, await megabytes('baas_memory_reserved_bytes'));
      peak.serverMb = Math.max(peak.serverMb, await megabytes('process_resident_memory_bytes'));
    } catch {
      hasExited = processInfo(server.pid) === undefined;
    }
    await sleep(2000);
  }
}

const medianOf = (values: number[] = []): number =>
  Math.round(values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0);

const stop = new AbortController();
setMaxListeners(100, stop.signal);
const startedAt = performance.now();
try {
  await work(Math.min(total, 20));
  const quiet = await work(Math.min(total, 500));
  console.log('The quiet programs are done. The hostile tenant starts.');
  const watching = watchServer(stop.signal);
  const attacking = attack({ serverUrl: server.url, token: await tokenOf('hostile'), siteUrl: site.url }, stop.signal);
  const loud = await work(total);
  stop.abort();
  const [hostile] = await Promise.all([attacking, watching]);
  problems.push(...hostile.problems);

  for (const times of [quiet, loud]) times.set('all', [...times.values()].flat());
  const medians = [...quiet.keys()].map((kind) => ({
    kind,
    quietMs: medianOf(quiet.get(kind)),
    besideHostileMs: medianOf(loud.get(kind)),
  }));
  console.table(medians);
  console.table(hostile.answers);
  console.log({ seconds: Math.round((performance.now() - startedAt) / 1000), peak });
  const slowdown = medianOf(loud.get('all')) / medianOf(quiet.get('all'));
  if (slowdown > allowedSlowdown) problems.unshift(`The median was ${slowdown.toFixed(1)} times the quiet one`);
} finally {
  stop.abort();
  if ((await server.kill('SIGTERM')) !== 0 || hasExited)
    problems.unshift(`The server did not last, or did not exit cleanly: ${server.log().slice(-2_000)}`);
  site.close();
}
conclude(problems);
