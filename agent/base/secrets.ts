import { Masker } from '../../masking/index.ts';
import { SetupError } from './errors.ts';
import { placeholdersIn, secretNamed } from './placeholders.ts';

const ownFields =
  'type verdict rung outcome kind role level screenshot file old new difference video sessionId runId startedAt class by cause'.split(
    ' ',
  );

/** The secrets of a run. Everything that leaves the agent passes through `mask`. */
export class Secrets {
  readonly byName: Record<string, string> = {};
  readonly #env: NodeJS.ProcessEnv;
  #refusalOf?: (name: string) => Error | undefined;
  readonly #masker = new Masker({ ownFields: ownFields, placeholders: /\{\{secret:\w+\}\}/g });

  constructor(env: NodeJS.ProcessEnv, refusalOf?: (name: string) => Error | undefined) {
    this.#env = env;
    this.#refusalOf = refusalOf;
  }

  /** Adds a secret that a person has just typed, and that is in no environment variable. */
  provide(name: string, value: string): void {
    this.byName[name] = value;
  }

  /** Refuses every secret from now on. Those that were loaded are still masked. */
  withhold(reason: Error): void {
    this.#upToDate();
    for (const name of Object.keys(this.byName)) delete this.byName[name];
    this.#refusalOf = () => reason;
  }

  load(name: string): void {
    if (Object.hasOwn(this.byName, name)) return;
    const refusal = this.#refusalOf?.(name);
    if (refusal) throw refusal;
    const value = this.#env[name];
    if (!value)
      throw new SetupError(`The secret ${name} is not set.`, `Set the environment variable ${name}.`, 'SECRET_MISSING');
    this.byName[name] = value;
  }

  /** Loads those that a text names, the environment has and a test may use. */
  loadNamedIn(text: string): string[] {
    const names = placeholdersIn(text)
      .flatMap((name) => secretNamed(name) ?? [])
      .filter((name) => this.#env[name] && !this.#refusalOf?.(name));
    for (const name of names) this.load(name);
    return [...new Set(names)];
  }

  /** A copy of plain data with secrets masked, except in the fields that hold our own codes and paths. */
  maskAll<Data>(data: Data): Data {
    return this.#upToDate().maskData(JSON.parse(JSON.stringify(data)));
  }

  mask(text: string): string {
    return this.#upToDate().mask(text);
  }

  #upToDate(): Masker {
    this.#masker.add(Object.values(this.byName));
    return this.#masker;
  }
}
