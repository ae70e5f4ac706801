// A local stand-in for a model's server. It speaks the real wire format, refuses what the real one would, and says
// whatever the test's `answer` returns.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Asked, anthropicMessages, chatCompletions, HttpFault, ollamaChat } from './wire-formats.ts';

export type { Asked };

class Said {
  constructor(
    readonly text: string,
    readonly ending?: 'length' | 'refusal',
  ) {}
}

/** An error reply. It asks for an immediate retry unless `headers` are given; `body` replaces the usual envelope. */
export const fault = (status: number, details: HttpFault['details'] = {}) => new HttpFault(status, details);
export const delayed = (ms: number, answer: unknown) => sleep(ms, answer, { ref: false });
export const refusal = (text: string) => new Said(text, 'refusal');
export const cutOff = (text: string) => new Said(text, 'length');

export interface EndpointOptions {
  /** Returns an object (sent as JSON), raw text, or one of the helpers above. It may be async. If it throws: a 400. */
  answer(asked: Asked): unknown;
  provider?: 'openai' | 'azure-openai' | 'ollama' | 'anthropic' | 'gemini';
  model?: string;
  vision?: boolean;
  contextTokens?: number;
  /** Parameters to refuse, such as `temperature` or `json_schema`. */
  unsupported?: string[];
}

const key = 'stand-in-key';

export async function startModelEndpoint(options: EndpointOptions) {
  const { answer, provider = 'openai', vision = true, contextTokens = 128_000, unsupported = [] } = options;
  const { model = 'stand-in' } = options;
  const format = { ollama: ollamaChat, anthropic: anthropicMessages }[provider] ?? chatCompletions;
  /** The questions that reached `answer`. */
  const requests: (Asked & { headers: IncomingHttpHeaders; body: Record<string, unknown> })[] = [];
  /** Every request, with those that were refused or only asked about the model. */
  const traffic: { url: string; headers: IncomingHttpHeaders; body: string }[] = [];

  function checkAccess({ headers }: IncomingMessage) {
    const sent = headers[{ 'azure-openai': 'api-key', anthropic: 'x-api-key' }[provider] ?? 'authorization']?.replace(
      'Bearer ',
      '',
    );
    if (sent === key || (provider === 'ollama' && !sent)) return;
    throw fault(401, { message: `Incorrect API key provided: ${sent}.`, code: 'invalid_api_key' });
  }

  function isChat({ pathname, searchParams }: URL) {
    if (provider !== 'azure-openai')
      return pathname === ({ ollama: '/api/chat', anthropic: '/v1/messages' }[provider] ?? '/v1/chat/completions');
    if (pathname === '/openai/v1/chat/completions') return !searchParams.has('api-version');
    return pathname === `/openai/deployments/${model}/chat/completions` && searchParams.has('api-version');
  }

  async function respond(request: IncomingMessage) {
    const text = await readText(request);
    traffic.push({ url: request.url, headers: request.headers, body: text });
    checkAccess(request);
    const url = new URL(request.url, 'http://localhost');
    if (provider === 'openai' && url.pathname === '/props') {
      return { default_generation_settings: { n_ctx: contextTokens }, modalities: { vision } };
    }
    const isShow = provider === 'ollama' && url.pathname === '/api/show';
    if (request.method !== 'POST' || !(isShow || isChat(url))) throw fault(404, { message: 'Resource not found' });
    const body = JSON.parse(text);
    if (body.model !== model) throw fault(404, { message: `model '${body.model}' not found` });
    if (!isShow) return chat(request, body);
    const capabilities = vision ? ['completion', 'vision'] : ['completion'];
    return { capabilities, model_info: { 'llama.context_length': contextTokens } };
  }

  async function chat({ headers }: IncomingMessage, body) {
    const asked = format.read(body, { unsupported });
    const count = (text: string) => Math.ceil(text.length / 4);
    const promptTokens = count(asked.system + asked.prompt);
    if (!vision && asked.images.length > 0) throw fault(400, { message: 'This model does not support image input.' });
    if (promptTokens > (provider === 'ollama' ? (body.options?.num_ctx ?? 4096) : contextTokens)) {
      throw fault(400, { message: 'The input exceeds the context length.', code: 'context_length_exceeded' });
    }
    requests.push({ ...asked, headers, body });
    const given = await answer(asked);
    if (given instanceof HttpFault) throw given;
    const said = given instanceof Said ? given : new Said(typeof given === 'string' ? given : JSON.stringify(given));
    return format.reply(model, said, [promptTokens, count(said.text)]);
  }

  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json');
    try {
      response.end(JSON.stringify(await respond(request)));
    } catch (error) {
      const { status, details } = error instanceof HttpFault ? error : fault(400, { message: String(error) });
      const { headers = { 'retry-after-ms': '0' }, message = 'The stand-in was told to fail.', body } = details;
      response.writeHead(status, headers).end(body ?? JSON.stringify(format.error({ ...details, message })));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = ['openai', 'gemini'].includes(provider) ? `${origin}/v1` : origin;
  const variables = {
    openai: { OPENAI_BASE_URL: url, OPENAI_TOKEN: key, OPENAI_MODEL: model },
    'azure-openai': { AZURE_OPENAI_ENDPOINT: url, AZURE_OPENAI_API_KEY: key, AZURE_OPENAI_DEPLOYMENT_NAME: model },
    anthropic: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key, ANTHROPIC_MODEL: model },
    gemini: { GEMINI_BASE_URL: url, GEMINI_API_KEY: key, GEMINI_MODEL: model },
    ollama: { OLLAMA_URL: url, OLLAMA_MODEL: model },
  };
  const env: Record<string, string> = { LLM_CLIENT: provider, ...variables[provider] };
  const close = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  return { url, env, requests, traffic, close, [Symbol.asyncDispose]: close };
}
