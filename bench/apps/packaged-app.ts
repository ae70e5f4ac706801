import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { App } from '../eval/app.ts';
import type { Daemon } from './daemon.ts';
import type { Fault } from './fault.ts';
import { startProxy } from './proxy.ts';

/** Of every seeded user. The tests read it from `APP_PASSWORD`. */
export const appPassword = 'paper-clip-73';

export interface Installation extends Daemon {
  /** Puts the seeded data back, before each trial. The address may change. */
  reset(): Promise<void>;
}

interface Recipe {
  name: string;
  faults: Fault[];
  /** Starts the app with seeded data, all of which it keeps in this empty folder. */
  install(folder: string): Promise<Installation>;
}

/** An app from a Debian or npm package. Setting one up takes seconds, so each is reset and used again by later trials. */
export function packagedApp({ name, faults, install }: Recipe): App {
  const qaDir = fileURLToPath(new URL(`${name}/qa`, import.meta.url));
  const filesIn = (folder: string): [string, string][] =>
    (existsSync(join(qaDir, folder)) ? readdirSync(join(qaDir, folder)) : []).map((file) => [
      parse(file).name,
      `qa/${folder}/${file}`,
    ]);
  const folders: string[] = [];
  const installed: Installation[] = [];
  const idle: Installation[] = [];

  async function installAnother(): Promise<Installation> {
    const folder = await mkdtemp(join(tmpdir(), `baas-${name}-`));
    folders.push(folder);
    const installation = await install(folder);
    installed.push(installation);
    return installation;
  }

  return {
    name,
    tests: new Map([...filesIn('tests'), ...filesIn('tickets')]),
    literalTests: [],
    bugs: faults,
    redesigns: [],
    secrets: { APP_PASSWORD: appPassword },
    copyProject: (projectDir) => cp(qaDir, join(projectDir, 'qa'), { recursive: true }),

    async start({ bug }) {
      const installation = idle.pop() ?? (await installAnother());
      await installation.reset();
      const fault = faults.find((candidate) => candidate.name === bug);
      const proxy = await startProxy(installation.url, fault);
      return {
        ...proxy,
        async [Symbol.asyncDispose]() {
          await proxy[Symbol.asyncDispose]();
          idle.push(installation);
        },
      };
    },

    async close() {
      idle.length = 0;
      await Promise.all(installed.splice(0).map((installation) => installation[Symbol.asyncDispose]()));
      await Promise.all(folders.splice(0).map((folder) => rm(folder, { recursive: true, force: true })));
    },
  };
}
