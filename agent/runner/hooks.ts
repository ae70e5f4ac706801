// Setup and teardown: programs of the user's that run in a test's browser, before and after its steps.

import { dirname, resolve } from 'node:path';
import { describeError, SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { readTextIfAny } from '../base/files.ts';
import { scoped } from '../code/assemble.ts';
import { firstArgumentsOf } from '../code/outline.ts';
import type { Server } from '../driver/server.ts';
import { isMapping } from '../project/yaml-file.ts';
import type { TestContext } from '../step/context.ts';
import { rememberedBy } from '../step/validate-code.ts';
import type { Settings } from '../tests/test.ts';

/** A teardown has time of its own, since it also follows a test that ran out of time or was stopped. */
export const teardownLimitMs = 30_000;

export interface Hook {
  /** Its path as the test gives it, or the file that it is written in. */
  name: string;
  program: string;
}

export interface Hooks {
  setup?: Hook;
  teardown?: Hook;
}

/** Reads the programs of the test or suite at `location`, and has the server check them. */
export async function readHooks(
  given: Pick<Settings, keyof Hooks>,
  location: string,
  { projectDir, server }: { projectDir: string; server: Server },
): Promise<Hooks> {
  const hooks: Hooks = {};
  for (const kind of ['setup', 'teardown'] as const) {
    const text = given[kind];
    if (text === undefined) continue;
    const isPath = text.endsWith('.js') && !text.includes('\n') && !text.includes(';');
    const program = isPath ? await findProgram(text, location, projectDir) : text;
    if (program === undefined)
      throw new SetupError(`${location}: there is no ${kind} program ${text}.`, 'Give its path from qa/.');
    const problem = await server.diagnose(keeping(program));
    if (problem) {
      throw new SetupError(
        `${location}: line ${problem.line} of the ${kind} program${isPath ? ` ${text}` : ''}: ${problem.message}`,
        isPath ? problem.hint : `A ${kind} is a program, or the path of a .js file. Words belong among the steps.`,
      );
    }
    hooks[kind] = { name: isPath ? text : `in ${location}`, program };
  }
  return hooks;
}

async function findProgram(path: string, location: string, projectDir: string): Promise<string | undefined> {
  for (const base of [dirname(location), 'qa', '.']) {
    const program = await readTextIfAny(resolve(projectDir, base, path.replaceAll('\\', '/')));
    if (program !== undefined) return program;
  }
  return undefined;
}

/** Gives what the program remembers. It begins on the first line, so that errors name its own lines. */
function keeping(program: string): string {
  return `(() => { const qaKept = {}; const remember = (name, value) => { qaKept[name] = String(value); }; (() => { ${program}\n})(); return qaKept; })();`;
}

export function namesGivenBy({ program }: Hook): string[] {
  return rememberedBy(scoped(program));
}

export async function setUp(context: TestContext, hook: Hook): Promise<void> {
  const { driver } = context;
  const problem = await runHook(context, hook, driver.settings.signal);
  if (problem) throw new StepFailure('SETUP_FAILED', `The setup ${hook.name} failed: ${problem}`);
  await driver.look();
  // What the page did meanwhile is no fault of the first step.
  driver.activity.endOpening();
}

/** Gives a warning if it failed. The verdict stands either way. */
export async function tearDown(context: TestContext, hook: Hook): Promise<string | undefined> {
  const problem = await runHook(context, hook, AbortSignal.timeout(teardownLimitMs)).catch(describeError);
  return problem && `The teardown ${hook.name} failed: ${problem}`;
}

async function runHook({ driver, values }: TestContext, hook: Hook, signal: AbortSignal): Promise<string | undefined> {
  for (const name of firstArgumentsOf(scoped(hook.program), 'getSecret')) values.secrets.load(name);
  const { failure, value } = await driver.runOwn(keeping(hook.program), { signal });
  if (failure) return `${failure.message} (line ${failure.line})`;
  for (const [name, kept] of Object.entries(isMapping(value) ? value : {})) values.capture(name, String(kept));
  return undefined;
}
