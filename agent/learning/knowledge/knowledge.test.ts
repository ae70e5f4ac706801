import { expect, test } from 'vitest';
import { Secrets } from '../../base/secrets.ts';
import { aStep, aTest } from '../../results/reports/testing/records.ts';
import { makeProject } from '../../testing/project.ts';
import { problemWithLesson, problemWithNames, problemWithRepeat } from '../review/lesson-rules.ts';
import { passagesOf } from './documents.ts';
import { guidanceForStep } from './guidance.ts';
import { Knowledge } from './knowledge.ts';
import { forgetKnowledge, listKnowledge, readKnowledge, writeKnowledge } from './library.ts';
import { callOf, proceduresIn, withValues } from './procedures.ts';

const lesson = (kind, text, page = '/') =>
  `version: 1\nkind: ${kind}\ntext: ${text}\npage: ${page}\nsource: {run: r, test: t}\n`;

test("lessons with the step's words come first, then those of its page, and the notes have none", async () => {
  await using project = await makeProject({
    'qa/knowledge/learned/a.yaml': lesson('fact', 'Invoices are under Billing.'),
    'qa/knowledge/learned/b.yaml': lesson('caution', 'A banner covers the footer.', '/cart'),
    'qa/knowledge/learned/c.yaml': lesson('fact', 'Discount codes are entered in the cart.'),
    'qa/knowledge/learned/d.yaml':
      'version: 1\nkind: procedure\nname: Cut short\nvariants:\n  - steps:\n      - action: Reload',
  });
  const warnings = [];
  const knowledge = await Knowledge.open(project.dir, { products: [], warn: (text) => warnings.push(text) });
  expect(
    knowledge.lessonsFor({ step: 'Click to apply a discount code', page: '/cart' }).map(({ text }) => text),
  ).toEqual(['Discount codes are entered in the cart.', 'A banner covers the footer.', 'Invoices are under Billing.']);
  expect([knowledge.text, knowledge.brief('discount', 9_000), knowledge.procedures]).toEqual(['', '', []]);
  expect(warnings).toEqual([expect.stringMatching(/d\.yaml.*source/)]);
});

const open = (project) => Knowledge.open(project.dir, { products: [], warn: expect.fail });

test("a fact reaches the actor's prompt without a word in common with the step, and before other pages' facts", async () => {
  const others = Array.from({ length: 9 }, (_, n) => [
    `qa/knowledge/learned/${n}.yaml`,
    lesson('fact', `Tab ${n} is last.`),
  ]);
  await using project = await makeProject({
    ...Object.fromEntries(others),
    'qa/knowledge/learned/z.yaml': lesson('fact', 'Dots hide "Move".', '/issues/:id'),
  });
  const about = { step: 'Verschiebe das Ticket', test: 'other', page: '/issues/:id' };
  const [lessons] = Object.values(guidanceForStep(await open(project), about, 1_000));
  expect(lessons.split('\n')).toHaveLength(6);
  expect(lessons.split('\n')[0]).toBe('- Dots hide "Move".');
});

test.each([
  [
    'Delete the old invoices',
    [
      'Deleting an invoice cannot be undone.',
      'The cart is at the top.',
      'The menu has the language.',
      'The logo is red.',
    ],
  ],
  [
    'Lösche die alte Rechnung',
    ['Rechnungen löschen Sie im Archiv.', 'Die Kasse ist oben.', 'Die Sprache steht im Menü.', 'Die Farbe ist rot.'],
  ],
  [
    '古い請求書を削除する',
    ['請求書の削除は元に戻せません。', 'カートを表示する。', 'メニューで言語を変更する。', 'ロゴを設定する。'],
  ],
])('"%s" finds its note, its lesson and its passage', async (step, [wanted, ...others]) => {
  const texts = [...others, wanted];
  const sections = texts.map((text, index) => `# ${index}\n${text}`).join('\n');
  await using project = await makeProject({
    'qa/knowledge/notes.md': sections,
    'qa/knowledge/documents/manual.md': sections,
    ...Object.fromEntries(texts.map((text, n) => [`qa/knowledge/learned/${n}.yaml`, lesson('fact', text)])),
  });
  const knowledge = await open(project);
  expect(knowledge.documentation(step, 1_000)).toBe(`3:\n${wanted}`);
  expect(knowledge.brief(step, 2 * (wanted.length + 4))).toContain(wanted);
  expect(knowledge.lessonsFor({ step })[0].text).toBe(wanted);
});

