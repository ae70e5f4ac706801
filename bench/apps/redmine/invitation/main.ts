// Runs one test with two users, real mail and a phone on Redmine, twice. It needs no model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtFile } from '../../../../server/built-file.ts';
import { installRedmine } from '../install.ts';
import { seed } from '../seed.ts';

const folder = await mkdtemp(join(tmpdir(), 'baas-redmine-'));
const project = await mkdtemp(join(tmpdir(), 'baas-invitation-'));
await cp(fileURLToPath(new URL('qa', import.meta.url)), join(project, 'qa'), { recursive: true });
const redmine = await installRedmine(folder, seed, { smtpPort: 2525 });
try {
  for (let runs = 0; runs < 2 && !process.exitCode; runs++) {
    const args = [builtFile('cli/main.js'), 'qa', '--url', redmine.url, '--no-learn'];
    [process.exitCode] = await once(spawn(process.execPath, args, { cwd: project, stdio: 'inherit' }), 'exit');
  }
  console.log(`The runs are in ${join(project, '.baas', 'runs')}`);
} finally {
  await redmine[Symbol.asyncDispose]();
  await rm(folder, { recursive: true, force: true });
}
