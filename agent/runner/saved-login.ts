// Logins as they are kept in `.baas/logins/`. A manual one was made by a person, so nothing here can renew it.

import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { StorageState } from '../../sdk/protocol.ts';
import { isObject, parseJson } from '../../util/json.ts';
import { writeAtomically } from '../../util/write-atomically.ts';
import { SetupError } from '../base/errors.ts';
import { namesIn, readTextIfAny } from '../base/files.ts';
import { stringLiteral } from '../code/outline.ts';
import { digest } from '../learning/memory/entry.ts';
import { type Config, named, type Target } from '../project/config.ts';
import { Site } from '../project/site.ts';
import type { ScriptStep } from '../results/record.ts';
import { keepOutOfGit } from '../results/store/run-folder.ts';

export const storageState = z.custom<StorageState>(
  (state) => isObject(state) && Array.isArray(state.cookies) && Array.isArray(state.origins),
  'expected what getStorageState() returns',
);

const savedLogin = z.object({
  version: z.literal(1),
  state: storageState,
  /** Where the login ended, and the controls there that it had brought. */
  landing: z.object({ url: z.url(), controls: z.array(z.string()) }),
  /** The login as a plain program, for exports. */
  program: z.string(),
  /** The same for exports to other tools. */
  steps: z.custom<ScriptStep[]>(Array.isArray).optional(),
});

const manualLogin = savedLogin.extend({ role: z.string(), savedAt: z.string() });

export type SavedLogin = z.infer<typeof savedLogin>;
export type ManualLogin = z.infer<typeof manualLogin> & { id: string };

/** Undefined for a file that is missing or damaged. */
export async function readSavedLogin(path: string): Promise<SavedLogin | undefined> {
  return savedLogin.safeParse(await readJson(path)).data;
}

export async function listManualLogins(projectDir: string): Promise<ManualLogin[]> {
  const logins: ManualLogin[] = [];
  for (const id of await namesIn(manualFolder(projectDir))) {
    const login =
      id.endsWith('.json') && manualLogin.safeParse(await readJson(join(manualFolder(projectDir), id))).data;
    if (login) logins.push({ ...login, id });
  }
  return logins;
}

/** A role has one for each origin, and a new one replaces the old. */
export async function keepManualLogin(
  projectDir: string,
  role: string,
  { state, landing }: Pick<SavedLogin, 'state' | 'landing'>,
): Promise<void> {
  await keepOutOfGit(projectDir);
  const program = `// A person logged in as ${role}. Pass that login as browser.storageState.\nnavigate(${stringLiteral(landing.url)});\nwaitForSettled();`;
  const login = { version: 1, role, savedAt: new Date().toISOString(), state, landing, program };
  const name = `${role}-${digest(new URL(landing.url).origin).slice(0, 6)}.json`;
  await writeAtomically(join(manualFolder(projectDir), name), JSON.stringify(login), 0o600);
}

export async function forgetManualLogin(projectDir: string, id: string): Promise<boolean> {
  const isKnown = (await namesIn(manualFolder(projectDir))).includes(id);
  if (isKnown) await rm(join(manualFolder(projectDir), id));
  return isKnown;
}

/** Undefined when the config says how to log in as the role. Throws when there is no way to. */
export async function manualLoginFor(
  role: string,
  target: Target,
  { projectDir, config }: { projectDir: string; config: Config },
): Promise<ManualLogin | undefined> {
  if (Object.keys(config.logins).some((name) => name.toLowerCase() === role.toLowerCase())) return undefined;
  const ofRole = (await listManualLogins(projectDir)).filter((login) => login.role === role.toLowerCase());
  if (ofRole.length === 0) named(config.logins, role, 'login');
  const site = new Site(target);
  const found = ofRole.find(({ landing }) => site.owns(landing.url));
  if (found) return found;
  throw new SetupError(
    `The login as ${role} was saved at ${ofRole.map(({ landing }) => new URL(landing.url).origin).join(' and ')}, not at ${site.origins[0]}.`,
    'Save one there too, from a session in the console.',
  );
}

export function isSamePage(one: string, other: string): boolean {
  const pageOf = (url: string): string => url.replace(/\/?[?#].*|\/$/, '');
  return pageOf(one) === pageOf(other);
}

function manualFolder(projectDir: string): string {
  return join(projectDir, '.baas', 'logins', 'manual');
}

async function readJson(path: string): Promise<unknown> {
  return parseJson((await readTextIfAny(path)) ?? '');
}
