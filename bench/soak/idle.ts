// What idle sessions cost, and that each still works. Usage: npm run bench:idle -- [SESSIONS]
import { setTimeout as sleep } from 'node:timers/promises';
import { apiOf } from '../../server/http/testing/api.ts';
import { spawnServer } from '../../server/http/testing/server-process.ts';
import { conclude, resourcesOf } from './resources.ts';

const count = Number(process.argv[2] ?? 100);
const page = `data:text/html,<input><button onclick="out.textContent = this.previousSibling.value">Save</button><p id="out"></p>`;

const server = await spawnServer({ LOG_LEVEL: 'warn', BAAS_MAX_SESSIONS: String(count) });
const api = apiOf(server);
const problems: string[] = [];
try {
  await sleep(3_000);
  const empty = resourcesOf(server.pid);
  const ids: string[] = [];
  while (ids.length < count) {
    const id = await api.start({ browser: { timeout: '1h' } });
    await api.message(id, `navigate(${JSON.stringify(page)}); fill('input', sessionID())`);
    ids.push(id);
  }
  await sleep(30_000);
  const full = resourcesOf(server.pid);

  const times: number[] = [];
  for (const id of ids) {
    const sentAt = performance.now();
    const { body, text } = await api.message(id, "click('button'); text('#out')");
    times.push(Math.round(performance.now() - sentAt));
    if (body.value !== id) problems.push(`${id} answered ${text.slice(0, 300)}`);
  }
  times.sort((a, b) => a - b);
  console.table({ empty, [`${count} sessions`]: full });
  console.log(`A click and a read after 30 idle seconds: median ${times[count >> 1]} ms, slowest ${times.at(-1)} ms.`);
} finally {
  await server.kill('SIGTERM');
}
conclude(problems);
