import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { makeProject } from '../../testing/project.ts';
import { idOf } from './entry.ts';
import { Memory } from './store.ts';

const entry = {
  version: 2,
  kind: 'step',
  step: 'Save "A"',
  pattern: 'save {{1}}',
  page: { route: '/', screen: '' },
  learnedIn: { test: 'T', step: 1 },
  program: "click('text=Save');",
  checks: [
    { claim: 'one', code: "assertShown('1');" },
    { claim: 'two', code: "assertShown('2');" },
  ],
};

async function open(project, mode) {
  const warnings = [];
  return Object.assign(await Memory.open(join(project.dir, 'memory'), { mode, warn: (text) => warnings.push(text) }), {
    warnings,
  });
}

test('a damaged file is reported and skipped, also one that only lost its last check', async () => {
  await using project = await makeProject();
  await (await open(project)).save(entry);
  const [text] = Object.values(await project.read('memory'));
  await project.write({
    'memory/cut.yaml': text.slice(0, text.indexOf('  - claim: two')),
    'memory/conflict.yaml': `<<<<<<< HEAD\n${text}=======\n`,
    'memory/empty.yaml': '',
    'memory/newer.yaml': text.replace('version: 2', 'version: 3'),
    [`memory/${idOf(entry)}.yaml`]: text.replaceAll('\n', '\r\n'),
  });
  const memory = await open(project);
  expect(memory.steps()).toEqual([entry]);
  expect(memory.damaged).toEqual(['conflict', 'cut', 'empty', 'newer']);
  expect(memory.warnings.at(-1)).toMatch(/newer\.yaml: a newer version/);
});

test('a step is parsed only when it is asked for, however its file is named, saved or written', async () => {
  await using project = await makeProject();
  const fileOf = (pattern, line) =>
    `${stringify({ ...entry, pattern }, { lineWidth: 0 }).replace(/^pattern: .*/m, (own) => line ?? own)}...\n`;
  const files = {
    plain: ['save {{1}}'],
    quoted: ["{{1}}: it's saved"],
    japanese: ['保存する'],
    folded: ['open the cart', 'pattern: open the\n  cart'],
    block: ['open the list', 'pattern: >-\n  open the list'],
    comment: ['pay now', 'pattern: pay now # twice'],
    escaped: ['pay später', 'pattern: "pay sp\\xe4ter"'],
  };
  for (const [name, args] of Object.entries(files)) await project.write({ [`memory/${name}.yaml`]: fileOf(...args) });
  await project.write({
    'memory/windows.yaml': `\ufeff${fileOf('café'.normalize('NFD')).replaceAll('\n', '\r\n')}`,
    'memory/wide.yaml': Buffer.from(`\ufeff${fileOf('wide')}`, 'utf16le'),
    'memory/western.yaml': Buffer.from(fileOf('größe ändern'), 'latin1'),
    'memory/unused.yaml': fileOf('other').replace('program:', 'prog:'),
  });
  const memory = await open(project);
  for (const pattern of [...Object.values(files).map(([one]) => one), 'café', 'wide', 'größe ändern'])
    expect(memory.stepsWorded(pattern)).toEqual([{ ...entry, pattern }]);
  expect(memory.warnings).toEqual([]);
  expect(memory.stepsWorded('other')).toEqual([]);
  expect(memory.warnings).toEqual([expect.stringContaining('unused.yaml: "program" is missing')]);
});

test('whether any check compares with the earlier page is known before its step is asked for', async () => {
  await using project = await makeProject();
  await (await open(project)).save(entry);
  expect((await open(project)).mayComparePages).toBe(false);
  await (await open(project)).save({ ...entry, checks: [{ ...entry.checks[0], before: "text('h1')" }] });
  expect((await open(project)).mayComparePages).toBe(true);
});

test('read-only memory learns for the run alone, and none is neither read nor kept', async () => {
  await using project = await makeProject();
  await (await open(project)).save(entry);
  const files = await project.read('memory');
  const readOnly = await open(project, 'read-only');
  await readOnly.save({ ...entry, pattern: 'other' });
  await readOnly.drop(entry);
  expect(readOnly.steps().map(({ pattern }) => pattern)).toEqual(['other']);
  const off = await open(project, 'off');
  await off.save({ ...entry, pattern: 'third' });
  expect(off.steps()).toEqual([]);
  expect(await project.read('memory')).toEqual(files);
});

test('processes that write at once, and are killed while they do, leave only whole files', async () => {
  await using project = await makeProject();
  const writer = `
    const { Memory } = await import('#dist/agent/learning/memory/store.js');
    const [folder, entry] = [process.argv[1], JSON.parse(process.argv[2])];
    const memory = await Memory.open(folder, { warn: console.error });
    await memory.save({ ...entry, pattern: 'own ' + process.pid });
    for (let round = 0; ; round++) {
      await memory.save({ ...entry, program: '// ' + String(round).repeat(50_000) });
      if (round === 0) console.log('writing');
    }`;
  const args = ['--input-type=module', '-e', writer, join(project.dir, 'memory'), JSON.stringify(entry)];
  const writers = [1, 2, 3].map(() => spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] }));
  try {
    await Promise.all(writers.map(({ stdout }) => once(stdout, 'data')));
    for (let look = 0; look < 10; look++) expect((await sleep(10).then(() => open(project))).damaged).toEqual([]);
  } finally {
    await Promise.all(writers.map((child) => child.kill('SIGKILL') && once(child, 'exit')));
  }
  const memory = await open(project);
  expect(memory.steps()).toHaveLength(4);
  expect(memory.warnings).toEqual([]);
});

test('forgetting a step forgets its other wordings on that page, and nothing else', async () => {
  await using project = await makeProject();
  const memory = await open(project);
  const reworded = { ...entry, pattern: 'store {{1}}', sameAs: entry.pattern };
  const others = [
    { ...entry, pattern: 'delete {{1}}' },
    { ...reworded, page: { route: '/drafts', screen: '' } },
  ];
  for (const one of [entry, reworded, { ...reworded, pattern: 'keep {{1}}' }, ...others]) await memory.save(one);
  expect(await memory.forget(idOf(reworded))).toHaveLength(3);
  expect((await open(project)).steps()).toEqual(others);
});

test.each([
  ['Save "A"', undefined],
  ['Save "A"; the server answers with status 500', true],
  ['Save "A"; there is no server error', undefined],
])('version 1 of %j opens with expectsError %s, and its file stays as it is', async (step, expectsError) => {
  const files = { 'memory/old.yaml': `${stringify({ ...entry, version: 1, step })}...\n` };
  await using project = await makeProject(files);
  expect((await open(project)).steps()).toEqual([{ ...entry, step, expectsError }]);
  expect(await project.read('memory')).toEqual(files);
});

test('a file with a merge conflict is skipped as that', async () => {
  await using project = await makeProject({
    'memory/a.yaml': `<<<<<<< HEAD\n${stringify(entry)}=======\n>>>>>>> main\n`,
  });
  expect((await open(project)).warnings).toEqual([expect.stringContaining('a.yaml:1 has a merge conflict')]);
});
