import { type ProviderName, providerNames, providers } from './providers/index.ts';
import { type Env, type Setting, SettingSource } from './setting-source.ts';
import type { ModelOverrides, ModelSettings } from './types.ts';

const general = {
  client: {
    name: 'LLM_CLIENT',
    field: 'llmClient',
    description: `The model's provider: ${providerNames.join(', ')}. Unset, it is the first of these that has settings.`,
  },
  contextTokens: {
    name: 'LLM_CONTEXT_TOKENS',
    description: "The model's context window, to which pages are cut. Unset, the model's server is asked.",
  },
  vision: {
    name: 'LLM_VISION',
    description: "Whether the model takes images: true or false. Unset, the model's server is asked.",
  },
  timeout: { name: 'LLM_TIMEOUT', description: 'The longest wait for one answer, such as 90s.', default: '10m' },
} satisfies Record<string, Setting>;

export const modelSettings: readonly { name: string; description: string; default?: string }[] = [
  ...Object.values(general),
  ...Object.values(providers).flatMap(({ settings }) => Object.values(settings)),
];

/** The variables that may hold a provider's credentials. A URL can have a password in it. */
export const credentialVariables: readonly string[] = Object.values(providers)
  .flatMap(({ basics }) => [basics.key, basics.url])
  .flatMap(({ name, alias }) => (alias ? [name, alias] : name));

/** Undefined if no model is configured. Throws `NOT_CONFIGURED`, naming the setting, if one is missing or wrong. */
export function readModelSettings(env: Env, overrides: ModelOverrides = {}): ModelSettings | undefined {
  const source = new SettingSource(env, overrides);
  const provider = chooseProvider(source);
  if (!provider) return undefined;
  return {
    provider,
    ...providers[provider].readEndpoint(source),
    contextTokens: readContextTokens(source),
    vision: readVision(source),
    timeoutMs: readTimeout(source),
  };
}

function chooseProvider(source: SettingSource): ProviderName | undefined {
  const named = source.optional(general.client)?.toLowerCase();
  if (named) {
    const provider = providerNames.find((name) => name === named);
    if (!provider) throw source.invalid(general.client, `be one of ${providerNames.join(', ')}`);
    return provider;
  }
  return (
    providerNames.find((name) => Object.values(providers[name].settings).some((one) => source.fromCaller(one))) ??
    providerNames.find((name) => providers[name].impliedBy.some((setting) => source.fromEnv(setting)))
  );
}

function readContextTokens(source: SettingSource): number | undefined {
  const text = source.optional(general.contextTokens);
  if (text === undefined) return undefined;
  if (!/^\d{4,9}$/.test(text) || Number(text) < 1024) {
    throw source.invalid(general.contextTokens, 'be a whole number from 1024, such as 32768');
  }
  return Number(text);
}

function readVision(source: SettingSource): boolean | undefined {
  const text = source.optional(general.vision);
  if (text === undefined) return undefined;
  if (!/^(true|false|1|0)$/i.test(text)) throw source.invalid(general.vision, 'be true or false');
  return /^(true|1)$/i.test(text);
}

function readTimeout(source: SettingSource): number {
  const unitMs: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000 };
  const parts = source.required(general.timeout).split(/(?<=[a-z])(?=\d)/);
  const total = parts.reduce((sum, part) => {
    const [, amount, unit = ''] = /^([\d.]+)(ms|s|m|h)$/.exec(part) ?? [];
    return sum + Number(amount) * (unitMs[unit] ?? 0);
  }, 0);
  if (!(total > 0)) throw source.invalid(general.timeout, 'be a duration with a unit, such as 90s or 10m');
  return total;
}
