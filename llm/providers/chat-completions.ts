// The wire format that OpenAI, Azure OpenAI, Gemini and compatible servers share.
import type { OpenAI } from 'openai';
import { z } from 'zod';
import type { Send } from '../send.ts';
import type { ModelSettings } from '../types.ts';
import type { Chat, Client, Completion, Message } from './provider.ts';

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

/** Google warns that below the default temperature, Gemini 3 and later may loop. */
const needsOwnTemperature = /(^|\/)gemini-(?![12]\.)/i;
/** These models cache a prompt up to a marker. By default that is at its end, where every question differs. */
const needsCacheMark = /^gpt-(5\.[6-9]|[6-9])/i;
/** vLLM counts the answer's limit against the window, and then speaks of it in one of these ways. */
const answerLimit = /max_(completion_)?tokens|in the completion|output tokens/i;

export function chatCompletions(settings: ModelSettings, send: Send): Pick<Client, 'optionalParameters' | 'complete'> {
  return {
    optionalParameters: {
      temperature: /temperature/i,
      reasoning_effort: /reasoning[_. ]effort|thinking/i,
      prompt_cache: /prompt_cache/i,
      max_completion_tokens: answerLimit,
      max_tokens: answerLimit,
      json_schema: /response_?format|schema/i,
      response_format: /response_?format|json_object/i,
    },
    async complete(chat, avoided, signal): Promise<Completion> {
      const { OpenAI } = await import('openai');
      const { choices, usage } = await send(signal, async (fetch) => {
        const client = new OpenAI({
          fetch,
          baseURL: settings.url,
          defaultQuery: { 'api-version': settings.apiVersion },
          apiKey: 'added when it is sent',
          maxRetries: 0,
          logLevel: 'off',
        });
        return reply.parse(await client.chat.completions.create(requestBody(settings, chat, avoided)));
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
  { model, effort }: ModelSettings,
  { name, schema, strict, messages, answerTokens }: Chat,
  avoided: ReadonlySet<string>,
): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const marksCache = needsCacheMark.test(model) && !avoided.has('prompt_cache');
  const body: OpenAI.ChatCompletionCreateParamsNonStreaming = {
    model,
    messages: messages.map((message) => toWireMessage(message, marksCache)),
  };
  if (marksCache) body.prompt_cache_options = { mode: 'explicit' };
  if (effort && !avoided.has('reasoning_effort')) body.reasoning_effort = effort;
  const reasons = (body.reasoning_effort ?? 'none') !== 'none';
  if (!avoided.has('temperature') && !reasons && !needsOwnTemperature.test(model)) body.temperature = 0;

  if (!avoided.has('max_completion_tokens')) body.max_completion_tokens = answerTokens;
  else if (!avoided.has('max_tokens')) body.max_tokens = answerTokens;

  if (!avoided.has('json_schema'))
    body.response_format = { type: 'json_schema', json_schema: { name, strict, schema } };
  else if (!avoided.has('response_format')) body.response_format = { type: 'json_object' };
  return body;
}

function toWireMessage({ role, text, images = [] }: Message, marksCache: boolean): OpenAI.ChatCompletionMessageParam {
  if (role === 'system' && marksCache)
    return { role, content: [{ type: 'text', text, prompt_cache_breakpoint: { mode: 'explicit' } }] };
  if (images.length === 0) return { role, content: text };
  const pictures = images.map(({ mimeType, base64 }): OpenAI.ChatCompletionContentPartImage => {
    return { type: 'image_url', image_url: { url: `data:${mimeType};base64,${base64}` } };
  });
  return { role: 'user', content: [{ type: 'text', text }, ...pictures] };
}
