import { type Fault, inField, replacing } from '../fault.ts';

export const createIssue = /^POST \/projects\/website\/issues$/;
export const updateIssue = /^POST \/issues\/\d+$/;
export const issueList = /^GET \/projects\/website\/issues(\?|$)/;

export const faults: Fault[] = [
  {
    name: 'priority-lost',
    description: 'A new issue always gets the priority Normal.',
    on: createIssue,
    request: inField('issue[priority_id]', () => '2'),
    caughtBy: { test: 'report-bug', step: 3 },
  },
  {
    name: 'wrong-assignee',
    description: 'A new issue goes to its author.',
    on: createIssue,
    request: inField('issue[assigned_to_id]', () => '5'),
    caughtBy: { test: 'report-bug', step: 3 },
  },
  {
    name: 'stale-list',
    description: 'The list of issues lacks the newest one.',
    on: issueList,
    response: replacing(/<tr id="issue-8".*?<\/tr>/gs, ''),
    caughtBy: { test: 'report-bug', step: 4 },
  },
  {
    name: 'status-lost',
    description: 'An update keeps the status New.',
    on: updateIssue,
    request: inField('issue[status_id]', () => '1'),
    caughtBy: { test: 'resolve-issue', step: 3 },
  },
  {
    name: 'note-lost',
    description: 'An update drops its note.',
    on: updateIssue,
    request: inField('issue[notes]', () => ''),
    caughtBy: { test: 'resolve-issue', step: 3 },
  },
  {
    name: 'closed-listed',
    description: 'The list shows closed issues by default.',
    on: /^GET \/projects\/website\/issues$/,
    path: (path) => `${path}?set_filter=1&status_id=*`,
    caughtBy: { test: 'filter-issues', step: 1 },
  },
  {
    name: 'filter-inverted',
    description: 'The tracker filter leaves out what it should keep.',
    on: issueList,
    path: replacing('op%5Btracker_id%5D=%3D', 'op%5Btracker_id%5D=%21'),
    caughtBy: { test: 'filter-issues', step: 3 },
  },
  {
    name: 'hours-rounded',
    description: 'Logged time is cut to whole hours.',
    on: /^POST .*\/time_entries$/,
    request: inField('time_entry[hours]', () => '1'),
    caughtBy: { test: 'log-time', step: 3 },
  },
  {
    name: 'time-comment-lost',
    description: 'A time entry loses its comment.',
    on: /^POST .*\/time_entries$/,
    request: inField('time_entry[comments]', () => ''),
    caughtBy: { test: 'log-time', step: 4 },
  },
  {
    name: 'attachment-garbled',
    description: 'An uploaded file is stored with other contents.',
    on: /^POST \/uploads/,
    request: replacing('1024px', '????px'),
    caughtBy: { test: 'attach-file', step: 3 },
  },
  {
    name: 'version-crash',
    description: 'Adding a version ends in a server error.',
    on: /^POST \/projects\/website\/versions/,
    status: 500,
    caughtBy: { test: 'new-version', step: 2 },
  },
  {
    name: 'private-project-listed',
    description: 'Visitors see the name of a private project.',
    on: /^GET \/projects(\?|$)/,
    response: replacing(
      "<ul class='projects root'>",
      `$&<li class="root"><div class="root"><a class="project" href="/projects/mobile">Mobile app</a></div></li>`,
    ),
    caughtBy: { test: 'private-project', step: 2 },
  },
  {
    name: 'search-misses',
    description: 'The search leaves out bugs.',
    on: /^GET .*\/search\?/,
    response: replacing(/<dt class="issue(?:(?!<\/dt>).)*>Bug #.*?<\/dd>/gs, ''),
    caughtBy: { test: 'search', step: 2 },
  },
  {
    name: 'form-emptied',
    description: 'A refused issue comes back without its description.',
    on: createIssue,
    response: replacing(/(<textarea[^>]*id="issue_description"[^>]*>)[^<]*/g, '$1'),
    caughtBy: { test: 'subject-required', step: 3 },
  },
  {
    name: 'watch-dead',
    description: 'The Watch link does nothing.',
    on: /^POST \/watchers\/watch/,
    status: 204,
    caughtBy: { test: 'watch-issue', step: 2 },
  },
  {
    name: 'due-date-lost',
    description: 'An update stores the due date as the start date.',
    on: updateIssue,
    request: (form) => inField('issue[due_date]', () => '')(inField('issue[start_date]', () => '2031-03-15')(form)),
    caughtBy: { test: 'RM-101', step: /2031/ },
  },
  {
    name: 'news-not-on-overview',
    description: "A project's overview has no news.",
    on: /^GET \/projects\/website(\?|$)/,
    response: replacing(/<div class="news box">.*?<\/div>/gs, ''),
    caughtBy: { test: 'RM-102', step: /overview/i },
  },
  {
    name: 'sorted-backwards',
    description: 'One click on Priority puts the least urgent on top.',
    on: issueList,
    path: replacing('sort=priority%3Adesc', 'sort=priority'),
    caughtBy: { test: 'RM-103', step: /first|top|order/i },
  },
];
