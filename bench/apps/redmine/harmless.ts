import { replacing } from '../fault.ts';
import { analytics, banner, type HarmlessChange, page, slowReplies } from '../harmless.ts';
import { type Redmine, restApi } from './install.ts';
import { tracker } from './seed.ts';

/** Never a bug, since a test counts those. */
function fileIssue(url: string, subject: string, tracker_id: number): Promise<void> {
  return restApi(url, 'developer')('POST', '/projects/website/issues', { issue: { subject, tracker_id } });
}

const wishes = ['Add a sitemap', 'Offer a dark mode', 'Show opening hours', 'Compress the photos', 'Add a jobs page'];
const requests = ['Reset my password', 'Order a test phone', 'Move the domain', 'Export the logs', 'Renew the fonts'];
const earlier = (column: string): string => `${column} = datetime(${column}, '-45 days')`;

export const harmless: HarmlessChange<Redmine>[] = [
  {
    name: 'more-issues',
    description: 'The project has five more features, so a new issue gets another number.',
    async prepare({ url }) {
      for (const subject of wishes) await fileIssue(url, subject, tracker.feature);
    },
  },
  {
    name: 'more-projects-and-versions',
    description: 'There are two more public projects, and another version.',
    async prepare({ url }) {
      for (const name of ['Intranet', 'Brand book'])
        await restApi(url)('POST', '/projects', {
          project: { name, identifier: name.toLowerCase().replace(' ', '-') },
        });
      await restApi(url)('POST', '/projects/website/versions', { version: { name: 'Backlog' } });
    },
  },
  {
    name: 'earlier-comments',
    description: 'A colleague has commented on the issues.',
    async prepare({ url }) {
      for (const id of [1, 3, 4, 5])
        await restApi(url, 'developer')('PUT', `/issues/${id}`, { issue: { notes: 'I will look at it this week.' } });
    },
  },
  {
    name: 'colleague-at-work',
    description: 'During the test, a colleague files a support request whenever issues are listed or saved.',
    rules: [
      {
        on: /^(GET \/projects\/website\/issues(\?|$)|POST .*\/issues(\/\d+)?$)/,
        before: async (url, count) => requests[count] && fileIssue(url, requests[count], tracker.support),
      },
    ],
  },
  {
    name: 'weeks-later',
    description: 'All that was seeded is 45 days old.',
    prepare: ({ sql }) =>
      sql(`
        UPDATE issues SET ${earlier('created_on')}, ${earlier('updated_on')}, start_date = date(start_date, '-45 days');
        UPDATE journals SET ${earlier('created_on')};
        UPDATE time_entries SET ${earlier('created_on')}, spent_on = date(spent_on, '-45 days');`),
  },
  {
    name: 'maintenance-banner',
    description: 'A notice sits above every page.',
    rules: [banner('Planned maintenance on Saturday, 22:00 to 23:00 UTC.')],
  },
  {
    name: 'alternate-theme',
    description: "Redmine's own other theme is on.",
    rules: [
      { on: page, response: replacing('"/stylesheets/application', '"/themes/alternate/stylesheets/application') },
    ],
  },
  {
    name: 'new-asset-hashes',
    description: 'Every script and style sheet has a hash in its name.',
    rules: [
      // Redmine's address for uploads also ends in ".js".
      { on: page, response: replacing(/(<(?:link|script) [^>]*)\.(css|js)(\?\d+)?"/g, '$1-7c41e9b2.$2"') },
      { on: /^GET .*-7c41e9b2\./, path: replacing('-7c41e9b2', '') },
    ],
  },
  slowReplies(page),
  analytics,
];
