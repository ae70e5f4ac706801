import { type CheckedProgram, checkProgram, type Verdict } from './check/checker.ts';
import { explain } from './explain-failure.ts';
import type { Json, SharedMemory, Signature } from './host.ts';
import { builtIns } from './library/index.ts';
import { defaultLimits, type Limits } from './limits.ts';
import { callAmong, runLiteralCalls } from './literal-calls.ts';
import type { Diagnostic, ProgramError } from './program-error.ts';
import { drive } from './runtime/driver.ts';
import { JsonWriter } from './runtime/json.ts';
import { Realm } from './runtime/realm.ts';
import { Run, type RunOptions, type Task } from './runtime/run.ts';
import { Scope, Script } from './runtime/scope.ts';
import { executeAll } from './runtime/statements.ts';
import { FunctionValue, type Value } from './runtime/values.ts';
import { hoist } from './runtime/variables.ts';
import type { Statement } from './syntax/ast.ts';

export type Outcome =
  | { ok: true; value: Json | undefined }
  | {
      ok: false;
      error: ProgramError;
      /**
       * Runs the top-level statements after the failing one that are direct calls of these commands, each on its own
       * and ignoring errors.
       * Of a program that failed its check it runs all such calls whose arguments are plain texts.
       */
      runClosingCalls(names: ReadonlySet<string>, options: RunOptions): Promise<void>;
    };

/** How far a run got. */
interface Progress {
  started: number;
  value?: Json;
}

/** Runs the programs of one session, one at a time, and keeps their globals in between. */
export class Interpreter {
  readonly #realm: Realm;

  constructor(limits: Partial<Limits> = {}, shared: SharedMemory = { resize: () => true, hint: '' }) {
    this.#realm = new Realm({ ...defaultLimits, ...limits }, shared, builtIns);
  }

  /** Finds what `run` would refuse, in the order of the source. Runs nothing. */
  check(source: string, signatures: ReadonlyMap<string, Signature>): Diagnostic[] {
    return this.#judge(source, signatures).errors?.map((error) => error.toDiagnostic()) ?? [];
  }

  /** Checks a program and runs it. Nothing that a program does makes this reject. */
  async run(source: string, options: RunOptions): Promise<Outcome> {
    const verdict = this.#judge(source, options.host.signatures);
    if (verdict.errors) {
      const runClosingCalls = (names: ReadonlySet<string>, closingOptions: RunOptions): Promise<void> =>
        runLiteralCalls(source, names, closingOptions);
      return { ok: false, error: verdict.errors[0], runClosingCalls };
    }

    const script = new Script(verdict.checked);
    const run = new Run(this.#realm, script, options);
    const progress: Progress = { started: 0 };
    const undoDeclarations = this.#watchDeclarations(verdict.checked);
    try {
      await drive(run, runTopLevel(run, progress)).finally(undoDeclarations);
      return { ok: true, value: progress.value };
    } catch (reason) {
      const remaining = verdict.checked.program.body.slice(progress.started);
      return {
        ok: false,
        error: await explain(run, reason),
        runClosingCalls: (names, closingOptions) => this.#runCalls(script, remaining, names, closingOptions),
      };
    } finally {
      this.#realm.settle();
    }
  }

  #judge(source: string, signatures: ReadonlyMap<string, Signature>): Verdict {
    const realm = this.#realm;
    const { bindings } = realm.globals;
    return checkProgram(source, {
      signatures,
      has: (name) => bindings.has(name) || realm.hasBuiltIn(name),
      holdsFunction: (name) => bindings.get(name)?.value instanceof FunctionValue,
      names: () => realm.names(),
    });
  }

  /** A top-level `let` or `const` that the run never reaches must leave its name as it was. */
  #watchDeclarations({ program, scopes }: CheckedProgram): () => void {
    const { bindings } = this.#realm.globals;
    const names = [...(scopes.byNode.get(program)?.names.keys() ?? [])];
    const before = names.map((name) => ({ name, binding: bindings.get(name) }));
    return () => {
      for (const { name, binding } of before) {
        if (bindings.get(name)?.ready !== false) continue;
        if (binding) bindings.set(name, binding);
        else bindings.delete(name);
      }
    };
  }

  async #runCalls(
    script: Script,
    statements: Statement[],
    names: ReadonlySet<string>,
    options: RunOptions,
  ): Promise<void> {
    // They share one budget, so that many of them cannot multiply it.
    const run = new Run(this.#realm, script, options);
    for (const statement of statements) {
      if (!callAmong(names, statement)) continue;
      await drive(run, runAlone(run, statement)).catch(() => run.release(0));
    }
    this.#realm.settle();
  }
}

function topScope(run: Run): Scope {
  const { globals, globalObject } = run.realm;
  return new Scope(globals, { script: run.script, self: globalObject, isTopLevel: true });
}

function* runTopLevel(run: Run, progress: Progress): Task<Value> {
  const { program, scopes } = run.script.checked;
  const scope = topScope(run);
  // The session pays for the program only if it keeps one of its functions, which the next count will show.
  run.realm.allowance -= run.script.weigh();
  run.borrow(0);
  const names = scopes.byNode.get(program);
  if (names) hoist(run, names, scope, run.realm.globals);

  let result: Value;
  for (const statement of program.body) {
    progress.started++;
    const jump = yield* executeAll(run, scope, [statement]);
    result = jump ? jump.value : run.completion;
    if (jump) break;
  }
  progress.started = program.body.length;
  progress.value = yield* new JsonWriter(run).write(run.hold(result));
  return undefined;
}

function* runAlone(run: Run, statement: Statement): Task<Value> {
  yield* executeAll(run, topScope(run), [statement]);
  return undefined;
}
