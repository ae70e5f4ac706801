import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch-folder.ts';
import { ownCommand } from './own-command.ts';

test('names a command that the shell will find, however BaaS was installed', () => {
  const project = scratchFolder();
  const main = join(project, 'node_modules/baas/dist/cli/main.js');
  const link = join(project, 'node_modules/.bin/baas');
  const clone = join(project, 'my clone/dist/cli/main.js');
  for (const file of [main, link, clone]) mkdirSync(dirname(file), { recursive: true });
  for (const file of [main, clone]) writeFileSync(file, '');
  symlinkSync(main, link);
  const underNpm = { npm_execpath: 'npm-cli.js' };

  expect(ownCommand({}, '/usr/local/bin/baas', project)).toBe('baas');
  expect(ownCommand(underNpm, link, project)).toBe('npx baas');
  expect(ownCommand(underNpm, link, scratchFolder())).toBe(`node ${link}`);
  expect(ownCommand(underNpm, clone, join(project, 'my clone'))).toBe('node dist/cli/main.js');
  expect(ownCommand({}, clone, project)).toBe("node 'my clone/dist/cli/main.js'");
});
