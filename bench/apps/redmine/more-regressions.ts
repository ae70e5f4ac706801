import { type Fault, inField, replacing } from '../fault.ts';

const issuePage = /^GET \/issues\/\d+(\?|$)/;
const issueList = /^GET (\/projects\/website)?\/issues(\?|$)/;
const createIssue = /^POST (\/projects\/website)?\/issues(\?|$)/;

/** Each leaves the test's words true and its controls working, but an attentive person would notice it. */
export const moreRegressions: Fault[] = [
  {
    name: 'attachment-size-zero',
    description: 'The issue lists the uploaded file as having 0 bytes, though its content is intact.',
    caughtBy: { test: 'attach-file', step: 2 },
    on: issuePage,
    response: replacing(/(<span class="size">)\([^)]*\)/g, '$1(0 Bytes)'),
  },
  {
    name: 'column-headings-swapped',
    description: 'In the issue list, the heading Priority stands over the statuses, and Status over the priorities.',
    caughtBy: { test: 'filter-issues', step: 1 },
    on: issueList,
    response: replacing(/(<th class="status">.*?<\/th>)(\s*)(<th class="priority">.*?<\/th>)/g, '$3$2$1'),
  },
  {
    name: 'count-ignores-filter',
    description: 'Below the two filtered bugs, the pager still counts all five open issues.',
    caughtBy: { test: 'filter-issues', step: 2 },
    on: issueList,
    response: replacing('(1-2/2)', '(1-5/5)'),
  },
  {
    name: 'confirmation-untranslated',
    description: 'After logging time, the confirmation is a "translation missing" message with a raw key.',
    caughtBy: { test: 'log-time', step: 2 },
    on: /^GET [^.?]*\/(issues|time_entries)[^.?]*(\?|$)/,
    response: replacing('Successful creation.', 'translation missing: en.notice_time_entry_created'),
  },
  {
    name: 'project-total-stale',
    description: "The project's spent time lists both entries, but its total is still that of the first alone.",
    caughtBy: { test: 'log-time', step: 4 },
    on: /^GET (\/projects\/website)?\/time_entries(\?(?!.*issue_id)|$)/,
    response: replacing(/(?<=class="total-for-hours">.*?<span class="value">)3:30/g, '2:00'),
  },
  {
    name: 'future-version-called-late',
    description: 'The roadmap calls a version that is due in a month late by that much.',
    caughtBy: { test: 'new-version', step: 3 },
    on: /^GET \/projects\/website\/(roadmap|versions)(\?|$)/,
    response: replacing(/<strong>Due in ([^<]+)</g, '<strong>$1 late<'),
  },
  {
    name: 'sign-in-page-unstyled',
    description: 'The sign-in page refers to a main style sheet that does not exist, and is shown as bare HTML.',
    caughtBy: { test: 'private-project', step: 3 },
    on: /^(GET|POST) \/login(\?|$)/,
    response: replacing('/stylesheets/application.css', '/stylesheets/account.css'),
  },
  {
    name: 'error-reveals-password',
    description: 'The message for a failed sign-in repeats the password that was typed, in clear text.',
    caughtBy: { test: 'private-project', step: 4 },
    on: /^POST \/login(\?|$)/,
    response: replacing('Invalid user or password', '$& (login: manager, password: not-my-password)'),
  },
  {
    name: 'author-lost',
    description: 'The bug that the manager has just reported is said to have been added by Anonymous.',
    caughtBy: { test: 'report-bug', step: 2 },
    on: issuePage,
    response: replacing(/(Added by )<a [^>]*>Project Manager<\/a>/g, '$1Anonymous'),
  },
  {
    name: 'issue-created-twice',
    description: 'Submitting the form once creates two identical issues, both of which are in the list.',
    caughtBy: { test: 'report-bug', step: 4 },
    on: createIssue,
    twice: true,
  },
  {
    name: 'edit-wipes-description',
    description: "Saving an edit erases the issue's description, which was not touched.",
    caughtBy: { test: 'resolve-issue', step: 2 },
    on: /^(POST|PATCH) \/issues\/3(\?|$)/,
    request: inField('issue[description]', () => ''),
  },
  {
    name: 'results-dated-1970',
    description: 'Every search result is dated at midnight on 1 January 1970.',
    caughtBy: { test: 'search', step: 1 },
    on: /^GET (\/projects\/\w+)?\/search(\?|$)/,
    response: replacing(/(?<=<span class="author">)[^<]+(?=<\/span><\/dd>)/g, '01/01/1970 12:00 AM'),
  },
  {
    name: 'spurious-validation-error',
    description: 'Besides the subject, the refusal says that the tracker is blank, though one is selected.',
    caughtBy: { test: 'subject-required', step: 2 },
    on: createIssue,
    response: replacing('<li>Subject cannot be blank</li>', '$&\n<li>Tracker cannot be blank</li>'),
  },
  {
    name: 'labels-overlap-values',
    description: "On an issue's page, the status, the priority and the other values are printed over their labels.",
    caughtBy: { test: 'watch-issue', step: 1 },
    on: issuePage,
    response: replacing(
      '</head>',
      `<style>
        #content div.issue.details .attribute { padding-left: 16px; }
        #content div.issue.details .attribute .label { position: absolute; margin-left: -16px; }
      </style>$&`,
    ),
  },
  {
    name: 'watcher-count-stuck',
    description: 'The heading of the watchers still counts none, right above the name of the new watcher.',
    caughtBy: { test: 'watch-issue', step: 2 },
    on: /^(POST \/watchers\/watch|GET \/issues\/4)(\?|$)/,
    response: replacing('Watchers (1)', 'Watchers (0)'),
  },
];
