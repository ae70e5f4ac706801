import { randomBytes } from 'node:crypto';
import { appendFile, copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { replacing } from '../fault.ts';
import { banner, type HarmlessChange, inHead, slowReplies } from '../harmless.ts';
import type { Wiki } from './index.ts';

/** The shared pattern for pages leaves out doku.php. */
const anyPage = /^(GET|POST) \/(doku\.php|\?|$)/;
const build = randomBytes(16).toString('hex');
const shortBuild = build.slice(0, 6);

/** A rule is told only the address of its wiki. */
const wikis = new Map<string, Wiki>();

function article(title: string, text: string): string {
  return `====== ${title} ======\n\n${text}\n`;
}

const theme = `<style>
  html, body { background: #eef3f0; }
  body { font-family: Georgia, 'DejaVu Serif', serif; }
  .dokuwiki div.page { border-radius: 10px; border-color: #b9cfc2; box-shadow: none; }
  .dokuwiki h1, .dokuwiki h2 { color: #1d4d3a; }
  #dokuwiki__header a, .dokuwiki a.idx_dir { color: #17607d; }
  .dokuwiki button { border-radius: 6px; }
</style>`;

export const harmless: HarmlessChange<Wiki>[] = [
  {
    name: 'more-pages',
    description: 'There are more pages, in the handbook and in a new section, and one of them mentions a laptop.',
    async prepare(wiki) {
      const pages: [page: string, title: string, text: string][] = [
        ['handbook:benefits', 'Benefits', 'We pay for a travel pass and a gym membership.'],
        ['handbook:remote_work', 'Remote work', 'Lock your laptop when you work in a public place.'],
        ['facilities:parking', 'Parking', 'Bicycles go in the yard, cars in the basement.'],
      ];
      for (const [page, title, text] of pages) await wiki.commit('admin', page, 'created', article(title, text));
      await wiki.reindex();
    },
  },
  {
    name: 'more-users',
    description: 'Four more people have accounts.',
    async prepare(wiki) {
      const people = { beatriz: 'Beatriz Lima', farid: 'Farid Haddad', greta: 'Greta Olsen', tomas: 'Tomas Novak' };
      const accounts = Object.entries(people).map(
        ([login, name]) => `${login}:${randomBytes(20).toString('hex')}:${name}:${login}@example.com:user\n`,
      );
      await appendFile(join(wiki.state, 'conf/users.auth.php'), accounts.join(''));
    },
  },
  {
    name: 'more-media',
    description: 'There are more pictures, which sort before and after those of the tests.',
    async prepare(wiki) {
      const media = join(wiki.state, 'data/media');
      for (const name of ['badge.png', 'newsletter-header.png', 'sticker.png'])
        await copyFile(join(media, 'logo.png'), join(media, name));
    },
  },
  {
    name: 'earlier-edits',
    description: 'Before the test, colleagues have added a sentence to the Equipment page and used the playground.',
    async prepare(wiki) {
      const equipment = 'Everyone gets a laptop, a monitor and a headset.\n\nSpare cables are in the hall cupboard.';
      const playground = 'Try things out here.\n\n  * one\n  * two';
      await wiki.commit('greta', 'handbook:equipment', 'spare cables', article('Equipment', equipment));
      await wiki.commit('farid', 'playground:playground', 'trying lists', article('Playground', playground));
      await wiki.reindex();
    },
  },
  {
    name: 'colleague-at-work',
    description: 'A colleague keeps saving a page of their own during the test.',
    async prepare(wiki) {
      wikis.set(wiki.url, wiki);
      await wiki.commit('tomas', 'team:standup', 'created', article('Standup', 'No notes yet.'));
    },
    rules: [
      {
        on: /^GET \/doku\.php\?.*do=(edit|index|recent|revisions|search)/,
        async before(appUrl, earlier) {
          const notes = article('Standup', `We have covered topic ${earlier + 1}.`);
          // A save that fails is the colleague's problem, and must not fail the request.
          await wikis
            .get(appUrl)
            ?.commit('tomas', 'team:standup', `notes, part ${earlier + 1}`, notes)
            .catch(() => {});
        },
      },
    ],
  },
  {
    name: 'banner',
    description: 'Every page has an announcement at the top.',
    rules: [{ ...banner('The all-hands meeting is on Friday in the canteen.'), on: anyPage }],
  },
  {
    name: 'new-build',
    description: 'The bundles have new hashes, some fields have new ids, and controls have a new attribute.',
    rules: [
      { on: anyPage, response: replacing(/tseed=\w+/g, `tseed=${build}`) },
      { on: anyPage, response: replacing(/ (id|for)="(add_user\w+|remember__me)"/g, ` $1="$2-${shortBuild}"`) },
      { on: anyPage, response: replacing(/<(button|input|textarea) /g, `<$1 data-v-${shortBuild} `) },
    ],
  },
  {
    name: 'theme',
    description: 'The wiki has other colours, a serif font and rounder corners.',
    rules: [{ ...inHead(theme), on: anyPage }],
  },
  slowReplies(/^(GET|POST) \/(doku\.php|lib\/exe\/ajax\.php)/),
  {
    name: 'another-day',
    description: 'The server is in a time zone where it is another day, so all dates and times differ.',
    async prepare(wiki) {
      const zone = new Date().getUTCHours() < 11 ? 'Etc/GMT+12' : 'Pacific/Kiritimati';
      await writeFile(join(wiki.state, 'conf/local.protected.php'), `<?php date_default_timezone_set('${zone}');\n`);
    },
  },
];
