// BaaS as its users meet it: a server in another process, reached over HTTP through the SDK.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { runQa } from '../../agent/index.ts';
import { BaasClient, program } from '../../sdk/index.ts';
import { builtFile } from '../../server/built-file.ts';
import type { Action, Contender } from './contender.ts';
import { viewport } from './site.ts';

const statementOf = (action: Action): string =>
  'click' in action ? program`click(${action.click});` : program`sendKeysToElement(${action.into}, ${action.type});`;

export async function startBaas(executable: string): Promise<Contender & { pid: number }> {
  const apiKey = randomUUID();
  const env = { ...process.env, API_KEY: apiKey, PORT: '0', BROWSER_EXECUTABLE: executable, LOG_LEVEL: 'error' };
  const server = spawn(process.execPath, [builtFile('cli/main.js'), 'serve'], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const url = await new Promise<string>((resolve, reject) => {
    server.once('exit', () => reject(new Error('the server did not start')));
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on('line', (line) => /http:\/\/[\d.]+:\d+/.exec(line)?.forEach(resolve));
    }
  });
  const client = new BaasClient({ url, apiKey });
  return {
    name: 'BaaS',
    pid: server.pid ?? 0,
    async job(address) {
      const source = program`navigate(${address}); var heading = text('h1'); takeScreenshot('shot', 'format:png', 'viewport'); heading`;
      const { value, screenshots } = await client.run(source, viewport);
      return {
        heading: String(value),
        png: Buffer.from(screenshots?.shot ?? '', 'base64'),
        disposed: Promise.resolve(),
      };
    },
    async open(address) {
      const session = await client.createSession({ ...viewport, timeout: '1h' });
      await session.navigate(address);
      return {
        act: (actions) => session.run(actions.map(statementOf).join('\n')),
        evaluate: (source) => session.evaluateJS(source),
        title: () => session.getTitle(),
        snapshot: () => session.snapshot(),
        linkText: (name) => session.text(`role=link[name="${name}"]`),
        close: () => session.close(),
      };
    },
    browserForScript: () => chromium.connectOverCDP(`${url.replace('http', 'ws')}/api/cdp?token=${apiKey}`),
    async testChores(address, projectDir) {
      await cp(new URL('qa', import.meta.url), join(projectDir, 'qa'), { recursive: true });
      // With no model in the environment, a step that is not remembered is broken.
      const { record } = await runQa({ projectDir, targets: ['qa'], url: address, client, env: {} });
      return record.tests.flatMap(({ steps }) => steps).filter(({ verdict }) => verdict === 'success').length;
    },
    close() {
      server.kill();
      return once(server, 'exit');
    },
  };
}
