// Reads a Mailpit server through its API. Nothing in it is deleted.
import { z } from 'zod';
import type { Account, Mailbox } from './mailbox.ts';
import { type Message, maxMessageBytes, parseMessage } from './message.ts';

const addresses = z.array(z.object({ Address: z.string() })).nullish();
const listing = z.object({
  messages: z.array(
    z.object({ ID: z.string(), Created: z.string(), Size: z.number(), To: addresses, Cc: addresses, Bcc: addresses }),
  ),
});

export function openMailpit(url: string, { user, password }: Account): Mailbox {
  const headers = user
    ? { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` }
    : undefined;
  async function get(path: string): Promise<Response> {
    const address = `${url.replace(/\/$/, '')}/api/v1/${path}`;
    const response = await fetch(address, { headers, signal: AbortSignal.timeout(15_000) });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return response;
  }
  /** Newest first. */
  const list = async (limit: number): Promise<z.infer<typeof listing>['messages']> =>
    listing.parse(await (await get(`messages?limit=${limit}`)).json()).messages;

  return {
    name: `Mailpit at ${url}`,
    close: async () => {},
    async watch() {
      // By its own clock, which need not be ours.
      const since = Date.parse((await list(1))[0]?.Created ?? '') || 0;
      const known = new Map<string, Message>();
      return async (address) => {
        for (const { ID, Created, Size, To, Cc, Bcc } of (await list(500)).reverse()) {
          const to = [To, Cc, Bcc].flatMap((some) => some ?? []).map(({ Address }) => Address.toLowerCase());
          if (known.has(ID) || Date.parse(Created) <= since || Size > maxMessageBytes || !to.includes(address))
            continue;
          const source = await (await get(`message/${encodeURIComponent(ID)}/raw`)).arrayBuffer();
          known.set(ID, await parseMessage(new Uint8Array(source), to));
        }
        return [...known.values()].filter(({ to }) => to.includes(address));
      };
    },
  };
}
