// Reads a folder of an IMAP account. It is opened read-only, so nothing is marked as seen.
import { ImapFlow } from 'imapflow';
import type { Account, Mailbox } from './mailbox.ts';
import { type Message, maxMessageBytes, parseMessage } from './message.ts';

export function openImap(address: string, { user = '', password }: Account): Mailbox {
  const { protocol, hostname, host, port, pathname } = new URL(address);
  const secure = protocol === 'imaps:';
  const folder = decodeURIComponent(pathname.slice(1)) || 'INBOX';
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  let connection: Promise<ImapFlow> | undefined;

  async function connect(): Promise<ImapFlow> {
    const client = new ImapFlow({
      ...{ host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) || (secure ? 993 : 143), secure },
      // A password leaves this machine only encrypted.
      doSTARTTLS: secure ? undefined : !isLocal,
      ...{ auth: { user, pass: password }, logger: false, connectionTimeout: 15_000, socketTimeout: 60_000 },
      disableAutoIdle: true,
    });
    // The command that is under way fails too, and the next connects again.
    client.on('error', () => {});
    await client.connect().catch((error) => {
      client.close();
      throw error.authenticationFailed ? new Error('it refused the user or the password') : error;
    });
    return client;
  }

  /** One at a time. Opening the folder again is what makes every server tell of new mail. */
  function inFolder<Result>(work: (client: ImapFlow, nextUid: number) => Promise<Result>): Promise<Result> {
    const ready = Promise.resolve(connection).then((client) => (client?.usable ? client : connect()), connect);
    const result = ready.then(async (client) =>
      work(client, (await client.mailboxOpen(folder, { readOnly: true })).uidNext),
    );
    connection = result.then(
      () => ready,
      () => ready,
    );
    connection.catch(() => {});
    return result;
  }

  return {
    name: `the mailbox at ${protocol}//${host}`,
    close: async () => (await connection?.catch(() => undefined))?.close(),
    async watch() {
      const first = await inFolder(async (_client, nextUid) => nextUid);
      const known = new Map<number, Message>();
      return (to) =>
        inFolder(async (client, nextUid) => {
          const query = { uid: `${first}:*`, or: [{ to }, { cc: to }, { header: { 'delivered-to': to } }] };
          const uids = (nextUid > first && (await client.search(query, { uid: true }))) || [];
          for (const uid of uids.filter((one) => one >= first && !known.has(one))) {
            const wanted = { source: { maxLength: maxMessageBytes }, headers: ['delivered-to'] };
            const { source, headers } = (await client.fetchOne(String(uid), wanted, { uid: true })) || {};
            if (source) known.set(uid, await parseMessage(source, String(headers).match(/[^\s<>]+@[^\s<>]+/g) ?? []));
          }
          return uids.flatMap((uid) => known.get(uid) ?? []).filter((message) => message.to.includes(to));
        });
    },
  };
}
