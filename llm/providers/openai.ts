import { z } from 'zod';
import { RequestFault, type Send } from '../send.ts';
import type { Setting } from '../setting-source.ts';
import type { Abilities, Endpoint } from '../types.ts';
import { chatCompletions, isLargeHostedModel } from './chat-completions.ts';
import { probeOnce } from './probe.ts';
import { type Client, largeContextTokens, modestContextTokens, type Provider } from './provider.ts';

const hostedUrl = 'https://api.openai.com/v1';

const settings = {
  token: {
    name: 'OPENAI_TOKEN',
    alias: 'OPENAI_API_KEY',
    field: 'openaiToken',
    description: 'The key for OpenAI or a compatible server. OPENAI_API_KEY works too.',
  },
  model: { name: 'OPENAI_MODEL', field: 'openaiModel', description: 'The model to ask.', default: 'gpt-6-luna' },
  organization: {
    name: 'OPENAI_ORGANIZATION',
    field: 'openaiOrganization',
    description: 'The OpenAI organization to bill.',
  },
  url: {
    name: 'OPENAI_BASE_URL',
    description: 'A compatible server, such as llama.cpp, vLLM or OpenRouter. Most such URLs end in /v1.',
    default: hostedUrl,
  },
} satisfies Record<string, Setting>;

export const openai: Provider = {
  settings,
  basics: { model: settings.model, url: settings.url, key: settings.token },
  impliedBy: [settings.token, settings.url],
  defaultEffort: 'low',

  readEndpoint(source): Endpoint {
    const { url, headers } = source.url(settings.url);
    if (url === hostedUrl) source.required(settings.token);
    const token = source.credential(settings.token, settings.url);
    if (token) headers.authorization = `Bearer ${token}`;
    const organization = source.credential(settings.organization, settings.url);
    // A caller's own key does not belong to the organization in the server's settings.
    const isForeign = source.fromCaller(settings.token) && !source.fromCaller(settings.organization);
    if (organization && !isForeign) headers['openai-organization'] = organization;
    return { url, headers, model: source.required(settings.model), endpointFromCaller: false };
  },

  hints: () => ({
    unreachable: 'Check OPENAI_BASE_URL, and that the server is running.',
    unauthorized: 'Check OPENAI_TOKEN, or openaiToken in the request.',
    notFound: 'Check OPENAI_MODEL and OPENAI_BASE_URL, which for most servers ends in /v1.',
  }),

  connect(model, send): Client {
    const probe = probeOnce((signal) => askServer(model, send, signal));
    const told = async (): Promise<Partial<Abilities> | undefined> => (model.url === hostedUrl ? undefined : probe());
    const isLarge = isLargeHostedModel(model.model);
    const guess = isLarge ? largeContextTokens : modestContextTokens;
    return {
      ...chatCompletions(model, send),
      vision: async () => model.vision ?? (await told())?.vision ?? isLarge,
      contextTokens: async () => model.contextTokens ?? (await told())?.contextTokens ?? guess,
    };
  },
};

const llamaCppProps = z.object({
  default_generation_settings: z.object({ n_ctx: z.number().positive() }),
  modalities: z.object({ vision: z.boolean() }).optional(),
});
const tokens = z.number().positive().optional().catch(undefined);
const listedModel = z.object({
  id: z.string(),
  owned_by: z.string().nullish(),
  max_model_len: tokens, // vLLM
  context_length: tokens, // OpenRouter
  context_window: tokens, // Groq
  architecture: z
    .object({ input_modalities: z.array(z.string()) })
    .optional()
    .catch(undefined),
});
const modelList = z.object({ data: z.array(listedModel) });
/** Ollama's compatible API cannot ask for a larger window than its default, and silently cuts what does not fit. */
const ollamaContextTokens = 4_096;

/** OpenAI's format has no way to ask for a model's abilities, but many servers add one. */
async function askServer(endpoint: Endpoint, send: Send, signal: AbortSignal): Promise<Partial<Abilities>> {
  const get = <T>(url: string, shape: z.ZodType<T>): Promise<T | undefined> =>
    send(signal, async (fetch) => shape.parse(await (await fetch(url)).json())).catch((error: unknown) => {
      const status = error instanceof RequestFault ? error.details.status : undefined;
      if (status === undefined || status === 503) throw error;
      return undefined;
    });

  const props = await get(`${endpoint.url.replace(/\/v1$/, '')}/props`, llamaCppProps);
  if (props) return { contextTokens: props.default_generation_settings.n_ctx, vision: !!props.modalities?.vision };
  const models = (await get(`${endpoint.url}/models`, modelList))?.data ?? [];
  if (models.some(({ owned_by }) => owned_by === 'library')) return { contextTokens: ollamaContextTokens };
  // OpenRouter takes a suffix, such as ":nitro", that its list may leave out.
  const [listed] = [endpoint.model, endpoint.model.split(':')[0]].flatMap((id) =>
    models.filter((one) => one.id === id),
  );
  return {
    contextTokens: listed?.max_model_len ?? listed?.context_length ?? listed?.context_window,
    vision: listed?.architecture?.input_modalities.includes('image'),
  };
}
