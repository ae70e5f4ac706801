import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { replacing } from '../fault.ts';
import { type HarmlessChange, page } from '../harmless.ts';
import { type Redmine, restApi } from './install.ts';
import { development, priority, role, tracker } from './seed.ts';

const user = { manager: 5, developer: 6 };

/** No bugs, and nothing about pricing or the newsletter, since tests count and search for those. */
const backlog: [subject: string, tracker: number, priority: number][] = [
  ['Offer a dark mode', tracker.feature, priority.normal],
  ['Move the DNS to the new provider', tracker.support, priority.high],
  ['Show opening hours on the map', tracker.feature, priority.normal],
  ['Give the agency access to staging', tracker.support, priority.normal],
  ['Let customers download their invoices', tracker.feature, priority.high],
  ['Archive the old press releases', tracker.support, priority.normal],
  ['Add breadcrumbs to the help centre', tracker.feature, priority.normal],
];

const notes: [issue: number, text: string][] = [
  [1, 'I can reproduce this on a 13 inch screen.'],
  [2, 'Legal would like a double opt-in.'],
  [3, 'The terms were moved to /legal last month.'],
  [4, 'Operations has been told.'],
  [5, 'The agency expects to deliver next week.'],
];

const notice = `<div style="margin:8px 0;padding:8px 12px;border-left:4px solid #2a7f62;background:#eef8f3">
  Our office is closed on Friday for the team day. Redmine will be available as usual.
</div>`;

const theme = `<style>
  body { font-family: Georgia, serif; font-size: 13px; }
  #top-menu { background: #2f1b35; }
  #header { background: #63396f; }
  #sidebar { background: #f5eff7; }
  #content a, #sidebar a { color: #6a2c7c; }
  table.list td { padding-top: 6px; padding-bottom: 6px; }
  .box, input[type=submit] { border-radius: 8px; }
</style>`;

const build = randomBytes(8).toString('hex');

export const moreHarmless: HarmlessChange<Redmine>[] = [
  {
    name: 'also-longer-backlog',
    description: 'Website relaunch has seven more features and support requests, listed above the seeded issues.',
    async prepare({ url }) {
      for (const [subject, trackerId, priorityId] of backlog) {
        const issue = { subject, tracker_id: trackerId, priority_id: priorityId };
        await restApi(url, 'developer')('POST', '/projects/website/issues', { issue });
      }
    },
  },
  {
    name: 'also-more-projects-and-versions',
    description: 'There are two more public projects, and Website relaunch has two more versions.',
    async prepare({ url }) {
      const send = restApi(url);
      for (const [identifier, name] of [
        ['brand', 'Brand guidelines'],
        ['warehouse', 'Warehouse scanners'],
      ]) {
        await send('POST', '/projects', { project: { identifier, name, is_public: true } });
        const membership = { user_id: user.manager, role_ids: [role.manager] };
        await send('POST', `/projects/${identifier}/memberships`, { membership });
      }
      for (const name of ['Accessibility pass', 'Winter campaign'])
        await send('POST', '/projects/website/versions', { version: { name } });
    },
  },
  {
    name: 'also-colleague-took-part',
    description: 'The developer has commented on the open issues, watches #4 and has logged time on #1.',
    async prepare({ url }) {
      const send = restApi(url, 'developer');
      for (const [id, text] of notes) await send('PUT', `/issues/${id}`, { issue: { notes: text } });
      await restApi(url)('POST', '/issues/4/watchers', { user_id: user.developer });
      await send('POST', '/time_entries', {
        time_entry: { issue_id: 1, hours: 0.75, activity_id: development, comments: 'Looked into the layout' },
      });
    },
  },
  {
    name: 'also-colleague-works-meanwhile',
    description: 'While the test runs, the developer files up to three new support requests in Website relaunch.',
    rules: [
      {
        on: /^GET \/(projects\/website\/issues|issues\/\d+)(\?|$)/,
        async before(appUrl, earlier) {
          const subject = ['Order a test phone', 'Tidy the image library', 'Book the usability lab'][earlier];
          if (!subject) return;
          const issue = { subject, tracker_id: tracker.support };
          await restApi(appUrl, 'developer')('POST', '/projects/website/issues', { issue });
        },
      },
    ],
  },
  {
    name: 'also-higher-ids',
    description: 'After much work in Mobile app, new issues, versions and time entries get ids in the thousands.',
    async prepare({ url, sql }) {
      const send = restApi(url);
      const issue = { subject: 'Offline mode', tracker_id: tracker.feature };
      await send('POST', '/projects/mobile/issues', { issue });
      await send('POST', '/projects/mobile/versions', { version: { name: 'Beta' } });
      await send('POST', '/time_entries', {
        time_entry: { issue_id: 7, hours: 4, activity_id: development, user_id: user.developer },
      });
      // These tables have no sequences: a new row's id follows the highest one.
      await sql(`
        UPDATE issues SET id = 4816, root_id = 4816 WHERE subject = 'Offline mode';
        UPDATE versions SET id = 1140 WHERE name = 'Beta';
        UPDATE time_entries SET id = 7305 WHERE issue_id = 7;`);
    },
  },
  {
    name: 'also-weeks-later',
    description: 'The seeded issues were written, and their time was logged, 45 days ago.',
    prepare: ({ sql }) =>
      sql(`
        UPDATE projects SET created_on = datetime(created_on, '-45 days');
        UPDATE issues SET created_on = datetime(created_on, '-45 days'), start_date = date(start_date, '-45 days')
          WHERE id <= 7;
        UPDATE issues SET updated_on = created_on
          WHERE id <= 7 AND id NOT IN (SELECT journalized_id FROM journals);
        UPDATE time_entries SET spent_on = date(spent_on, '-45 days') WHERE id = 1;
        UPDATE time_entries SET tyear = strftime('%Y', spent_on), tmonth = strftime('%m', spent_on),
          tweek = (strftime('%j', spent_on, '-3 days', 'weekday 4') + 6) / 7 WHERE id = 1;`),
  },
  {
    name: 'also-fingerprinted-assets',
    description: 'Scripts and style sheets are served from a folder that is named after the build.',
    rules: [
      { on: page, response: replacing(/(?<=(?:href|src)=")\/(?:stylesheets|javascripts)\//g, `/build-${build}$&`) },
      { on: /^GET \/build-\w+\//, path: replacing(/^\/build-\w+/g, '') },
    ],
  },
  {
    name: 'also-plum-theme',
    description: 'A theme brings plum colours, a serif font, rounder boxes and taller rows.',
    rules: [{ on: page, response: replacing('</head>', `${theme}$&`) }],
  },
  {
    name: 'also-office-notice',
    description: "A notice about the office's team day stands above the content of every page.",
    rules: [{ on: page, response: replacing('<div id="content">', `$&${notice}`) }],
  },
  {
    name: 'also-slow-writes',
    description: 'Saving, uploading and refreshing a form take 0.8 to 1.8 seconds longer.',
    rules: [{ on: /^(POST|PUT|PATCH) /, before: (_appUrl, earlier) => sleep(800 + 500 * (earlier % 3)) }],
  },
];
