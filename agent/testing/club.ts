// A small app with several users, mail, an API and a menu that a phone hides.
import { text as readText } from 'node:stream/consumers';
import { createTransport } from 'nodemailer';
import { totp } from '../../server/commands/totp.ts';
import { serveSite } from '../../testing/site.ts';

export const authenticatorKey = 'JBSWY3DPEHPK3PXPJBSWY3DP';

export async function startClub(smtpPort?: number) {
  const on = new Set<string>();
  const posts: string[] = [];
  const invitations = new Map<string, string>();
  const transport = createTransport({ host: '127.0.0.1', port: smtpPort });

  const frame = (title, body) => `<!doctype html><html lang="en"><title>${title}</title>
    <meta name="viewport" content="width=device-width">
    <style>body { font: 16px sans-serif; line-height: 2 } #menu { display: none }
      @media (max-width: 600px) { #menu { display: inline } #menu:not([aria-expanded=true], .open) + nav { display: none } }</style>
    <header>${
      on.has('bare-menu')
        ? `<button id="menu" onclick="this.classList.toggle('open')">More</button>`
        : `<button id="menu" aria-expanded="false" onclick="this.ariaExpanded = this.ariaExpanded === 'false'">Menu</button>`
    }<nav><a href="/board">Board</a> <a href="/invite">Invite</a></nav></header>
    <main><h1>${title}</h1>${body}</main>`;
  const form = (label, button) =>
    `<form method="post"><label>${label} <input name="value"></label> <button>${button}</button></form>`;

  const page = (render) => async (request, response) => {
    const given = new URLSearchParams(await readText(request)).get('value');
    const user = request.headers.cookie?.replace('user=', '');
    const signIn = (name) => response.setHeader('set-cookie', `user=${name}`);
    const token = new URL(request.url, site.url).searchParams.get('token');
    const [title, body] = await render({ given, user, signIn, token });
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(frame(title, body));
  };

  async function invite(to) {
    const token = crypto.randomUUID();
    invitations.set(token, String(100_000 + Math.floor(Math.random() * 900_000)));
    if (on.has('no-mail')) return;
    await transport.sendMail({
      ...{
        to,
        from: 'Club <club@example.com>',
        subject: 'You’re invited',
        attachments: [{ filename: 'rules.txt', content: 'None' }],
      },
      html: `<p>Call 555 0100 1234, or <a href="${site.url}/join?a=1&amp;token=${token}">join us</a>.</p>
        <p>Your code is <b>${invitations.get(token)}</b>.</p><a href="${site.url}/">Club</a> © ${new Date().getFullYear()}`,
    });
  }

  const site = await serveSite({
    '/': page(({ user }) => [
      'Club',
      `<p>Hello, ${user ?? 'visitor'}</p><p id="touch"></p><script>touch.textContent = navigator.maxTouchPoints ? 'Touch at ' + innerWidth : 'Mouse'</script>`,
    ]),
    '/login': page(({ given, signIn }) => {
      const codes = [0, 30_000].map((ago) => totp(authenticatorKey, Date.now() - ago));
      if (!codes.includes(given)) return ['Sign in', `${given ? '<p>Wrong code</p>' : ''}${form('Code', 'Sign in')}`];
      signIn('admin');
      return ['Signed in', ''];
    }),
    '/invite': page(async ({ given }) => {
      if (given) await invite(given);
      return ['Invite', given ? 'Invitation sent' : form('Address', 'Send')];
    }),
    '/join': page(({ given, token, signIn }) => {
      if (given !== invitations.get(token)) return ['Join', form('Code', 'Join')];
      signIn('member');
      return ['Welcome', ''];
    }),
    '/board': page(({ given, user }) => {
      if (given && !on.has('loses-post')) posts.push(`${user ?? 'visitor'} says ${given}`);
      return ['The board', `${form('Message', 'Post')}<ul>${posts.map((post) => `<li>${post}</li>`).join('')}</ul>`];
    }),
    '/api/posts': async (request, response) => {
      if (request.method === 'POST') posts.push(JSON.parse(await readText(request)).text);
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(posts));
    },
    '/card': page(({ given }) => [
      'Your card',
      `${form('Name', 'Print')}<aside id="ad">${'Buy! '.repeat(1 + Math.random() * 200)}</aside>
      <section aria-label="Card" style="border: 2px solid ${on.has('red-card') ? 'red' : 'navy'}">For ${given ?? 'you'}, at ${new Date(Math.random() * 2e12).toLocaleString('en-US', { dateStyle: 'long' })}</section>
      <p>Fee: ${on.has('dearer') ? 13 : 12}</p>${on.has('bare-picture') ? '<img src="data:," width="9" height="9">' : ''}`,
    ]),
  });
  return { ...site, on, posts };
}
