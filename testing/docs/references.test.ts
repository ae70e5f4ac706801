// What the docs name must exist, and what the command line has must be in the docs.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { blocksIn, pages, readPage, root } from './pages.ts';

const baas = new Command('baas').option('--version');
for (const name of readdirSync(join(root, 'cli/commands')).filter((name) => !name.endsWith('.test.ts'))) {
  const exported = await import(join(root, 'cli/commands', name));
  for (const [key, register] of Object.entries(exported)) if (key.startsWith('register')) register(baas);
}

const snippets = [...pages.flatMap(({ spans }) => spans), ...blocksIn('sh', 'yaml')];
const pageText = (file) => pages.find((page) => page.file === file).text;
const descendants = (command, path = []) =>
  command.commands.flatMap((child) => [
    { command: child, path: [...path, child.name()] },
    ...descendants(child, [...path, child.name()]),
  ]);

/** Each match of a pattern in code, with its place. */
function mentions(pattern) {
  return snippets.flatMap(({ where, code }) =>
    [...code.replaceAll('\\\n', ' ').matchAll(pattern)].map(([whole, part = whole]) => ({ where, text: part })),
  );
}

/** What is wrong with the words that follow `baas`. */
function faultsIn(line) {
  const words = line
    .replace(/"[^"]*"|'[^']*'/g, 'TEXT')
    .replace(/\s(#|\|\s|>|&&).*|\).*/, '')
    .split(/[\s[\]]+/)
    .filter(Boolean);
  let command = baas;
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const names = words.shift().split('|');
    const found = names.map((name) => command.commands.find((child) => child.name() === name));
    if (found.includes(undefined)) return [`${command.name()} has no subcommand ${names.join(' or ')}`];
    [command] = found;
  }
  const flags = ['--help', ...command.options.flatMap(({ long, short }) => [long, short])];
  return words
    .filter((word) => /^--?[a-z]/.test(word) && !flags.includes(word.split('=')[0]))
    .map((flag) => `${command.name()} has no ${flag}`);
}

test('the check of command lines can fail', () => {
  expect(faultsIn('runs prune --keep 2 --all # --other')).toEqual(['prune has no --all']);
  expect(faultsIn('runs lst')).toEqual(['runs has no subcommand lst']);
});

test('every baas command line has real subcommands and flags', () => {
  const lines = mentions(/(?<=^|[\s(])(?<!compose .*)(?:baas|node \S*dist\/cli\/main\.js) (.+)/gm);
  const settings = blocksIn('json').flatMap(({ where, code }) =>
    [...code.matchAll(/"args": (\[.*?\])/g)].map(([, args]) => ({ where, text: JSON.parse(args).join(' ') })),
  );
  expect(lines.length).toBeGreaterThan(50);
  expect(
    [...lines, ...settings].flatMap(({ where, text }) => faultsIn(text).map((fault) => `${where}: ${fault}`)),
  ).toEqual([]);
});

test('docs/reference/cli.md names every subcommand, and some page explains every flag', () => {
  const all = pages.map(({ text }) => text).join('\n');
  const missing = descendants(baas).flatMap(({ command, path }) => [
    ...(new RegExp(`baas ${path.join(' (\\S+\\|)?')}\\b`).test(pageText('docs/reference/cli.md'))
      ? []
      : [path.join(' ')]),
    ...command.options
      .filter(({ long }) => !new RegExp(`${long}(?![\\w-])`).test(all))
      .map(({ long }) => `${path.join(' ')} ${long}`),
  ]);
  expect(missing).toEqual([]);
});

test('every npm script and every setting that is named exists', () => {
  const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  expect(mentions(/npm run (?:-s )?([\w:-]+)/g).filter(({ text }) => !scripts[text])).toEqual([]);
  const settings = mentions(/(?<!#.*)\b(?:BAAS|JIRA|LLM|OLLAMA|OPENAI|AZURE|BROWSER)_[A-Z_]*[A-Z]\b/g);
  expect(
    settings.filter(({ text }) => !new RegExp(`\\b${text}\\b`).test(pageText('docs/reference/configuration.md'))),
  ).toEqual([]);
});

test('every relative link and anchor resolves', () => {
  const links = pages.flatMap(({ file, links }) => links.map((link) => ({ file, ...link })));
  const broken = links.filter(({ file, target }) => {
    if (/^[a-z]+:/.test(target)) return false;
    const [path, anchor] = decodeURIComponent(target).split('#');
    const linked = path ? join(dirname(file), path) : file;
    if (!existsSync(join(root, linked))) return true;
    return (
      anchor !== undefined && !(pages.find((page) => page.file === linked) ?? readPage(linked)).anchors.includes(anchor)
    );
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ where, target }) => `${where}: ${target}`)).toEqual([]);
});

test('the index links to every page of the docs', () => {
  const index = readPage('docs/README.md');
  const linked = [index.file, ...index.links.map(({ target }) => join('docs', target.split('#')[0]))];
  const unlisted = pages.filter(({ file }) => file.startsWith('docs/') && !linked.includes(file));
  expect(unlisted.map(({ file }) => file)).toEqual([]);
});

test('the architecture page has every folder that it maps, and names only paths that exist', () => {
  const { text, spans } = readPage('docs/internals/architecture.md');
  const maps = [...text.matchAll(/^\| In `(.+)` \|.*\n((?:\|.*\n)+)/gm)];
  expect(maps.length).toBeGreaterThan(2);
  for (const [, folder, rows] of maps) {
    const listed = rows.split('\n').flatMap((row) => row.split('|')[1]?.match(/[\w-]+(?=\/`)/g) ?? []);
    const folders = readdirSync(join(root, folder), { withFileTypes: true }).filter((entry) => entry.isDirectory());
    expect(listed.sort(), folder).toEqual(folders.flatMap(({ name }) => (name === 'testing' ? [] : name)).sort());
  }
  const paths = spans.map(({ code }) => code).filter((code) => /^[\w-]+\/[\w./-]+$/.test(code));
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});
