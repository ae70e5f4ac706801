// An SMTP server of our own. It keeps what it is sent, and passes nothing on.
import { once } from 'node:events';
import { SMTPServer, type SMTPServerDataStream } from 'smtp-server';
import type { Mailbox } from './mailbox.ts';
import { type Message, maxMessageBytes, parseMessage } from './message.ts';

const messagesKept = 1_000;

interface Listener {
  server: SMTPServer;
  isListening: Promise<unknown>;
  messages: { number: number; message: Message }[];
  users: number;
}

/** The runs of one process share a port, as those of the console do. */
const listeners = new Map<string, Listener>();

export async function openSmtpInbox(host: string, port: number): Promise<Mailbox> {
  const key = `${host}:${port}`;
  const listener = listeners.get(key) ?? listen(host, port);
  listeners.set(key, listener);
  listener.users++;
  const close = async (): Promise<void> => {
    if (--listener.users > 0) return;
    listeners.delete(key);
    await new Promise<void>((resolve) => listener.server.close(resolve));
  };
  await listener.isListening.catch(async (error) => {
    await close();
    throw error;
  });
  const { messages } = listener;
  return {
    name: `the inbox at smtp://${key}`,
    close,
    async watch() {
      const last = messages.at(-1)?.number ?? 0;
      return async (address) =>
        messages.flatMap(({ number, message }) => (number > last && message.to.includes(address) ? message : []));
    },
  };
}

function listen(host: string, port: number): Listener {
  const messages: Listener['messages'] = [];
  async function receive(stream: SMTPServerDataStream, recipients: string[]): Promise<void> {
    const chunks: Buffer[] = [];
    for await (const chunk of stream) if (stream.byteLength <= maxMessageBytes) chunks.push(chunk);
    if (stream.sizeExceeded) throw Object.assign(new Error('The message is too large'), { responseCode: 552 });
    // Only the envelope says who gets it.
    const message = { ...(await parseMessage(Buffer.concat(chunks))), to: recipients };
    messages.push({ number: (messages.at(-1)?.number ?? 0) + 1, message });
    messages.splice(0, messages.length - messagesKept);
  }
  const server = new SMTPServer({
    ...{ authOptional: true, allowInsecureAuth: true, disabledCommands: ['STARTTLS'], disableReverseLookup: true },
    ...{ size: maxMessageBytes, closeTimeout: 200 },
    onAuth: ({ username }, _session, done) => done(null, { user: username ?? 'anyone' }),
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address.toLowerCase());
      receive(stream, recipients).then(() => done(), done);
    },
  });
  // A sender that hangs up is no concern of the run's.
  server.on('error', () => {});
  return { server, messages, users: 0, isListening: once(server.listen(port, host).unref(), 'listening') };
}
