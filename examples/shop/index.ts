import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buildShop } from './build.ts';
import { bugs } from './switches/bugs/index.ts';
import { harmless } from './switches/harmless.ts';
import { redesigns } from './switches/redesigns.ts';
import { regressions } from './switches/regressions.ts';
import { named } from './switches/switch.ts';

export { bugs, harmless, redesigns, regressions };

/** Of customer@example.com and staff@example.com. The tests read it from `SHOP_PASSWORD`. */
export const shopPassword = 'tent-peg-42';

export interface ShopOptions {
  /** Any free one by default. */
  port?: number;
  bugs?: string[];
  redesigns?: string[];
  regressions?: string[];
  harmless?: string[];
  /** The same seed gives the same featured products and order numbers. Random by default. */
  seed?: number;
  latencyMs?: number;
}

export interface Shop extends AsyncDisposable {
  url: string;
  close(): Promise<void>;
}

/** Starts the shop on loopback, with fresh data. */
export async function startShop(options: ShopOptions = {}): Promise<Shop> {
  const { port = 0, seed = randomInt(1_000_000), latencyMs = 80 } = options;
  const { createApp, script, styles } = await buildShop([
    ...(options.bugs ?? []).map((name) => named(bugs, name, 'bug')),
    ...(options.redesigns ?? []).map((name) => named(redesigns, name, 'redesign')),
    ...(options.regressions ?? []).map((name) => named(regressions, name, 'regression')),
    ...(options.harmless ?? []).map((name) => named(harmless, name, 'harmless change')),
  ]);
  const server = createServer(createApp({ seed, latencyMs, password: shopPassword, script, styles }));
  await once(server.listen(port, '127.0.0.1'), 'listening');

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close, [Symbol.asyncDispose]: close };
}
