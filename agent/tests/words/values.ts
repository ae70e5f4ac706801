import { randomInt } from 'node:crypto';
import { SetupError } from '../../base/errors.ts';
import { placeholder, placeholdersIn, secretNamed } from '../../base/placeholders.ts';
import type { Secrets } from '../../base/secrets.ts';

const today = /^today(?:\s*([+-])\s*(\d{1,5}))?$/i;

export function isAddressName(name: string): boolean {
  return /^email(:[a-z\d]+)?$/i.test(name);
}

/** The values of one run of a test. */
export class Values {
  /** Generated and captured: those that differ from run to run, so that programs name them and never hold them. */
  readonly current = new Map<string, string>();
  readonly secretNames = new Set<string>();
  /** The secrets that any step may use, since the user's notes name them. */
  sharedSecrets: string[] = [];
  readonly secrets: Secrets;
  readonly #given: Map<string, string>;
  readonly #today: string;

  readonly #mailbox: string | undefined;

  /** Fresh addresses are those of `mailbox` with a tag, or else at a domain that gets no real mail. */
  constructor(given: Record<string, string>, secrets: Secrets, timezone: string, mailbox?: string) {
    this.#mailbox = mailbox;
    this.#given = new Map(Object.entries(given));
    this.secrets = secrets;
    this.#today = new Intl.DateTimeFormat('sv', { timeZone: timezone }).format(new Date());
    // Letters only, since name fields often refuse digits. No vowels, so it spells nothing.
    this.current.set('unique', Array.from({ length: 8 }, () => 'bcdfghjklmnpqrstvwxz'.charAt(randomInt(20))).join(''));
    this.current.set('today', this.#today);
  }

  isGiven(name: string): boolean {
    return this.#given.has(name) || name.toLowerCase() === 'unique' || today.test(name);
  }

  /** Keeps a value that was read from the page. */
  capture(name: string, value: string): void {
    this.current.set(name, this.secrets.mask(value));
  }

  /** Writes out variables, and gives the other placeholders one spelling. */
  expand(text: string, within: string[] = []): string {
    return text.replace(placeholder, (_all, name: string) => {
      const given = this.#given.get(name);
      if (within.includes(name)) throw new SetupError(`The variable {{${name}}} is made from itself.`);
      if (given !== undefined) return this.expand(given, [...within, name]);
      const secretName = secretNamed(name);
      if (secretName) return `{{secret:${secretName}}}`;
      return this.isGiven(name) ? `{{${this.#generate(name)}}}` : `{{${name}}}`;
    });
  }

  /** Loads the secrets that a text names, and refuses names that will have no value when it runs. */
  require(text: string, captured: ReadonlySet<string>): void {
    for (const [, name = ''] of this.expand(text).matchAll(placeholder)) {
      const secretName = secretNamed(name);
      if (secretName) {
        this.secrets.load(secretName);
        this.secretNames.add(secretName);
      } else if (!captured.has(name) && !this.provide(name)) {
        throw new SetupError(
          `{{${name}}} has no value.`,
          `Give it under "variables", or capture it first: Remember ... as {{${name}}}.`,
        );
      }
    }
  }

  /** Whether a name has a value. `email` and `email:buyer` get a fresh address when nothing has given them one. */
  provide(name: string): boolean {
    if (this.current.has(name) || this.#given.has(name)) return true;
    if (!isAddressName(name)) return false;
    const tag = [this.current.get('unique'), ...name.toLowerCase().split(':').slice(1)].join('.');
    this.current.set(name, this.#mailbox?.replace('@', `+${tag}@`) ?? `qa.${tag}@example.com`);
    return true;
  }

  /** With the names of generated values and secrets left in them. */
  variables(): Record<string, string> {
    return Object.fromEntries([...this.#given].map(([name, value]) => [name, this.expand(value)]));
  }

  /** The text as the page will show it. Secrets stay as they are named. */
  resolve(text: string): string {
    return this.expand(text).replace(placeholder, (all, name: string) => this.current.get(name) ?? all);
  }

  /** For reports: all but the generated values that neither a text nor a variable names. */
  usedIn(text: string): Record<string, string> {
    const named = placeholdersIn([text, ...this.#given.values()].join()).map((name) => name.toLowerCase());
    const isIdle = (name: string): boolean => ['unique', 'today'].includes(name) && !named.includes(name);
    return Object.fromEntries(Object.entries(this.all()).filter(([name]) => !isIdle(name)));
  }

  all(): Record<string, string> {
    const given = [...this.#given].map(([name, value]) => [name, this.resolve(value)]);
    return Object.fromEntries([...given, ...this.current]);
  }

  #generate(spelling: string): string {
    const [isDate, sign = '+', days = '0'] = today.exec(spelling) ?? [];
    if (!isDate) return 'unique';
    const name = Number(days) === 0 ? 'today' : `today${sign}${Number(days)}`;
    const date = new Date(Date.parse(this.#today) + Number(sign + days) * 86_400_000);
    this.current.set(name, date.toISOString().slice(0, 10));
    return name;
  }
}
