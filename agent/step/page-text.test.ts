import { expect, test } from 'vitest';
import { parseSnapshot } from '../driver/snapshot.ts';
import { goneText, missingFrom, pageText } from './page-text.ts';

const table = (from, ...names) =>
  parseSnapshot(
    `- table [ref=e${from}]:\n${names.map((name, at) => `  - row [ref=e${from}${at}1]:\n    - cell "${name}" [ref=e${from}${at}2]\n    - button "Remove" [ref=e${from}${at}3]`).join('\n')}`,
  );

test('the new row is marked, and no line of an old one, also on a page that was loaded again', () => {
  const [before, after] = [table(1, 'Rice', 'Tea'), table(2, 'Jam', 'Rice', 'Tea')];
  expect(pageText(after, { added: missingFrom(before, after) }).split('\n')).toEqual([
    'e2 table',
    ' +e201 row (e202 cell "Jam" | e203 button "Remove")',
    ' e211 row (e212 cell "Rice" | e213 button "Remove")',
    ' e221 row (e222 cell "Tea" | e223 button "Remove")',
  ]);
  expect(goneText(after, before, 100)).toBe('row, cell "Jam", button "Remove"');
});

test('a long list keeps its first options, the chosen one and those that the step names', () => {
  const options = Array.from(
    { length: 30 },
    (_, at) => `  - option "Land ${at + 10}"${at === 20 ? ' [selected]' : ''}`,
  );
  const text = pageText(parseSnapshot(`- combobox "Land" [ref=e1]:\n${options.join('\n')}`), {
    words: 'Wähle Land 38',
  });
  expect(text).toMatch(/"Land 21", "Land 30" \[selected\], "Land 38", … 16 more\)$/);
});

test('behind a modal dialog, an actor sees nothing and a judge no navigation', () => {
  const page = parseSnapshot(`- navigation [ref=e1]:
  - link "Home" [ref=e2]
- heading "Orders" [level=1] [ref=e3]
- dialog "Edit" [modal] [ref=e4]:
  - textbox "Name" [focused] [ref=e5]: "Ann"`);
  const dialog = 'e4 dialog "Edit" [modal] (e5 textbox "Name" [focused] = "Ann")';
  expect(pageText(page, { behindDialog: 'all' })).toBe(dialog);
  expect(pageText(page, { behindDialog: 'frame' })).toBe(`e3 heading "Orders"\n${dialog}`);
});
