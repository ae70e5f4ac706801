import { type ProviderName, providerNames, providers } from './providers/index.ts';
import { type Env, type Setting, SettingSource } from './setting-source.ts';
import { type Effort, efforts, type ModelOverrides, type ModelSettings } from './types.ts';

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
  answerTokens: {
    name: 'LLM_ANSWER_TOKENS',
    description: 'The most tokens of one answer, with its reasoning. It stops a model that repeats itself.',
    default: '16384',
  },
  effort: {
    name: 'LLM_REASONING_EFFORT',
    description: `How hard the model reasons: ${efforts.join(', ')}. Unset, it is low for a hosted default model.`,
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
  const { readEndpoint, basics, defaultEffort } = providers[provider];
  const endpoint = readEndpoint(source);
  return {
    provider,
    ...endpoint,
    contextTokens: source.optional(general.contextTokens) ? readTokens(source, general.contextTokens, 1024) : undefined,
    answerTokens: readTokens(source, general.answerTokens, 256),
    effort: readEffort(source) ?? (endpoint.model === basics.model.default ? defaultEffort : undefined),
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

function readTokens(source: SettingSource, setting: Setting, least: number): number {
  const text = source.required(setting);
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw source.invalid(setting, `be a whole number from ${least}, such as 32768`);
}

function readEffort(source: SettingSource): Effort | undefined {
  const text = source.optional(general.effort)?.toLowerCase();
  const effort = efforts.find((one) => one === text);
  if (text && !effort) throw source.invalid(general.effort, `be one of ${efforts.join(', ')}`);
  return effort;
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
