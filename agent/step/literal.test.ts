import { expect, test } from 'vitest';
import { parseSnapshot } from '../driver/snapshot.ts';
import { literalAction } from '../tests/words/literal.ts';
import { chooseElement } from './literal.ts';

const list = `- button "New" [ref=e1]
- link "Report" [ref=e2]
- textbox "Date" [ref=e3]
- menu "Sidebar" [ref=e4]:
  - menuitem "Settings" [ref=e5]`;

/** `opened` came with the last action. */
function choose(step, opened = '', page = list) {
  const [before, after] = [list, `${page}\n${opened}`].map((snapshot) => ({ url: '/', page: parseSnapshot(snapshot) }));
  const choice = chooseElement(after.page, literalAction(step), [{ before, after, loadedPage: false }]);
  return choice.why ?? choice.ref;
}

const menu = '- menu [ref=e6]:\n  - menuitem "Create report" [ref=e7]\n  - menuitem "Settings" [ref=e8]';

test.each([
  ['a menu that is always there hides nothing', 'Click "Report"', '', 'e2'],
  ['nothing is clicked behind an open menu', 'Click "Report"', menu, 'behind'],
  ['the open menu comes first', 'Click "Settings"', menu, 'e8'],
  ['nothing is clicked behind a modal dialog', 'Click "New"', '- dialog "Sure?" [modal] [ref=e6]', 'behind'],
  [
    'nor behind a dialog that has a like name',
    'Click "Report"',
    '- dialog [ref=e6]:\n  - button "Send report" [ref=e7]',
    'behind',
  ],
  [
    'a banner that came late is not in the way',
    'Click "New"',
    '- dialog "Cookies" [ref=e6]:\n  - button "OK" [ref=e7]',
    'e1',
  ],
  ['a link is no option', 'Click "Report" option', '- clickable "Create report" [ref=e6]', 'elsewhere'],
  ['the tab is meant, not the link', 'Click the "Report" tab', '- tab "Report builder" [ref=e6]', 'elsewhere'],
  [
    'a link in a label is no part of it',
    'Type "a" into "PIN"',
    '- link "Lost it?" [ref=e6]\n- textbox "PIN Lost it?" [ref=e7]',
    'e7',
  ],
  ['other words of a label are', 'Type "a" into "PIN"', '- textbox "PIN again" [ref=e7]', 'none'],
  ['a link may be called a button', 'Click the "Report" button', '', 'e2'],
])('%s', (_rule, step, opened, expected) => {
  expect(choose(step, opened)).toBe(expected);
});

test('a date picker goes when its field is left, and a menu closes by its own button', () => {
  const picker = '- menu [ref=e6]:\n  - menuitem "Today" [ref=e7]';
  expect(choose('Click "New"', picker, list.replace('"Date"', '"Date" [focused]'))).toBe('e1');
  expect(choose('Click "New"', menu, list.replace('"New"', '"New" [expanded]'))).toBe('e1');
});
