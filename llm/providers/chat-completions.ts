// The wire format that OpenAI, Azure OpenAI and compatible servers share.
import type { OpenAI } from 'openai';
import { z } from 'zod';
import type { Transport } from '../transport.ts';
import type { Abilities, ModelSettings } from '../types.ts';
import { type Chat, type Client, type Completion, type Message, maxAnswerTokens } from './provider.ts';

const count = z.number().optional().catch(undefined);
const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).optional(),
});
const reply = z.object({
  choices: z.tuple([choice], z.unknown()),
  usage: z.object({ prompt_tokens: count, completion_tokens: count }).nullish(),
});

/** Families of hosted models whose members take images and at least 128,000 tokens. */
export function isLargeHostedModel(model: string): boolean {
  return /(^|\/)(gpt-(4o|4\.\d|[5-9])|o3(?!-mini)|o4|gemini|claude)/i.test(model);
}

export function chatCompletions(
  settings: ModelSettings,
  transport: Transport,
  abilities: () => Promise<Abilities>,
): Client {
  return {
    abilities,
    optionalParameters: {
      temperature: /temperature/i,
      // vLLM counts the answer's limit against the window, and then speaks of tokens "in the completion".
      max_completion_tokens: /max_(completion_)?tokens|in the completion/i,
      max_tokens: /max_(completion_)?tokens|in the completion/i,
      json_schema: /response_?format|schema/i,
      response_format: /response_?format|json_object/i,
    },
    async complete(chat, avoided, signal): Promise<Completion> {
      const { OpenAI } = await import('openai');
      const { choices, usage } = await transport(signal, async (fetch) => {
        const client = new OpenAI({
          fetch,
          baseURL: settings.url,
          defaultQuery: { 'api-version': settings.apiVersion },
          apiKey: 'added by the transport',
          maxRetries: 0,
          logLevel: 'off',
        });
        return reply.parse(await client.chat.completions.create(requestBody(settings.model, chat, avoided)));
      });
      const [{ message, finish_reason: reason }] = choices;
      const isRefused = message?.refusal || reason === 'content_filter';
      return {
        text: message?.refusal || message?.content || '',
        ending: isRefused ? 'refused' : reason === 'length' ? 'cut-off' : 'complete',
        promptTokens: usage?.prompt_tokens,
        completionTokens: usage?.completion_tokens,
      };
    },
  };
}

function requestBody(
  model: string,
  { name, schema, strict, messages }: Chat,
  avoided: ReadonlySet<string>,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const body: OpenAI.ChatCompletionCreateParamsNonStreaming = { model, messages: messages.map(toWireMessage) };
  if (!avoided.has('temperature')) body.temperature = 0;

  if (!avoided.has('max_completion_tokens')) body.max_completion_tokens = maxAnswerTokens;
  else if (!avoided.has('max_tokens')) body.max_tokens = maxAnswerTokens;

  if (!avoided.has('json_schema'))
    body.response_format = { type: 'json_schema', json_schema: { name, strict, schema } };
  else if (!avoided.has('response_format')) body.response_format = { type: 'json_object' };
  return body;
}

function toWireMessage({ role, text, images = [] }: Message): OpenAI.ChatCompletionMessageParam {
  if (images.length === 0) return { role, content: text };
  const pictures = images.map(({ mimeType, base64 }): OpenAI.ChatCompletionContentPartImage => {
    return { type: 'image_url', image_url: { url: `data:${mimeType};base64,${base64}` } };
  });
  return { role: 'user', content: [{ type: 'text', text }, ...pictures] };
}
