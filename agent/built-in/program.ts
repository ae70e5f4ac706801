// Programs of the user's, which run in a test's browser: as a step, a setup or a teardown.
import { dirname, relative, resolve } from 'node:path';
import type { Failure, MessageReply } from '../../sdk/protocol.ts';
import { isObject } from '../../util/json.ts';
import { SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import { readTextIfAny } from '../base/files.ts';
import { scoped } from '../code/assemble.ts';
import { firstArgumentsOf } from '../code/outline.ts';
import type { Server } from '../driver/server.ts';
import type { Routine, TestContext } from '../step/context.ts';
import type { Step } from '../step/step.ts';
import { rememberedBy } from '../step/validate-code.ts';
import { didNotHold, held, nothingChecked } from './checks.ts';

export interface Program {
  /** Its path as the test gives it, or the file that it is written in. */
  name: string;
  program: string;
}

export interface Project {
  projectDir: string;
  server: Server;
}

/** Reads a program of the test or suite at `location`, and has the server check it. */
export async function readProgram(
  text: string,
  { kind, location }: { kind: 'setup' | 'teardown' | 'step'; location: string },
  { projectDir, server }: Project,
): Promise<Program> {
  const isPath = kind === 'step' || (text.endsWith('.js') && !text.includes('\n') && !text.includes(';'));
  const what = kind === 'step' ? 'program' : `${kind} program`;
  const paths = [dirname(location), 'qa', '.'].map((base) => resolve(projectDir, base, text.replaceAll('\\', '/')));
  // Anyone who can write a ticket can write a step, and a run keeps what it downloads in .baas.
  const allowed = paths.filter((path) => kind !== 'step' || !relative(projectDir, path).startsWith('.'));
  let program = isPath ? undefined : text;
  for (const path of allowed) program ??= await readTextIfAny(path);
  if (program === undefined)
    throw new SetupError(`${location}: there is no ${what} ${text}.`, 'Give its path from qa/.');
  const problem = await server.diagnose(keeping(program));
  if (!problem) return { name: isPath ? text : `in ${location}`, program };
  throw new SetupError(
    `${location}: line ${problem.line} of the ${what}${isPath ? ` ${text}` : ''}: ${problem.message}`,
    isPath ? problem.hint : `A ${kind} is a program, or the path of a .js file. Words belong among the steps.`,
  );
}

/** Gives what the program remembers. It begins on the first line, so that errors name its own lines. */
function keeping(program: string): string {
  return `(() => { const qaKept = {}; const remember = (name, value) => { qaKept[name] = String(value); }; (() => { ${program}\n})(); return qaKept; })();`;
}

export function namesGivenBy({ program }: Program): string[] {
  return rememberedBy(scoped(program));
}

/** Runs it with the test's values, and keeps those that it remembers. */
export async function runProgram(
  { driver, values }: TestContext,
  { program }: Program,
  signal: AbortSignal,
): Promise<MessageReply> {
  for (const name of firstArgumentsOf(scoped(program), 'getSecret')) values.secrets.load(name);
  for (const name of firstArgumentsOf(scoped(program), 'getValue')) values.provide(name);
  const reply = await driver.runOwn(keeping(program), { signal });
  for (const [name, kept] of Object.entries(isObject(reply.value) ? reply.value : {}))
    values.capture(name, String(kept));
  return reply;
}

export function accountOf({ message, line }: Failure): string {
  return `${message} (line ${line})`;
}

/** An assertion that found the app wrong. Any other failure may be the program's own. */
export function isFailedAssertion({ driver }: TestContext, { code, command }: Failure): boolean {
  return code === 'ASSERTION_FAILED' || (code === 'ELEMENT_NOT_FOUND' && driver.commands.isAssertion(command));
}

export async function runProgramStep(step: Step, program: Program): Promise<Routine> {
  const { context } = step;
  const { driver } = context;
  step.record.program = scoped(program.program);
  const { failure, trace } = await runProgram(context, program, driver.settings.signal);
  await driver.look();
  if (failure && isFailedAssertion(context, failure)) {
    const { expected, actual } =
      failure.command === 'assertThat' ? { expected: undefined, actual: undefined } : failure;
    throw didNotHold(step, new StepFailure('CHECK_FAILED', `${program.name}: ${accountOf(failure)}`), {
      expected,
      actual,
    });
  }
  if (failure) {
    const code = failure.netError ? 'APP_UNAVAILABLE' : 'PROGRAM_FAILED';
    throw new StepFailure(code, `${program.name} stopped: ${accountOf(failure)}`);
  }
  const hasChecked = trace.some(({ command, failed }) => driver.commands.isAssertion(command) && !failed);
  return { ...(hasChecked ? held(step) : nothingChecked), ownProgram: program.program };
}
