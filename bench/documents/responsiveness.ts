import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { BaasClient } from '../../sdk/index.ts';
import { readConfig, startServer } from '../../server/index.ts';
import type { Sample } from './samples.ts';

const page = 'data:text/html,<button onclick="this.textContent++">0</button>';
const quietMs = 3000;
const pauseMs = 20;

/** The time of each click, from request to reply, until `work` is done. */
async function timeClicks(click: () => Promise<unknown>, work: Promise<unknown>): Promise<number[]> {
  let done = false;
  const clicking = async (): Promise<number[]> => {
    const times: number[] = [];
    while (!done) {
      const start = performance.now();
      await click();
      times.push(performance.now() - start);
      await sleep(pauseMs);
    }
    return times.sort((a, b) => a - b);
  };
  const [times] = await Promise.all([clicking(), work.finally(() => (done = true))]);
  return times;
}

function row(label: string, times: number[]): string {
  const at = (share: number): string => (times[Math.ceil(times.length * share) - 1] ?? 0).toFixed(0);
  return `| ${label} | ${times.length} | ${at(0.5)} | ${at(0.95)} | ${at(1)} |`;
}

/** A browser session clicks a button while the same server converts all of the large files at once. */
export async function reportResponsiveness(samples: Sample[]): Promise<void> {
  const bodies: Buffer[] = [];
  for (const { name, usual, make } of samples)
    bodies.push(Buffer.from(JSON.stringify({ name, base64: (await make(usual * 10)).toString('base64') })));
  const apiKey = randomUUID();
  const settings = { ...process.env, API_KEY: apiKey, HOST: '127.0.0.1', PORT: '0', LOG_LEVEL: 'warn' };
  const server = await startServer(readConfig(settings));
  try {
    const client = new BaasClient({ url: server.url, apiKey });
    const session = await client.createSession();
    await session.navigate(page);
    const click = (): Promise<unknown> => session.click('button');
    console.log(
      '| A click while the server | Clicks | Median (ms) | 95% (ms) | Longest (ms) |\n| --- | --- | --- | --- | --- |',
    );
    await click();
    console.log(row('is otherwise idle', await timeClicks(click, sleep(quietMs))));
    // Not through the SDK: this process is also the server, and writing and reading the JSON here would count against it.
    const convert = async (body: Buffer): Promise<void> => {
      const headers = { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' };
      const response = await fetch(`${server.url}/api/convert`, { method: 'POST', headers, body });
      if (!response.ok) throw new Error(`A conversion failed: ${await response.text()}`);
      await response.arrayBuffer();
    };
    const conversions = Promise.all(bodies.map(convert));
    console.log(row(`converts the ${bodies.length} large files`, await timeClicks(click, conversions)));
  } finally {
    await server.close();
  }
}
