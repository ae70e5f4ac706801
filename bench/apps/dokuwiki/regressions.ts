import { type Fault, inField, type Rewrite, replacing } from '../fault.ts';

const anyPage = /^(GET|POST) \/(doku\.php|\?|$)/;
const form = /^POST \/doku\.php/;
const contentStart = '<!-- wikipage start -->';

/** Changes only the replies that have this text, whichever way they were reached. */
function where(marker: string, rewrite: Rewrite): Rewrite {
  return (text) => (text.includes(marker) ? rewrite(text) : text);
}

export const regressions: Fault[] = [
  {
    name: 'new-page-doubled',
    description: 'A new page is saved with its text twice.',
    on: form,
    request: where(
      'holiday_calendar',
      inField('wikitext', (text) => (text ? `${text}\n\n${text}` : text)),
    ),
    caughtBy: { test: 'create-page', step: 2 },
  },
  {
    name: 'dates-at-epoch',
    description: 'Every recent change is dated 1 January 1970.',
    on: /do=recent/,
    response: replacing(/(?<=<span class="date">)[^<]+/g, '1970/01/01 00:00'),
    caughtBy: { test: 'create-page', step: 4 },
  },
  {
    name: 'wrong-author',
    description: 'The old revisions credit the edit that I just made to the admin.',
    on: /do=revisions/,
    response: replacing('<span class="user"><bdi>editor</bdi>', '<span class="user"><bdi>admin</bdi>'),
    caughtBy: { test: 'edit-with-summary', step: 4 },
  },
  {
    name: 'link-not-rendered',
    description: 'A link within a namespace shows as wiki markup in the middle of a sentence.',
    on: anyPage,
    response: replacing(/See <a [^>]*>Equipment<\/a>/g, 'See [[equipment|Equipment]]'),
    caughtBy: { test: 'read-only-visitor', step: 1 },
  },
  {
    name: 'refusal-unstyled',
    description: 'The page that denies access comes without its style sheet.',
    on: anyPage,
    response: where('id="permission_denied"', replacing(/<link rel="stylesheet"[^>]*>/g, '')),
    caughtBy: { test: 'read-only-visitor', step: 3 },
  },
  {
    name: 'toolbar-missing',
    description: 'The editor has lost its whole row of formatting buttons.',
    on: anyPage,
    response: replacing(/<div id="tool__bar".*?<\/div>/gs, ''),
    caughtBy: { test: 'preview', step: 1 },
  },
  {
    name: 'warning-in-preview',
    description: 'A PHP warning is printed above the previewed text.',
    on: form,
    response: replacing(
      '<div class="preview">',
      '<br /><b>Warning</b>: Undefined array key "toc" in <b>/usr/share/dokuwiki/inc/Ui/PageView.php</b> on line <b>71</b><br />$&',
    ),
    caughtBy: { test: 'preview', step: 2 },
  },
  {
    name: 'success-looks-like-error',
    description: 'The profile confirms an update in the red box, and with the icon, of an error.',
    on: anyPage,
    response: replacing('<div class="success">User profile', '<div class="error">User profile'),
    caughtBy: { test: 'profile', step: 2 },
  },
  {
    name: 'restored-page-marked-old',
    description: 'A restored page still warns that it is an old revision.',
    on: anyPage,
    response: where(
      '<bdi>office_hours.txt</bdi>',
      where(
        '<p>\nWe open at 09:00',
        replacing(contentStart, '$&<p><strong>This is an old revision of the document!</strong></p><hr />'),
      ),
    ),
    caughtBy: { test: 'restore-revision', step: 3 },
  },
  {
    name: 'snippets-escaped',
    description: 'Search results show the HTML of their highlighting as text.',
    on: /do=search/,
    response: replacing(
      /<strong class="search_hit">(.*?)<\/strong>/g,
      '&lt;strong class="search_hit"&gt;$1&lt;/strong&gt;',
    ),
    caughtBy: { test: 'search', step: 1 },
  },
  {
    name: 'result-page-empty',
    description: 'A page opened from the search has its heading and no text.',
    on: /^GET \/doku\.php\?.*&s(\[|%5B)/,
    response: replacing(/(?<=<div class="level1">).*?(?=<\/div>)/gs, ''),
    caughtBy: { test: 'search', step: 3 },
  },
  {
    name: 'section-listed-twice',
    description: 'An expanded section of the sitemap lists each of its pages twice.',
    on: /^POST \/lib\/exe\/ajax\.php|[?&]idx=handbook/,
    response: replacing(/<li class="level2" ?><div class="li"><a href="\/doku\.php\?id=handbook:.*?<\/li>/g, '$&$&'),
    caughtBy: { test: 'sitemap', step: 2 },
  },
  {
    name: 'last-amount-nan',
    description: 'The last amount in the table of allowances reads NaN.',
    on: /id=handbook(:|%3A)expenses/,
    response: replacing('> 40 EUR </td>', '> NaN EUR </td>'),
    caughtBy: { test: 'sitemap', step: 3 },
  },
  {
    name: 'thumbnails-broken',
    description: 'The thumbnails in the media manager are broken images.',
    on: /^GET \/lib\/exe\/fetch\.php\?w=90&/,
    status: 500,
    caughtBy: { test: 'upload-media', step: 1 },
  },
  {
    name: 'new-user-is-admin',
    description: 'A user who is added without groups becomes an admin.',
    on: form,
    request: where(
      'fn%5Badd%5D',
      inField('usergroups', (groups) => (groups === '' || groups === 'user' ? 'admin,user' : groups)),
    ),
    caughtBy: { test: 'add-user', step: 2 },
  },
];
