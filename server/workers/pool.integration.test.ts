import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { builtFile } from '../built-file.ts';
import { megabyte } from '../documents/limits.ts';
import { pdf } from '../documents/testing/pdf.ts';
import { DocumentPool } from './pool.ts';

const quick = { html: '<b>ok</b>', to: 'markdown' };
// For each new element the parser looks through all that are open, which takes minutes here.
const endless = { html: '<div>'.repeat(400_000), to: 'markdown' };
const patiently = { timeout: 60_000, interval: 50 };

function startPool(limits, share = undefined) {
  const pool = new DocumentPool(limits, share);
  onTestFinished(() => pool.close());
  return pool;
}

function liveWorkers() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return rows.filter((row) => row.includes('worker-main.js')).map((row) => row.trim().split(/\s+/, 2).map(Number));
}
const workersOf = (parent) => liveWorkers().flatMap(([pid, parentPid]) => (parentPid === parent ? [pid] : []));

function startProgram(body) {
  const index = pathToFileURL(builtFile('server/workers/index.js'));
  const child = spawn(process.execPath, [
    '--input-type=module',
    '-e',
    `import { DocumentPool } from '${index}'; const pool = new DocumentPool(); ${body}`,
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

test('a worker starts on first use, is used again, and goes away when idle', async () => {
  const pool = startPool({ idleMs: 1000 });
  expect(workersOf(process.pid)).toEqual([]);
  expect(await pool.run('html', quick)).toBe('**ok**');
  await pool.run('html', quick);
  expect(workersOf(process.pid)).toHaveLength(1);
  await vi.waitFor(() => expect(workersOf(process.pid)).toEqual([]), patiently);
  expect(await pool.run('html', quick)).toBe('**ok**');
});

test('a stalled conversion is ended, and the task behind it is served', async () => {
  const pool = startPool({ workers: 1, timeoutMs: 5000 });
  const [stalled, next] = [pool.run('html', endless), pool.run('html', quick)];
  await expect(stalled).rejects.toMatchObject({
    code: 'DOCUMENT_TOO_COMPLEX',
    message: expect.stringContaining('5 s'),
  });
  expect(await next).toBe('**ok**');
});

test.each([
  ['on the heap', 'html', { html: '<p><b>a</b></p>'.repeat(1_000_000), to: 'markdown' }],
  ['outside the heap', 'pdfImages', { bytes: pdf(['']), density: 1000 }],
])('a conversion that takes too much memory %s is ended', async (_, task, input) => {
  const pool = startPool({ maxMemoryBytes: 256 * megabyte });
  await expect(pool.run(task, input)).rejects.toMatchObject({
    code: 'DOCUMENT_TOO_COMPLEX',
    message: expect.stringContaining('256 MB'),
  });
  expect(await pool.run('html', quick)).toBe('**ok**');
});

test('a worker that dies fails only its own task', async () => {
  const pool = startPool({ workers: 1 });
  const [doomed, next] = [pool.run('html', endless), pool.run('html', quick)];
  await vi.waitFor(() => expect(workersOf(process.pid)).toHaveLength(1), patiently);
  process.kill(workersOf(process.pid)[0], 'SIGKILL');
  await expect(doomed).rejects.toThrow('SIGKILL');
  expect(await next).toBe('**ok**');
});

test('a full queue refuses, and an abort frees the place of a waiting or a running task', async () => {
  const pool = startPool({ workers: 1, maxQueued: 1 });
  const [first, second] = [new AbortController(), new AbortController()];
  const running = pool.run('html', endless, first);
  const waiting = pool.run('html', quick, second);
  await expect(pool.run('html', quick)).rejects.toMatchObject({ code: 'BUSY', retryAfterSeconds: 5 });
  second.abort(new Error('left the queue'));
  await expect(waiting).rejects.toThrow('left the queue');
  first.abort(new Error('hung up'));
  await expect(running).rejects.toThrow('hung up');
  expect(pool.load).toEqual({ workers: 0, running: 0, queued: 0 });
});

test('a tenant that fills its share of the workers and the queue leaves room for another', async () => {
  const pool = startPool({ workers: 2, maxQueued: 2 }, 0.5);
  const hangUp = new AbortController();
  const { signal } = hangUp;
  const greedy = pool.forTenant('ada');
  const held = Promise.allSettled([greedy.run('html', endless, { signal }), greedy.run('html', endless, { signal })]);
  await expect(greedy.run('html', quick, { signal })).rejects.toMatchObject({ code: 'BUSY' });
  expect(await pool.forTenant('bea').run('html', quick, { signal })).toContain('**ok**');
  expect(pool.load).toMatchObject({ running: 1, queued: 1 });
  hangUp.abort();
  await held;
});

test('a file past the size limit is refused without a worker', async () => {
  const pool = startPool({ maxBytes: 10 });
  await expect(pool.run('convert', { bytes: Buffer.alloc(12) })).rejects.toMatchObject({
    code: 'TOO_LARGE',
    message: 'The file is 2 bytes over the limit of 10 bytes.',
  });
  expect(pool.load.workers).toBe(0);
});

test('closing fails the tasks under way and leaves no process', async () => {
  const pool = startPool({ workers: 1 });
  const outcomes = Promise.allSettled([pool.run('html', endless), pool.run('html', quick)]);
  await vi.waitFor(() => expect(workersOf(process.pid)).toHaveLength(1), patiently);
  await pool.close();
  expect(workersOf(process.pid)).toEqual([]);
  expect((await outcomes).map(({ reason }) => reason.code)).toEqual(['UNAVAILABLE', 'UNAVAILABLE']);
});

test('a busy worker does not outlive a server that is killed', async () => {
  const server = startProgram(`
    await pool.run('html', { html: 'a' });
    pool.run('html', { html: '<div>'.repeat(400000) });
    setTimeout(() => console.log('busy'), 1000);`);
  await once(server.stdout, 'data');
  const [worker] = workersOf(server.pid);
  expect(worker).toBeDefined();
  server.kill('SIGKILL');
  await vi.waitFor(() => expect(liveWorkers().map(([pid]) => pid)).not.toContain(worker), { timeout: 10_000 });
});

test('an idle worker does not keep a program from ending', async () => {
  const program = startProgram(`await new DocumentPool({ idleMs: 3600000 }).run('html', { html: 'a' });`);
  expect(await once(program, 'exit')).toEqual([0, null]);
});