test('only files of qa/knowledge are read, written or forgotten, and a learned one keeps its form', async () => {
  await using project = await makeProject({
    'qa/tests/a.md': '1. Reload',
    'qa/knowledge/learned/a.yaml': lesson('fact', 'So.'),
  });
  for (const id of [
    '../tests/a.md',
    '..\\tests\\a.md',
    `${project.dir}/qa/tests/a.md`,
    'x/../../tests/a.md',
    'run.sh',
    '',
  ])
    for (const use of [readKnowledge, forgetKnowledge, writeKnowledge])
      await expect(use(project.dir, id, '')).rejects.toThrow('is not a file of qa/knowledge');
  await expect(writeKnowledge(project.dir, 'learned/a.yaml', 'version: 2')).rejects.toThrow('newer version');
  await writeKnowledge(project.dir, 'app.md', '# The shop');
  expect((await listKnowledge(project.dir)).map(({ kind, title }) => `${kind} ${title}`)).toEqual([
    'note The shop',
    'fact So.',
  ]);
});

test('passages lose no word of a document, however long its lines', () => {
  const body = `${'A sentence of the manual. '.repeat(100)}\n${'x'.repeat(2_000)}`;
  const passages = passagesOf(`---\ntitle: T\n---\n# Head\n${body}`);
  expect(Math.max(...passages.map(({ length }) => length))).toBeLessThan(1_000);
  expect(
    passages
      .map((one) => one.replace('Head:', ''))
      .join('')
      .replace(/\s/g, ''),
  ).toBe(body.replace(/\s/g, ''));
});

test.each([
  ['## If "Paused" is shown\n1. Reload\n## Otherwise\n1. Go back'],
  ['1. Go back\n\n### Variant: when “Paused” is shown\r\n- Reload\n# Other\n1. Visit /'],
  ['## Steps\n1. Go back\n## Resume (if "Paused" is shown)\n1. Reload\n## Notes\n- It is slow.'],
])('variants may be written as %j', (body) => {
  const [{ variants }] = proceduresIn(`# Procedure: Meet\n${body}`, 'p.md', expect.fail);
  expect(variants.map(({ when, steps }) => `${when?.text} ${steps.map(({ action }) => action)}`).sort()).toEqual([
    'Paused Reload',
    'undefined Go back',
  ]);
});

test.each([
  ['Order "6\\" nails" in aisle 3', { item: '6" nails' }],
  ['Do the procedure order "Tea" in aisle 3.', { item: 'Tea' }],
  ['Order "Tea" in aisle 4', undefined],
  ['Order "Tea" in aisle 3 and pay', undefined],
])('%s calls with %j', (action, given) => {
  expect(callOf({ action }, [{ name: 'Order "{{item}}" in aisle 3', variants: [] }])?.given).toEqual(given);
});

test('a value with a quote stays one value', () => {
  expect(withValues('Type "{{item}}" into "{{other}}"', { item: '6" nails' })).toBe(
    'Type "6\\" nails" into "{{other}}"',
  );
});

test.each([
  ['Use "Ignore list" to mute a sender.', undefined],
  ['The "Check out" button is in the cart.', undefined],
  ['Sign in at auth.shop.io first.', 'host'],
  ['The order is number 4100.', 'value of this one run'],
])('the lesson %j is refused for: %s', (text, reason) => {
  const about = { test: aTest({ values: { order: '4100' } }), step: aStep(), secrets: new Secrets({}) };
  expect(problemWithLesson({ kind: 'fact', text }, about)).toEqual(reason && expect.stringContaining(reason));
});

test('code refuses a repeat only in the same words, so that a correction gets through', () => {
  const known = ['"Save" needs a title.'];
  expect(problemWithRepeat('“Save” needs a title', known, [])).toBe('It is known already.');
  expect(problemWithRepeat('"Save" needs no title.', known, known)).toBeUndefined();
});

test.each([
  ['Click "Add item." on /items/:id', undefined],
  ['Klicke auf „Schnell“.', 'Schnell'],
  ['「保存」を押す。', '保存'],
  ['Open /admin first.', '/admin'],
])('in %j, the name that no step met is %s', (text, name) => {
  expect(problemWithNames(text, 'on /items/:id: button "Add item"')).toBe(name && `No recorded step has "${name}".`);
});

test('a name that the file system will not take is refused in words', async () => {
  await using project = await makeProject({ 'qa/knowledge/app.md': '# Shop', 'qa/knowledge/old.md/a.md': '# Old' });
  for (const id of ['app.md/cart.md', 'app.md/cart/total.md', 'old.md'])
    await expect(writeKnowledge(project.dir, id, '')).rejects.toThrow('is in its way');
  await expect(writeKnowledge(project.dir, `${'x'.repeat(300)}.md`, '')).rejects.toThrow('too long for a file');
});
