import { type Fault, inField, type Rewrite, replacing } from '../fault.ts';
import { createIssue, issueList, updateIssue } from './faults.ts';

const atTop = (html: string): Rewrite => replacing('<div id="content">', `$&${html}`);

export const regressions: Fault[] = [
  {
    name: 'issue-created-twice',
    description: 'A new issue is stored twice, as the list shows.',
    on: createIssue,
    twice: true,
    caughtBy: { test: 'report-bug', step: 4 },
  },
  {
    name: 'mail-error',
    description: 'A new issue comes with a red error about its notification.',
    on: /^GET \/issues\/8$/,
    response: atTop('<div class="flash error">An error occurred while sending mail (Connection refused)</div>'),
    caughtBy: { test: 'report-bug', step: 2 },
  },
  {
    name: 'description-wiped',
    description: "An update empties the issue's description.",
    on: updateIssue,
    request: inField('issue[description]', () => ''),
    caughtBy: { test: 'resolve-issue', step: 2 },
  },
  {
    name: 'priority-reset',
    description: 'Saving an attachment puts the priority back to Normal.',
    on: updateIssue,
    request: inField('issue[priority_id]', () => '2'),
    caughtBy: { test: 'attach-file', step: 2 },
  },
  {
    name: 'results-unstyled',
    description: 'The results of a search ask for a style sheet that is gone.',
    on: /^GET .*\/search\?.*q=pricing/,
    response: replacing('/stylesheets/application.css', '/stylesheets/main.css'),
    caughtBy: { test: 'search', step: 1 },
  },
  {
    name: 'markup-shown',
    description: "An issue's description shows its HTML tags.",
    on: /^GET \/issues\/5(\?|$)/,
    response: replacing(/<p>(The agency has the texts\.)<\/p>/g, '&lt;p&gt;$1&lt;/p&gt;'),
    caughtBy: { test: 'search', step: 3 },
  },
  {
    name: 'status-column-empty',
    description: 'The list of issues has nothing in the column Status.',
    on: issueList,
    response: replacing(/(<td class="status">)[^<]+/g, '$1'),
    caughtBy: { test: 'filter-issues', step: 1 },
  },
  {
    name: 'clear-lists-closed',
    description: 'Clearing the filter also brings in the closed issues.',
    on: /^GET \/projects\/website\/issues\?set_filter=1&sort=$/,
    path: (path) => `${path}&status_id=*`,
    caughtBy: { test: 'filter-issues', step: 4 },
  },
  {
    name: 'time-logged-in-1970',
    description: 'Time is logged on the first of January 1970.',
    on: /^POST .*\/time_entries$/,
    request: inField('time_entry[spent_on]', () => '1970-01-01'),
    caughtBy: { test: 'log-time', step: 4 },
  },
  {
    name: 'translation-missing',
    description: 'The heading of the spent time is a missing translation.',
    on: /^GET \/projects\/website\/time_entries(\?|$)/,
    response: replacing('<h2>Spent time</h2>', '<h2>translation missing: en.label_spent_time</h2>'),
    caughtBy: { test: 'log-time', step: 4 },
  },
  {
    name: 'roadmap-loses-version',
    description: 'The roadmap leaves out the version that was there before.',
    on: /^GET \/projects\/website\/roadmap/,
    response: replacing(/<article(?:(?!<\/article>).)*>Launch<.*?<\/article>/gs, ''),
    caughtBy: { test: 'new-version', step: 3 },
  },
  {
    name: 'debug-output',
    description: 'A refused sign-in prints a stack trace.',
    on: /^POST \/login/,
    response: atTop(
      "<pre>app/models/user.rb:224:in `try_to_login'\napp/controllers/account_controller.rb:219:in `authenticate'</pre>",
    ),
    caughtBy: { test: 'private-project', step: 4 },
  },
  {
    name: 'start-date-refused',
    description: 'The form also complains of the start date that it filled in itself.',
    on: createIssue,
    request: inField('issue[start_date]', (date) => date.split('-').reverse().join('/')),
    caughtBy: { test: 'subject-required', step: 2 },
  },
  {
    name: 'toolbar-script-missing',
    description: "The editor's script is gone, and with it the toolbar above the description.",
    on: /^GET \/javascripts\/jstoolbar\/jstoolbar\.js/,
    status: 404,
    caughtBy: { test: 'subject-required', step: 1 },
  },
  {
    name: 'watchers-stale',
    description: 'The script that updates the list of watchers throws, so it takes a reload.',
    on: /^POST \/watchers\/watch/,
    response: replacing("$('#watchers').html(", "$$('#watchers').update("),
    caughtBy: { test: 'watch-issue', step: 2 },
  },
];
