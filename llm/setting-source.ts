import { unescape as decodeLeniently } from 'node:querystring';
import { ModelError } from './errors.ts';
import type { ModelOverrides } from './types.ts';

export type Env = Readonly<Record<string, string | undefined>>;

export interface Setting {
  name: string;
  description: string;
  default?: string;
  /** Another variable that is read when this one is unset. */
  alias?: string;
  /** The request field that overrides it. */
  field?: keyof ModelOverrides;
}

/** Reads settings from a request's fields and then from the environment. Empty text counts as unset. */
export class SettingSource {
  readonly #env: Env;
  readonly #overrides: ModelOverrides;

  constructor(env: Env, overrides: ModelOverrides) {
    this.#env = env;
    this.#overrides = overrides;
  }

  fromCaller({ field }: Setting): string | undefined {
    return (field && this.#overrides[field]?.trim()) || undefined;
  }

  fromEnv({ name, alias }: Setting): string | undefined {
    return this.#env[name]?.trim() || (alias && this.#env[alias]?.trim()) || undefined;
  }

  optional(setting: Setting): string | undefined {
    return this.fromCaller(setting) ?? this.fromEnv(setting) ?? setting.default;
  }

  required(setting: Setting): string {
    const value = this.optional(setting);
    if (value !== undefined) return value;
    const orField = setting.field ? `, or send ${setting.field}` : '';
    throw new ModelError('NOT_CONFIGURED', `The model's settings are incomplete: set ${setting.name}${orField}.`, {
      hint: setting.description,
    });
  }

  /** A value for a header. If the caller chose the endpoint, it can only come from the caller too. */
  credential(setting: Setting, endpoint: Setting): string | undefined {
    const value = this.fromCaller(endpoint) ? this.fromCaller(setting) : this.optional(setting);
    if (value && !/^[ -~]+$/.test(value)) throw this.invalid(setting, 'be one line of ASCII characters');
    return value;
  }

  /** A base URL without its query or final slash, and the header for any `user:password@` that it had. */
  url(setting: Setting, text = this.required(setting)): { url: string; headers: Record<string, string> } {
    if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) throw this.invalid(setting, 'be an http or https URL');
    if (text.length > 4_096) throw this.invalid(setting, 'be at most 4,096 characters long');
    const { origin, pathname, username, password } = new URL(text);
    const login = Buffer.from(decodeLeniently(`${username}:${password}`)).toString('base64');
    return {
      url: origin + pathname.replace(/\/+$/, ''),
      headers: username || password ? { authorization: `Basic ${login}` } : {},
    };
  }

  invalid(setting: Setting, must: string): ModelError {
    return new ModelError('NOT_CONFIGURED', `${this.fromCaller(setting) ? setting.field : setting.name} must ${must}.`);
  }
}
