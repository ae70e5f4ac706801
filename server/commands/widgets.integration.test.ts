// Real widgets from npm, driven by their labels and by the refs of a snapshot.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { reply } from '../../testing/site.ts';

const open = usePages();

async function openWidgets(file) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`testing/widgets/${file}`, import.meta.url))],
    bundle: true,
    write: false,
    outdir: 'out',
    jsx: 'automatic',
    loader: { '.ttf': 'dataurl' },
    define: { 'process.env.NODE_ENV': '"production"' },
    logLevel: 'error',
  });
  const built = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  return open({
    '/': '<link rel=stylesheet href=/app.css><main></main><script src=/app.js></script>',
    '/app.js': reply(built('.js'), { 'content-type': 'text/javascript; charset=utf-8' }),
    '/app.css': reply(built('.css'), { 'content-type': 'text/css' }),
  });
}

async function lineOf(page, start) {
  const snapshot = await page.value('waitForSettled(); snapshot()');
  const line = snapshot.split('\n').find((one) => one.includes(`- ${start}`));
  expect(line, snapshot).toBeDefined();
  return { line, ref: `ref=${/\[ref=(\w+)\]/.exec(line)[1]}` };
}

test("MUI's slider and select, react-select without a search, and a dnd-kit list that lifts after a hold", async () => {
  await using page = await openWidgets('form.jsx');
  const slider = await lineOf(page, 'slider "Volume"');
  expect(slider.line).toMatch(/\[min=0\] \[max=100\].*: "20"$/);
  await page.value(`fill('label=Volume', '70'); press('ArrowRight', { selector: '${slider.ref}' }); assertValue('label=Volume', '71');
    dragBy('${slider.ref}', -84, 0)`);

  const billing = await lineOf(page, 'combobox "Billing');
  await page.value(`click('label=Billing'); click('role=option[name="Yearly"]'); assertValue('${billing.ref}', 'Yearly');
    click('${billing.ref}'); click('role=option[name="Monthly"]'); assertHidden('role=listbox')`);

  const size = await lineOf(page, 'combobox "Size"');
  await page.value(`click('label=Size'); click('role=option[name="Large"]'); assertValue('label=Size', 'Large');
    click('${size.ref}'); click('role=option[name="Small"]'); press('ArrowDown', { selector: 'label=Size' }); press('ArrowDown'); press('Enter')`);
  expect((await page.failure("fill('label=Size', 'Large', 'timeout:0')")).obstacle).toBe('readonly');

  const tooQuick = await page.failure("dragAndDropBySelectors('text=Plan', 'text=Ship')");
  expect(tooQuick).toMatchObject({ code: 'ACTION_REJECTED', hint: expect.stringContaining('hold') });
  const plan = await lineOf(page, 'button "Plan"');
  await page.value(`dragAndDropBySelectors('${plan.ref}', 'text=Ship', { hold: '500ms' })`);
  expect(await page.seen()).toEqual([70, 71, 50, 'Yearly', 'Monthly', 'Large', 'Small', 'Medium', 'Build,Ship,Plan']);
});

test('AG Grid, which draws only the rows and columns in view', async () => {
  await using page = await openWidgets('grid.js');
  expect((await lineOf(page, 'grid')).line).toContain('[rows=150]');
  const { ref } = await lineOf(page, 'gridcell "Item 2"');
  await page.value(`click('role=gridcell[column="Price"] >> nth=1'); click('${ref}'); waitForSettled()`);
  expect(await page.seen()).toEqual(['$1', 'Item 2']);

  const { value: markdown, warnings } = await page.run('markdown()');
  expect(markdown).toMatch(/^\| Name \| Price \| Stock .*\n.*\n\| Item 0 \| \$0 \| 0 /m);
  expect(warnings).toEqual([expect.stringContaining('of its 150 rows')]);

  const rows = await page.value("getTable('main', { timeout: '2m' })", { timeout: '3m' });
  expect(rows).toEqual(
    Array.from({ length: 150 }, (_, n) => ({
      ...{ Name: `Item ${n}`, Price: `$${n}`, Stock: `${n * 2}` },
      ...{ Shelf: `S${n}`, Maker: `M${n}`, Colour: `C${n}` },
    })),
  );
  await page.value(`assertVisible('text="Item 0"'); scrollToBottom('role=grid'); assertVisible('text="Item 149"')`);
});

test('Monaco, in both of its input modes', async () => {
  await using page = await openWidgets('editor.js');
  for (const name of ['Query', 'Notes']) {
    const { line, ref } = await lineOf(page, `textbox "${name}"`);
    expect(line).toContain(': "first line\\nsecond line"');
    await page.value(`click('${ref}'); sendKeysToElement('label=${name}', ' ends')`);
    expect(await page.seen()).toEqual([name, 'first line\nsecond line ends']);
    await page.value(`fill('${ref}', 'select 1\\nfrom t'); assertValue('label=${name}', 'select 1\\nfrom t')`);
    expect(await page.seen()).toEqual([name, 'select 1\nfrom t']);
    await page.value(`fill('label=${name}', '')`);
    expect(await page.seen()).toEqual([name, '']);
  }
});

test("an editor's value is its whole text, though it draws only a part", async () => {
  await using page = await openWidgets('long-editors.js');
  const lines = Array.from({ length: 2000 }, (_, index) => `\tline ${index}`);
  for (const name of ['Monaco', 'Mirror']) {
    const program = `assertValue('label=${name}', getValue('all')); getElementValueN('label=${name}', 0)`;
    expect(await page.value(program, { values: { all: lines.join('\n') } })).toBe(lines.join('\n'));
  }
});

test('the value of an unknown editor is refused while it draws only a part', async () => {
  await using page = await open(`<div style="position:relative;width:300px;height:100px;overflow:auto">
    <textarea aria-label="Code" style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea>
    <div id="lines" style="cursor:text"><div>one</div><div>two</div></div></div>`);
  expect(await page.value("getElementValueN('label=Code', 0)")).toBe('one\ntwo');
  await page.value(`evaluateJS('lines.style.height = "900px"')`);
  for (const program of ["getElementValueN('label=Code', 0)", "assertValue('label=Code', 'one two')"])
    expect((await page.failure(program)).message).toContain('only a part');
});
