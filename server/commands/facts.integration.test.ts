import { expect, test } from 'vitest';
import { usePages } from '../../testing/pages.ts';
import { serveSite } from '../../testing/site.ts';

const open = usePages();

test('commands advertise their traits and the roles of their parameters', async () => {
  await using page = await open('');
  const commands = Object.fromEntries((await page.client.commands()).map((command) => [command.name, command]));
  const rolesOf = (name) => commands[name].parameters.map(({ role }) => role);
  expect(commands.navigateStatus.traits).toEqual(['navigates', 'privileged']);
  expect(commands.hover.traits).toEqual([]);
  expect(['navigate', 'fill', 'assertCount', 'dragAndDropBySelectors', 'onDialog'].map(rolesOf)).toEqual([
    ['address'],
    ['selector', 'input'],
    ['selector', 'expected'],
    ['selector', 'selector'],
    [undefined, 'input'],
  ]);
  expect(commands.fill.parameters[1]).toMatchObject({ description: 'The new content.' });
  expect(commands.fill.parameters[1].schema).toEqual({ type: 'string' });
});

test('a failure names its selector and what was in the way', async () => {
  await using page = await open(`
    <button id=off disabled>Off</button><button id=deaf style="pointer-events: none">Deaf</button>
    <button id=away hidden>Away</button><input id=fixed readonly><p inert><button id=inert>Inert</button></p>
    <button id=behind>Behind</button><dialog id=modal>Wait</dialog>`);
  const obstacleOf = async (call) => (await page.failure(call, { operationTimeout: '20ms' })).obstacle;
  expect(await page.failure("click('#off', 'timeout:0')")).toMatchObject({
    selector: '#off',
    obstacle: 'disabled',
    detail: expect.stringMatching(/^button#off "Off" is disabled/),
  });
  expect(await obstacleOf("click('#deaf')")).toBe('disabled');
  expect(await obstacleOf("click('#away')")).toBe('hidden');
  expect(await obstacleOf("fill('#fixed', 'x')")).toBe('readonly');
  expect(await obstacleOf("click('#inert')")).toBe('covered');
  expect(await obstacleOf("click('#none')")).toBeUndefined();
  await page.value("evaluateJS('modal.showModal()')");
  expect(await obstacleOf("click('#behind')")).toBe('covered');
  const hushed = await page.failure("click('text=hunter22', 'timeout:0')", { secrets: { password: 'hunter22' } });
  expect(JSON.stringify(hushed)).not.toContain('hunter22');
});

test('a page that does not load gives its network error', async () => {
  await using page = await open('');
  const gone = await serveSite({});
  await gone.close();
  const refused = { code: 'NAVIGATION_FAILED', netError: 'net::ERR_CONNECTION_REFUSED' };
  expect(await page.failure(`navigate('${gone.url}')`)).toMatchObject(refused);
  expect(await page.failure("assertHidden('h6', 'timeout:0')")).toMatchObject(refused);
});

test('a reply lists the dialogs that opened, once', async () => {
  await using page = await open(`<button onclick="confirm('Sure?') && alert('Done')">Go</button>`);
  expect((await page.run("click('button')")).dialogs).toEqual([
    { type: 'confirm', message: 'Sure?' },
    { type: 'alert', message: 'Done' },
  ]);
  expect((await page.run('getURL()')).dialogs).toBeUndefined();
});

test('the trace gives the ref of what was acted on, once a snapshot has given it one', async () => {
  await using page = await open('<button><b>Go</b></button><label>Name <input></label>');
  expect((await page.run("click('b')")).trace[0].ref).toBeUndefined();
  const { trace } = await page.run("snapshot(); click('b'); fill('label', 'Ann')");
  expect(trace.map(({ ref }) => ref)).toEqual([undefined, 'e1', 'e2']);
});
