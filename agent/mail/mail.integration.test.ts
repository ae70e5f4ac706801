import { createTransport } from 'nodemailer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveSite } from '../../testing/site.ts';
import { Secrets } from '../base/secrets.ts';
import { freePort } from '../testing/free-port.ts';
import { Inbox } from './inbox.ts';
import { Mailboxes } from './mailboxes.ts';
import { hasDovecot, startDovecot } from './testing/dovecot.ts';

const sourceOf = (to, subject) => `From: app@example.com\r\nTo: ${to}\r\nSubject: ${subject}\r\n\r\nHello\r\n`;

function inboxAt(settings) {
  const mailboxes = new Mailboxes(new Secrets({ PASSWORD: 'sesame-77' }));
  onTestFinished(() => mailboxes.close());
  return new Inbox(mailboxes, settings);
}

/** Only what comes after the start, for this address, and each message once. */
async function expectNewMailOnly(settings, deliver) {
  await inboxAt(settings).watch();
  await deliver('qa+a@example.com', 'Stale');
  const inbox = inboxAt({ ...settings, timeout: 0 });
  await inbox.watch();
  const next = async () => (await inbox.waitFor({ to: 'QA+a@example.com' })).message?.subject;
  const soon = () => vi.waitUntil(next, { timeout: 30_000 });
  expect(await next()).toBeUndefined();
  await deliver('other.qa+a@example.com', 'For another');
  await deliver('qa+a@example.com', 'First');
  await deliver('qa+a@example.com', 'Second');
  expect([await soon(), await soon(), await next()]).toEqual(['First', 'Second', undefined]);
}

test('our own inbox takes any login, and is shared by the runs of a process', async () => {
  const port = await freePort();
  const transport = createTransport({ host: '127.0.0.1', port, auth: { user: 'any', pass: 'thing' } });
  await expectNewMailOnly({ port }, (bcc, subject) => transport.sendMail({ from: 'app@example.com', bcc, subject }));
});

test('a port that is taken is named', async () => {
  await using site = await serveSite({});
  await expect(inboxAt({ port: Number(new URL(site.url).port) }).watch()).rejects.toMatchObject({
    code: 'MAILBOX_UNAVAILABLE',
    message: expect.stringContaining('EADDRINUSE'),
  });
});

test.skipIf(!hasDovecot && !process.env.CI)('an IMAP mailbox', async () => {
  await using dovecot = await startDovecot('sesame-77');
  const settings = { imap: dovecot.url, user: 'qa', password: '{{secret:PASSWORD}}' };
  await expectNewMailOnly(settings, (to, subject) => dovecot.deliver('qa', sourceOf(to, subject)));
  await expect(inboxAt({ ...settings, password: 'wrong' }).watch()).rejects.toThrow('refused the user or the password');
});

test("Mailpit's API", async () => {
  const messages = [];
  const pages = {
    '/api/v1/messages': (_request, response) => response.end(JSON.stringify({ total: messages.length, messages })),
  };
  await using site = await serveSite(pages);
  await expectNewMailOnly({ mailpit: site.url }, (Address, Subject) => {
    const [Id, Created] = [`id${messages.length}`, new Date(1e12 + messages.length).toISOString()];
    messages.unshift({ ID: Id, Created, Subject, Size: 80, To: [{ Name: '', Address }], Cc: null, Bcc: [] });
    pages[`/api/v1/message/${Id}/raw`] = (_request, response) => response.end(sourceOf(Address, Subject));
  });
});
