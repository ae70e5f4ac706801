// Setup and teardown: programs of the user's that run in a test's browser, before and after its steps.

import { dirname, resolve } from 'node:path';
import { type BaasClient, quote } from '../../sdk/index.ts';
import { describeError, SetupError, StepEnd } from '../base/errors.ts';
import { readTextIfAny } from '../base/files.ts';
import { scoped } from '../code/assemble.ts';
import { isMapping } from '../project/yaml-file.ts';
import { rememberedBy } from '../step/admit.ts';
import type { Settings } from '../tests/test.ts';
import { uniqueValue } from './export.ts';
import type { OpenStage } from './open-stage.ts';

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
  { projectDir, client }: { projectDir: string; client: BaasClient },
): Promise<Hooks> {
  const hooks: Hooks = {};
  for (const kind of ['setup', 'teardown'] as const) {
    const text = given[kind];
    if (text === undefined) continue;
    const isPath = /^[^\n;]+\.js$/.test(text);
    const program = isPath ? await findProgram(text, location, projectDir) : text;
    if (program === undefined)
      throw new SetupError(`${location}: there is no ${kind} program ${text}.`, 'Give its path from qa/.');
    const [problem] = await client.check(keeping(program));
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
  return rememberedBy(program);
}

export async function setUp(stage: OpenStage, hook: Hook): Promise<void> {
  const problem = await runHook(stage, hook, stage.signal);
  if (problem) throw new StepEnd('broken', `The setup ${hook.name} failed: ${problem}`);
  await stage.browser.look();
  // What the page did meanwhile is no fault of the first step.
  stage.browser.activity.endStep();
}

/** Gives a warning if it failed. The verdict stands either way. */
export async function tearDown(stage: OpenStage, hook: Hook): Promise<string | undefined> {
  const problem = await runHook(stage, hook, AbortSignal.timeout(teardownLimitMs)).catch(describeError);
  return problem && `The teardown ${hook.name} failed: ${problem}`;
}

async function runHook(stage: OpenStage, { program }: Hook, signal: AbortSignal): Promise<string | undefined> {
  const { session, values, secrets, site } = stage;
  for (const [, name = ''] of program.matchAll(/getSecret\(\s*['"`](\w+)/g)) secrets.load(name);
  const { failure, value } = await session.tryRun(keeping(program), {
    values: { ...values.all(), url: site.base },
    secrets: secrets.byName,
    onError: 'stop',
    timeout: '1h',
    signal,
  });
  if (failure) return `${failure.message} (line ${failure.line})`;
  for (const [name, kept] of Object.entries(isMapping(value) ? value : {}))
    values.current.set(name, secrets.mask(String(kept)));
  return undefined;
}

/** The hook as a part of an exported program, in which generated and captured values are made anew. */
export function plainHook({ values, site }: OpenStage, { program }: Hook): string {
  const { unique: _ofThisRun, ...given } = values.all();
  return scoped(
    [
      ...(program.includes('unique') ? [uniqueValue] : []),
      `const getValue = (name) => qa.values[name] ?? (${quote({ ...given, url: site.base })})[name] ?? '';`,
      program,
    ].join('\n'),
  );
}
