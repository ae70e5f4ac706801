import { SetupError } from './errors.ts';
import { placeholdersIn, secretNamed } from './placeholders.ts';

/** The secrets of a run. Everything that leaves the agent passes through `mask`. */
export class Secrets {
  readonly byName: Record<string, string> = {};
  readonly #env: NodeJS.ProcessEnv;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  load(name: string): void {
    const value = this.#env[name];
    if (!value)
      throw new SetupError(`The secret ${name} is not set.`, `Set the environment variable ${name}.`, 'SECRET_MISSING');
    this.byName[name] = value;
  }

  /** Loads those that a text names and the environment has. */
  loadNamedIn(text: string): string[] {
    const names = placeholdersIn(text)
      .flatMap((name) => secretNamed(name) ?? [])
      .filter((name) => this.#env[name]);
    for (const name of names) this.load(name);
    return [...new Set(names)];
  }

  /** A copy of plain data, with every text masked that is not a word or path of our own. */
  maskAll<Data>(data: Data): Data {
    const isOurs = (key: string): boolean =>
      /^(type|verdict|rung|outcome|kind|role|level|screenshot|file|runId|startedAt|class|by|cause)$/.test(key);
    return JSON.parse(
      JSON.stringify(data, (key, value) => (typeof value === 'string' && !isOurs(key) ? this.mask(value) : value)),
    );
  }

  mask(text: string): string {
    const forms = Object.entries(this.byName).flatMap(([name, value]) =>
      [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)].map((form) => ({ name, form })),
    );
    if (!forms.some(({ form }) => text.includes(form))) return text;
    const escaped = forms
      .map(({ form }) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      .sort((a, b) => b.length - a.length);
    // A secret such as "secret" must not be found in the placeholders that hide it.
    const pattern = new RegExp(['\\{\\{secret:\\w+\\}\\}', '<secret>', ...escaped].join('|'), 'g');
    return text.replace(pattern, (found) => (forms.some(({ form }) => form === found) ? '<secret>' : found));
  }
}
