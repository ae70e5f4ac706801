import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** What it shows has passed through storage and a cookie, so another run's mark would show too. */
const form = `<input><button onclick="localStorage.seen = (localStorage.seen ?? '') + this.previousSibling.value;
  document.cookie = 'seen=' + localStorage.seen; out.textContent = document.cookie">Save</button><p id="out"></p>`;

/** A program that gives `seen=MARK` on the form. */
export const save = (mark: string): string => `fill('input', '${mark}'); click('button'); text('#out')`;

/** Serves the form at `/`, and each script as a page at `/NAME`. */
export async function serveForm(scripts: Record<string, string> = {}): Promise<{ url: string; close(): void }> {
  const site = createServer(({ url = '' }, response) => {
    const script = Object.hasOwn(scripts, url.slice(1)) ? `<script>${scripts[url.slice(1)]}</script>` : '';
    response.setHeader('content-type', 'text/html; charset=utf-8').end(form + script);
  }).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  return { url, close: () => site.close().closeAllConnections() };
}
