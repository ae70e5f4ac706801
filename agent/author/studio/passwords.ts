// A step has a secret's name wherever the person gave its value.

import { escapeRegExp } from '../../../util/escape.ts';
import type { Secrets } from '../../base/secrets.ts';
import { notNamed, projectSecrets, secretsIn } from '../../project/named-secrets.ts';
import { quoted, type WorkbenchOptions } from '../draft.ts';

const placeholderOf = (name: string): string => `{{secret:${name}}}`;

export class Passwords {
  readonly #secrets: Secrets;
  readonly #options: WorkbenchOptions;
  /** The names that were made up here. */
  readonly #own: string[] = [];

  constructor(secrets: Secrets, options: WorkbenchOptions) {
    this.#secrets = secrets;
    this.#options = options;
  }

  /** The project's own name for a password, or else a new one that no variable has. */
  async name(password: string): Promise<{ placeholder: string; newName?: string }> {
    const { env } = this.#options;
    const { byName } = this.#secrets;
    const named = await this.#namedByProject();
    this.#secrets.loadNamedIn(named.flatMap((name) => (env[name] === password ? placeholderOf(name) : [])).join(''));
    const known = Object.keys(byName).find((name) => byName[name] === password);
    if (known) return { placeholder: placeholderOf(known) };
    let newName = 'QA_PASSWORD';
    for (let count = 2; newName in env || newName in byName || named.includes(newName); count++)
      newName = `QA_PASSWORD_${count}`;
    this.#secrets.provide(newName, password);
    this.#own.push(newName);
    return { placeholder: placeholderOf(newName), newName };
  }

  /**
   * Puts its name where a secret stands as a word of its own. A mask would hide it too, but the step would then type
   * the mask.
   */
  conceal(text: string): string {
    const names = new Map<string, string>();
    for (const [name, value] of Object.entries(this.#secrets.byName))
      for (const spelling of [value, quoted(value).slice(1, -1)]) if (spelling) names.set(spelling, name);
    if (names.size === 0) return text;
    const spellings = [...names.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
    const word = new RegExp(String.raw`\{\{.*?\}\}|(?<![\p{L}\p{N}])(${spellings.join('|')})(?![\p{L}\p{N}])`, 'gu');
    return text.replace(word, (whole, spelling?: string) =>
      spelling ? placeholderOf(String(names.get(spelling))) : whole,
    );
  }

  /** A test is one of the project's files, so saving one must not be a way to name more secrets. */
  async requireNamed(text: string): Promise<void> {
    const named = [...(await this.#namedByProject()), ...this.#own];
    const added = secretsIn(text).find((name) => !named.includes(name));
    if (added) throw notNamed(added);
  }

  #namedByProject(): Promise<string[]> {
    return projectSecrets(this.#options.projectDir, { anyFolder: true });
  }
}
