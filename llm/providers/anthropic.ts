// Anthropic's own Messages API, since its compatible one enforces no schema and caches no prompt.
import { z } from 'zod';
import type { Setting } from '../setting-source.ts';
import type { Endpoint, ModelSettings } from '../types.ts';
import { type Chat, type Completion, largeModel, type Message, type Provider } from './provider.ts';

const settings = {
  key: { name: 'ANTHROPIC_API_KEY', description: "The key for Anthropic's API." },
  model: { name: 'ANTHROPIC_MODEL', description: 'The model to ask.', default: 'claude-haiku-5-5' },
  workspace: { name: 'ANTHROPIC_WORKSPACE_ID', description: 'The workspace to bill, for a key that belongs to none.' },
  url: {
    name: 'ANTHROPIC_BASE_URL',
    description: "Anthropic's API, or a gateway to it.",
    default: 'https://api.anthropic.com',
  },
} satisfies Record<string, Setting>;

const count = z.number().nullish();
const reply = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({
    input_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
    output_tokens: count,
  }),
});

const endings: Record<string, Completion['ending']> = {
  refusal: 'refused',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
};

export const anthropic: Provider = {
  settings,
  basics: settings,
  impliedBy: [settings.key],
  defaultEffort: 'low',

  readEndpoint(source): Endpoint {
    const { url, headers } = source.url(settings.url);
    headers['x-api-key'] = source.credential(settings.key, settings.url) ?? source.required(settings.key);
    headers['anthropic-version'] = '2023-06-01';
    const workspace = source.credential(settings.workspace, settings.url);
    if (workspace) headers['anthropic-workspace-id'] = workspace;
    const model = source.required(settings.model);
    return { url: url.replace(/\/v1$/, ''), headers, model, endpointFromCaller: false };
  },

  hints: () => ({
    unreachable: 'Check the network, and ANTHROPIC_BASE_URL if it is set.',
    unauthorized: 'Check ANTHROPIC_API_KEY. A key that belongs to no workspace also needs ANTHROPIC_WORKSPACE_ID.',
    notFound: 'Check ANTHROPIC_MODEL.',
  }),

  connect: (model, send) => ({
    ...largeModel(model),
    optionalParameters: { effort: /effort/i, schema: /output_config|output format|schema|grammar/i },
    async complete(chat, avoided, signal): Promise<Completion> {
      const request = { method: 'POST', body: JSON.stringify(requestBody(model, chat, avoided)) };
      const { content, stop_reason, usage } = await send(signal, async (fetch) =>
        reply.parse(await (await fetch(`${model.url}/v1/messages`, request)).json()),
      );
      const read = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
      return {
        text: content.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
        ending: endings[stop_reason ?? ''] ?? 'complete',
        promptTokens: read.reduce<number>((sum, tokens) => sum + (tokens ?? 0), 0),
        completionTokens: usage.output_tokens ?? undefined,
      };
    },
  }),
};

/** No temperature is sent, since current models refuse it. */
function requestBody({ model, effort }: ModelSettings, chat: Chat, avoided: ReadonlySet<string>): object {
  const { name, schema, strict, messages, answerTokens } = chat;
  const isSystem = ({ role }: Message): boolean => role === 'system';
  const output = {
    ...(effort && !avoided.has('effort') && { effort }),
    ...(strict && !avoided.has('schema') && { format: { type: 'json_schema', schema: { ...schema, title: name } } }),
  };
  return {
    model,
    max_tokens: answerTokens,
    system: messages.filter(isSystem).map(({ text }) => ({ type: 'text', text, cache_control: { type: 'ephemeral' } })),
    messages: messages.filter((message) => !isSystem(message)).map(toWireMessage),
    output_config: Object.keys(output).length > 0 ? output : undefined,
  };
}

function toWireMessage({ role, text, images = [] }: Message): object {
  const pictures = images.map(({ mimeType, base64 }) => {
    return { type: 'image', source: { type: 'base64', media_type: mimeType, data: base64 } };
  });
  return { role, content: [...pictures, { type: 'text', text }] };
}
