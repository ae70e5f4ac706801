import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { App } from './app.ts';
import type { Daemon } from './daemon.ts';
import type { Fault } from './fault.ts';
import type { HarmlessChange } from './harmless.ts';
import { startProxy } from './proxy.ts';

/** Of every seeded user. The tests read it from `APP_PASSWORD`. */
export const appPassword = 'paper-clip-73';

export interface Installation extends Daemon {
  /** Puts the seeded data back, before each trial. The address may change. */
  reset(): Promise<void>;
}

interface Recipe<Installed> {
  name: string;
  faults: Fault[];
  regressions?: Fault[];
  harmless?: HarmlessChange<Installed>[];
  /** Starts the app with seeded data, all of which it keeps in this empty folder. */
  install(folder: string): Promise<Installed>;
}

/** An app from a Debian or npm package. Setting one up takes seconds, so each is reset and used again by later trials. */
export function packagedApp<Installed extends Installation>(recipe: Recipe<Installed>): App {
  const { name, faults, regressions = [], harmless = [], install } = recipe;
  const qaDir = fileURLToPath(new URL(`${name}/qa`, import.meta.url));
  const filesIn = (folder: string): [string, string][] =>
    (existsSync(join(qaDir, folder)) ? readdirSync(join(qaDir, folder)) : []).map((file) => [
      parse(file).name,
      `qa/${folder}/${file}`,
    ]);
  const folders: string[] = [];
  const installed: Installation[] = [];
  const idle: Installed[] = [];

  async function installAnother(): Promise<Installed> {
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
    regressions,
    harmless,
    secrets: { APP_PASSWORD: appPassword },
    copyProject: (projectDir) => cp(qaDir, join(projectDir, 'qa'), { recursive: true }),

    async start(chosen) {
      const installation = idle.pop() ?? (await installAnother());
      await installation.reset();
      const changes = harmless.filter((change) => chosen.harmless?.includes(change.name));
      for (const change of changes) await change.prepare?.(installation);
      const proxy = await startProxy(installation.url, [
        ...faults.filter((fault) => fault.name === chosen.bug),
        ...regressions.filter((fault) => fault.name === chosen.regression),
        ...changes.flatMap(({ rules = [] }) => rules),
      ]);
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
