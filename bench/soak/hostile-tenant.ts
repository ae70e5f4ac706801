// A tenant that takes all it can. It talks only to the soak's own server, and its pages only to the soak's own site.
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

export const hostilePages = {
  'huge-log': 'console.log("é".repeat(9e7))',
  'many-logs': 'for (let n = 0; n < 40; n++) console.log(n + " word".repeat(1e6))',
  'log-flood': 'setInterval(() => { for (let n = 0; n < 500; n++) console.log(n) })',
  'huge-error': 'throw new Error("é ".repeat(2e7))',
  'huge-title': 'document.title = "é ".repeat(2e7)',
  'huge-dialog': 'alert("é ".repeat(2e7))',
  'dialog-flood': 'setInterval(() => alert("again ".repeat(1000)))',
  'huge-text':
    'document.body.append(Object.assign(document.createElement("p"), { hidden: true, textContent: "é ".repeat(3e7) }))',
  'huge-post': 'fetch("/?" + "a".repeat(8000), { method: "POST", body: "x".repeat(5e7) }).catch(() => {})',
  'huge-address': 'history.pushState(0, "", "#" + "a".repeat(19e5))',
  'huge-value': 'var value = "é".repeat(9e7)',
};

const reading =
  "getConsoleMessages(); outerHtml('body'); [evaluateJS('document.title'), evaluateJS('globalThis.value')]";
const hoarding = 'var a = []; for (let i = 0; i < 6; i++) a.push((i + "é€").repeat(3e6).toUpperCase()); 1';
const json = (body: object): Buffer => Buffer.from(JSON.stringify(body));

export interface Attack {
  /** How often each way of attack got each status. */
  answers: Record<string, Record<string, number>>;
  problems: string[];
}

interface Target {
  serverUrl: string;
  token: string;
  siteUrl: string;
}

/** Built once, so that making them takes nothing from the tenant that is being timed. */
function hostileBodies(): [path: string, body: Buffer, encoding?: string][] {
  const secrets = (count: number): object =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [n, `secret "${n}" é`]));
  const logging = 'for (let n = 0; n < 2000; n++) log("secret ".repeat(200))';
  return [
    ['/api/process', Buffer.from(`{"program":"1","cookies":[${'{},'.repeat(1e7)}{}]}`)],
    ['/api/check', Buffer.from(`{"program":"1","unknown":[${'{},'.repeat(1e7)}{}]}`)],
    ['/api/process', Buffer.from(`{"program":"1","values":${'['.repeat(1e6)}${']'.repeat(1e6)}}`)],
    ['/api/process', json({ program: "getValue('a')", values: { a: 'x'.repeat(3e7) } })],
    ['/api/process', json({ program: logging, secrets: secrets(100_000) })],
    ['/api/process', json({ program: logging, secrets: secrets(500) })],
    ['/api/process', gzipSync(Buffer.alloc(2e8, ' ')), 'gzip'],
    ['/api/check', json({ program: 'a = 1;'.repeat(1e6) })],
    ['/api/jobs', json({ program: "'x'.repeat(4e7)" })],
    ['/api/jobs', json({ program: "sleep('5s')", values: { a: 'x'.repeat(3e7) } })],
  ];
}

/** Runs until `stop` fires. Any answer but a 500 will do, as long as one comes. */
export async function attack({ serverUrl, token, siteUrl }: Target, stop: AbortSignal): Promise<Attack> {
  const outcome: Attack = { answers: {}, problems: [] };

  /** Gives the status. The reply is thrown away, after `unreadMs`. */
  async function post(
    way: string,
    path: string,
    body: Buffer,
    { encoding = 'identity', unreadMs = 0 } = {},
  ): Promise<number> {
    const headers = { authorization: `Bearer ${token}`, 'content-encoding': encoding };
    const sent = request(serverUrl + path, { method: 'POST', headers, agent: false, signal: stop });
    let hung = false;
    sent
      .on('error', () => {})
      .setTimeout(180_000, () => {
        hung = true;
        sent.destroy();
      });
    // The server may close a connection to refuse a body that is still coming.
    const [reply]: (IncomingMessage | undefined)[] = await once(sent.end(body), 'response').catch(() => []);
    const status = reply?.statusCode ?? 0;
    if (reply) {
      const closed = new Promise((resolve) => reply.on('error', () => {}).once('close', resolve));
      if (status === 200) await sleep(unreadMs, undefined, { signal: stop }).catch(() => {});
      reply.resume();
      await closed;
    }
    if (stop.aborted) return status;
    const answers = outcome.answers[way] ?? {};
    outcome.answers[way] = { ...answers, [status || 'closed']: (answers[status || 'closed'] ?? 0) + 1 };
    if (hung || status === 500)
      outcome.problems.push(`${way}: ${path} ${hung ? 'hung' : 'was answered 500'}: ${body.subarray(0, 200)}`);
    return status;
  }

  /** The pause makes this a test of sizes and shares, and not of how many refusals a second the machine can write. */
  async function repeat(pauseMs: number, act: (turn: number) => Promise<unknown>): Promise<void> {
    for (let turn = 0; !stop.aborted; turn++) {
      await act(turn);
      await sleep(pauseMs, undefined, { signal: stop }).catch(() => {});
    }
  }

  const pages = Object.keys(hostilePages);
  const bodies = hostileBodies();
  const hugeValue = json({ program: "'x'.repeat(4e7)" });
  await Promise.all([
    repeat(100, (turn) => {
      const program = `navigate('${siteUrl}/${pages[turn % pages.length]}'); sleep('500ms'); ${reading}`;
      return post('pages', '/api/process', json({ program, returnScreenshot: true }));
    }),
    repeat(250, async (turn) => {
      const [path, body, encoding] = bodies[turn % bodies.length] ?? [];
      if (path && body) await post('bodies', path, body, { encoding });
    }),
    ...Array.from({ length: 8 }, () =>
      repeat(2000, () => post('slow readers', '/api/process', hugeValue, { unreadMs: 30_000 })),
    ),
    repeat(100, async (turn) => {
      const sessionID = `hog-${turn}`;
      const started = await post('sessions', '/api/async/start', json({ sessionID, hold: false, timeout: '576h' }));
      if (started === 200) await post('hoarding', '/api/async/message', json({ sessionID, program: hoarding }));
      // Makes room now and then, so that memory is fought over to the end.
      else await post('sessions', '/api/async/stop', json({ sessionID: `hog-${turn % 64}` }));
    }),
  ]);
  return outcome;
}
