// Mail as apps send it.
import MailComposer from 'nodemailer/lib/mail-composer/index.js';
import { describe, expect, test } from 'vitest';
import { mismatchOf } from './checks.ts';
import { codeIn } from './codes.ts';
import { linkIn } from './links.ts';
import { parseMessage } from './message.ts';

const app = 'https://app.example';
const confirm = `${app}/confirm?user=7&token=Zm9vYmFyMTIzNDU2Nzg5MA_-`;

async function sent(parts) {
  return parseMessage(await new MailComposer({ from: 'Shop <no-shop@example.com>', ...parts }).compile().build());
}

test('a message is read as a mail program would show it', async () => {
  const html =
    '<style>p{}</style><p style="display:none">Preview</p><p style="max-height:0">More</p><p>5 =80 <b>o&shy;ff</b>&zwnj;</p><a href=3D"https://a.example/?x=3D1&amp;y">Go</a> or https://b.example/c.';
  const head =
    'Subject: =?utf-8?q?Gr=C3=BC=C3=9Fe?=\r\nContent-Type: text/html; charset=windows-1252\r\nContent-Transfer-Encoding: quoted-printable';
  expect(await parseMessage(Buffer.from(`${head}\r\n\r\n${html}`))).toMatchObject({
    subject: 'Grüße',
    text: '5 € off\nGo or https://b.example/c.',
    links: [{ text: 'Go', url: 'https://a.example/?x=1&y' }, { url: 'https://b.example/c' }],
  });
});

test('a sender is its whole address, its domain or its name', async () => {
  const message = await sent({ text: 'Hello' });
  const isFrom = (text) => !mismatchOf(message, { part: 'sender', text });
  expect(['No-Shop@example.com', 'example.com', 'Shop', 'shop@example.com'].map(isFrom)).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

describe('links', () => {
  const wrapped = encodeURIComponent(confirm);
  const button = (url) => ({ html: `<a href="${app}/"><img alt="Shop"></a><a href="${url}"><b>Confirm</b> it</a>` });
  const leave = `${app}/leave/0123456789abcdef0123`;

  test.each([
    [{ text: `Confirm your address:\n\n  ${confirm}\n\nHelp: ${app}/help` }],
    [{ text: `Confirm ( ${confirm} ) or see our help (${app}/help).` }],
    [{ text: `Confirm <${confirm.slice(0, 50)}\n${confirm.slice(50)}>` }],
    [{ text: 'Other words', ...button(confirm) }],
    [button(`https://eu.safelinks.example/?url=${wrapped}&data=05`)],
    [button(`https://r.awstrack.example/L0/${wrapped}/1/0100018abcdef0123456`)],
    [button(`https://a.example/?url=${encodeURIComponent(`https://b.example/?q=${wrapped}`)}`)],
    [{ html: `<a href="https://click.example/?upn=u001.AbCdEf0123456789">${confirm}</a>` }],
    [{ text: `Confirm: ${confirm}\nLeave: ${leave}`, headers: { 'list-unsubscribe': `<${leave}>` } }],
  ])('the link is found with its name and without (%#)', async (parts) => {
    const message = await sent(parts);
    expect([linkIn(message, [app]), linkIn(message, [app], 'Confirm')]).toEqual([confirm, confirm]);
  });

  test('a link is followed to where it leads, and not to what it shows', async () => {
    const message = await sent({ html: `<a href="${app}/confirm?token=undefined">${confirm}</a>` });
    expect(linkIn(message, [app])).toBe(`${app}/confirm?token=undefined`);
  });

  test('a link that hides where it leads is followed only through an origin of the target', async () => {
    const tracked = 'https://click.example/ls/click?upn=u001.AbCdEf0123456789';
    const message = await sent(button(tracked));
    expect(() => linkIn(message, [app], 'Confirm')).toThrow('leads to https://click.example');
    expect(linkIn(message, [app, 'https://click.example'], 'Confirm')).toBe(tracked);
  });
});

describe('codes', () => {
  test.each([
    [{ text: `Use 483920. © ${new Date().getFullYear()}` }, '483920'],
    [{ text: 'Ihr Code: 483 920, gültig bis 30.06.2031 um 14:30' }, '483920'],
    [{ text: 'Order #10023 costs $1250. Call +1 555 010 1234. Use K7X2PQ at https://a.example/99887766' }, 'K7X2PQ'],
    [{ text: 'Enter this:\n0042\n12 Main Street, 94107 Springfield' }, '0042'],
    [{ subject: 'Order 10023', text: 'Your code is 483920. It is for order 10023.\nSpringfield, CA 94107' }, '483920'],
    [{ subject: '483920 is your code', text: '© 2019, Springfield, CA 94107' }, '483920'],
    [{ html: '<table><tr><td>Order</td><td>10023</td></table><p>Your code is <b>483920</b></p>' }, '483920'],
    [
      { html: `<p>Enter</p><table><tr>${[...'483920'].map((digit) => `<td>${digit}</td>`).join('')}</table>` },
      '483920',
    ],
    [{ text: 'Your code:\nK7X-2PQ\nCall 555-0100' }, 'K7X-2PQ'],
    [{ text: 'Hello ann123,\nyour code:\na8f3k2' }, 'a8f3k2'],
    [{ text: '您的验证码是483920。' }, '483920'],
  ])('the code of %j', async (parts, code) => {
    expect(codeIn(await sent(parts))).toBe(code);
  });

  test.each([
    ['PIN 1234 for card 5678', 'could be 1234 or 5678'],
    ['Order\n10023\nYour code is 483920', 'could be 10023 or 483920'],
    ['WELCOME to the club', 'Nothing in the email looks like a code'],
  ])('%j is not guessed at', (text, message) => {
    expect(() => codeIn({ subject: '', text })).toThrow(message);
  });

  test.each([
    ['Login: ann\nPassword:\nx7-Kq2.', 'Password:', 'x7-Kq2'],
    ['Your PIN is below.\nYour PIN is 12 for card 5678', 'your PIN is', '12'],
  ])('in %j, what follows %j', (text, after, code) => {
    expect(codeIn({ subject: '', text }, after)).toBe(code);
  });
});
