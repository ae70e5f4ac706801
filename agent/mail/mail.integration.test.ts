import { createSend } from 'nodemailer';
import { expect, onTestFinished, test } from 'vitest';
import { serveSite } from '../../testing/site.ts';
import { Secrets } from '../base/secrets.ts';
import { freePort } from '../testing/free-port.ts';
import { Inbox } from './inbox.ts';
import { Mailboxes } from './mailboxes.ts';
import { codesIn, parseMessage } from './message.ts';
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
  const inbox = inboxAt(settings);
  await inbox.watch();
  const next = async (timeoutMs) =>
    (await inbox.open('QA+a@example.com', () => true, { timeoutMs, signal: new AbortController().signal })).message
      ?.subject;
  expect(await next(0)).toBeUndefined();
  await deliver('other.qa+a@example.com', 'For another');
  await deliver('qa+a@example.com', 'First');
  await deliver('qa+a@example.com', 'Second');
  expect([await next(30_000), await next(30_000), await next(0)]).toEqual(['First', 'Second', undefined]);
}

test('our own inbox takes any login, and is shared by the runs of a process', async () => {
  const port = await freePort();
  const transport = createSend({ host: '127.0.0.1', port, auth: { user: 'any', pass: 'thing' } });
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

test('a message is read as a mail program would show it', async () => {
  const html =
    '<style>p{}</style><p style="display:none">Preview</p><p>5 =80 <b>off</b></p><a href=3D"https://a.example/?x=3D1&amp;y">Go</a> or https://b.example/c.';
  const head =
    'Subject: =?utf-8?q?Gr=C3=BC=C3=9Fe?=\r\nContent-Type: text/html; charset=windows-1252\r\nContent-Transfer-Encoding: quoted-printable';
  expect(await parseMessage(Buffer.from(`${head}\r\n\r\n${html}`))).toMatchObject({
    subject: 'Grüße',
    text: '5 € off\nGo or https://b.example/c.',
    links: [
      { text: 'Go', url: 'https://a.example/?x=1&y' },
      { text: '', url: 'https://b.example/c' },
    ],
  });
});

test.each([
  [`Your code is 483920. © ${new Date().getFullYear()}`, ['483920']],
  ['Ihr Code: 483 920, gültig bis 30.06.2031 um 14:30', ['483920']],
  ['Order #10023 costs $1250. Call +1 555 010 1234. Use K7X2PQ at https://a.example/99887766', ['K7X2PQ']],
  ['Enter this:\n0042\n12 Main Street, 94107 Springfield', ['0042']],
  ['PIN 1234 for card 5678', ['1234', '5678']],
  ['WELCOME to the club', []],
])('the codes of %j', (text, codes) => {
  expect(codesIn({ subject: '', text })).toEqual(codes);
});

test('a code can be named by what stands before it', () => {
  expect(codesIn({ subject: '', text: 'Login: ann\nPassword:\nx7-Kq2.' }, 'Password:')).toEqual(['x7-Kq2']);
});
