import type { ChatRequest, Ollama } from 'ollama/browser';
import { z } from 'zod';
import { abortable } from '../../util/abortable.ts';
import { ModelError } from '../errors.ts';
import type { Send } from '../send.ts';
import type { Setting } from '../setting-source.ts';
import { estimateTokens } from '../tokens.ts';
import type { Abilities, Endpoint, ModelSettings } from '../types.ts';
import { probeOnce } from './probe.ts';
import { type Chat, type Client, type Completion, modestContextTokens, type Provider } from './provider.ts';

const settings = {
  url: { name: 'OLLAMA_URL', field: 'ollamaUrl', description: 'The Ollama server.', default: 'http://localhost:11434' },
  model: { name: 'OLLAMA_MODEL', field: 'ollamaModel', description: 'The model to ask.', default: 'qwen3:8b' },
  key: { name: 'OLLAMA_API_KEY', field: 'ollamaApiKey', description: 'A bearer key, if the Ollama server needs one.' },
} satisfies Record<string, Setting>;

const description = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});
const reply = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

export const ollama: Provider = {
  settings,
  basics: settings,
  impliedBy: [settings.url, settings.model],

  readEndpoint(source): Endpoint {
    const text = source.required(settings.url);
    // Ollama's own tools take a bare host, with or without a port.
    const withScheme = text.includes('://') ? text : `http://${text}${/^[\w.-]+$/.test(text) ? ':11434' : ''}`;
    const { url, headers } = source.url(settings.url, withScheme);
    const key = source.credential(settings.key, settings.url);
    if (key) headers.authorization = `Bearer ${key}`;
    return {
      url: url.replace(/(?<!\/)\/(api|v1)$/, ''),
      headers,
      model: source.required(settings.model),
      endpointFromCaller: source.fromCaller(settings.url) !== undefined,
    };
  },

  hints: ({ model }) => ({
    unreachable: 'Check OLLAMA_URL, and that `ollama serve` is running.',
    unauthorized: 'Check OLLAMA_API_KEY. A request that sets ollamaUrl must bring its own ollamaApiKey.',
    notFound: `Run \`ollama pull ${model}\`, or set OLLAMA_MODEL to a name from \`ollama list\`.`,
  }),

  connect,
};

function connect(model: ModelSettings, send: Send): Client {
  async function call<T>(
    signal: AbortSignal,
    shape: z.ZodType<T>,
    use: (client: Ollama) => Promise<unknown>,
  ): Promise<T> {
    // The package's main entry reads an image from disk if its text happens to name a file.
    const { Ollama } = await import('ollama/browser');
    return send(signal, async (fetch) => shape.parse(await use(new Ollama({ host: model.url, fetch }))));
  }

  const describe = probeOnce((signal) => call(signal, description, (client) => client.show({ model: model.model })));

  function abilitiesFrom(told: z.infer<typeof description> | undefined): Abilities {
    const [, length] =
      Object.entries(told?.model_info ?? {}).find(([key]) => /^[^.]+\.context_length$/.test(key)) ?? [];
    return {
      vision: model.vision ?? told?.capabilities?.includes('vision') ?? false,
      contextTokens: Math.min(model.contextTokens ?? modestContextTokens, Number(length) || Number.POSITIVE_INFINITY),
    };
  }

  return {
    optionalParameters: { think: /\bthink/i, schema: /\bformat\b(?! of)|schema/i },
    vision: async () => abilitiesFrom(await describe()).vision,
    contextTokens: async () => abilitiesFrom(await describe()).contextTokens,
    async complete(chat, avoided, signal): Promise<Completion> {
      const told = await abortable(describe(), signal);
      const { vision, contextTokens } = abilitiesFrom(told);
      // Ollama can answer 200 after dropping images or the start of a prompt, and the answer would then be a guess.
      if (told && !vision && chat.messages.some(({ images }) => images?.length)) {
        throw new ModelError('REJECTED', `${model.model} takes no images.`, { hint: 'Choose a model with vision.' });
      }
      checkFits(chat, model.model, contextTokens);

      const request = requestBody(model, chat, contextTokens, avoided);
      const answer = await call(signal, reply, (client) => client.chat(request));
      return {
        text: answer.message.content,
        ending: answer.done_reason === 'length' ? 'cut-off' : 'complete',
        promptTokens: answer.prompt_eval_count,
        completionTokens: answer.eval_count,
      };
    },
  };
}

function checkFits({ messages }: Chat, model: string, contextTokens: number): void {
  const tokens = estimateTokens(messages.map(({ text }) => text).join('\n'));
  if (tokens <= contextTokens) return;
  throw new ModelError('TOO_LONG', `The question has about ${tokens} tokens, and ${model} takes ${contextTokens}.`, {
    hint: 'Raise LLM_CONTEXT_TOKENS, or use a model with a larger context window.',
  });
}

function requestBody(
  { model, effort }: ModelSettings,
  { name, schema, messages, answerTokens }: Chat,
  contextTokens: number,
  avoided: ReadonlySet<string>,
): ChatRequest & { stream: false; truncate: boolean; shift: boolean } {
  // Thinking makes a local model many times slower. gpt-oss cannot stop, only think less.
  const level = effort === 'none' ? undefined : effort;
  const think = /gpt-oss/i.test(model) ? (level ?? 'low') : level !== undefined;
  // With thinking off, some versions ignore the format for some models. An answer that was not JSON shows that.
  const formatWasIgnored = messages.some(({ role, text }) => role === 'assistant' && !text.startsWith('{'));
  return {
    model,
    messages: messages.map(({ role, text, images }) => ({
      role,
      content: text,
      images: images?.map(({ base64 }) => base64),
    })),
    stream: false,
    format: avoided.has('schema') ? 'json' : { ...schema, title: name },
    think: avoided.has('think') || (formatWasIgnored && !think) ? undefined : think,
    // An overflow should be an error, not a silently shortened prompt.
    truncate: false,
    shift: false,
    // The default window is as small as 4,096 tokens, and each change of size reloads the model.
    options: { temperature: 0, num_ctx: contextTokens, num_predict: Math.min(answerTokens, contextTokens >> 1) },
  };
}
