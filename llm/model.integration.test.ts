import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { retryPauseMs } from './faults.ts';
import { createModel, credentialVariables, readModelSettings } from './index.ts';
import { RequestFault } from './send.ts';
import { cutOff, delayed, fault, refusal, startModelEndpoint } from './testing/endpoint.ts';

const question = {
  name: 'pick a colour',
  system: 'You pick colours.',
  prompt: 'Which colour is “grass”?',
  schema: z.object({ colour: z.enum(['green', 'red']), note: z.string().min(2).optional() }),
};
const green = { colour: 'green', note: null };
const picture = { mimeType: 'image/png', base64: 'iVBORw0KGgo=' };

/** Gives the answers in turn, and then repeats the last. */
async function start(answers, { env = {}, ...options } = {}) {
  const answer = () => (answers.length > 1 ? answers.shift() : answers[0]);
  const endpoint = await startModelEndpoint({ answer, ...options });
  onTestFinished(endpoint.close);
  return { ...endpoint, model: createModel(readModelSettings({ ...endpoint.env, ...env })) };
}

describe.each(['openai', 'azure-openai', 'ollama', 'anthropic', 'gemini'])('%s', (provider) => {
  test('answers a question with an image, and counts what the server counted', async () => {
    const { model, requests } = await start([green], { provider });
    const { value, usage } = await model.ask({ ...question, images: [picture] });
    expect(value).toEqual({ colour: 'green' });
    expect(requests).toMatchObject([
      { name: 'pick_a_colour', prompt: question.prompt, images: [{ base64: picture.base64 }] },
    ]);
    expect(requests[0].system).toMatch(/^You pick colours\..*colour: "green"\|"red".*minLength 2/s);
    const promptTokens = Math.ceil((requests[0].system + question.prompt).length / 4);
    expect(usage).toEqual({ promptTokens, completionTokens: 8, calls: 1 });
  });

  test('an invalid answer gets one repair, which says what was wrong', async () => {
    const { model, requests } = await start([{ colour: 'blue' }, green, 'No idea.'], { provider });
    expect(await model.ask(question)).toMatchObject({ value: { colour: 'green' }, usage: { calls: 2 } });
    expect(requests[1].correction).toMatch(/colour: .*"green"/);
    await expect(model.ask(question)).rejects.toMatchObject({ code: 'INVALID_ANSWER', usage: { calls: 2 } });
    expect(requests).toHaveLength(4);
  });

  test('an answer that was cut off is no answer, even if it parses', async () => {
    const { model } = await start([cutOff(JSON.stringify(green))], { provider });
    await expect(model.ask(question)).rejects.toMatchObject({ code: 'CUT_OFF', usage: { calls: 1 } });
  });

  test('passing faults are retried, a bounded number of times', async () => {
    const { model, requests } = await start([fault(429), fault(503), green, fault(500)], { provider });
    expect((await model.ask(question)).usage.calls).toBe(1);
    await expect(model.ask(question)).rejects.toMatchObject({
      code: 'UNREACHABLE',
      message: expect.stringMatching(/answered 500/),
    });
    expect(requests).toHaveLength(3 + 4);
  });

  test('a time limit and a signal each end the wait', async () => {
    const { model, requests } = await start([delayed(600_000, green)], { provider });
    const caller = new AbortController();
    const cancelled = model.ask({ ...question, signal: caller.signal });
    await expect.poll(() => requests.length, { timeout: 30_000 }).toBe(1);
    caller.abort(new Error('hung up'));
    await expect(cancelled).rejects.toThrow(/^hung up$/);
    await expect(model.ask({ ...question, timeoutMs: 50 })).rejects.toMatchObject({ code: 'TIMEOUT' });
  });

  test('too long a question, and images for a model without vision, are errors', async () => {
    const { model, requests } = await start([green], { provider, contextTokens: 2048, vision: false });
    await expect(model.ask({ ...question, prompt: 'word '.repeat(3000) })).rejects.toMatchObject({ code: 'TOO_LONG' });
    await expect(model.ask({ ...question, images: [picture] })).rejects.toThrow(/image/);
    expect(requests).toEqual([]);
  });

  test('a wrong key is not repeated in the error, and a server that is down is named', async () => {
    const env = Object.fromEntries(
      credentialVariables.filter((name) => /KEY|TOKEN/.test(name)).map((name) => [name, 'the-wrong-key']),
    );
    const { model, url, close } = await start([green], { provider, env });
    await expect(model.ask(question)).rejects.toMatchObject({
      code: 'REJECTED',
      message: expect.stringMatching(/401: Incorrect API key provided: \*\*\*\.$/),
      hint: expect.stringMatching(/_TOKEN|_KEY/),
    });
    await close();
    await expect(model.ask(question)).rejects.toMatchObject({
      code: 'UNREACHABLE',
      message: expect.stringContaining(url),
    });
    expect((await model.abilities()).contextTokens).toBeGreaterThan(0);
  });
});

test.each([
  ['openai', ['temperature'], { temperature: undefined, max_completion_tokens: 16_384 }],
  ['openai', ['max_completion_tokens'], { max_tokens: 16_384, temperature: 0 }],
  ['openai', ['json_schema'], { response_format: { type: 'json_object' } }],
  ['openai', ['response_format', 'max_completion_tokens', 'max_tokens'], { response_format: undefined }],
  ['ollama', ['think', 'json_schema'], { think: undefined, format: 'json' }],
])('%s without %s: the request adapts, once', async (provider, unsupported, expected) => {
  const { model, requests, traffic } = await start([green], { provider, unsupported });
  await model.ask(question);
  const before = traffic.length;
  await model.ask(question);
  expect(traffic).toHaveLength(before + 1);
  for (const [field, value] of Object.entries(expected)) expect(requests[1].body[field]).toEqual(value);
});

test('one refused schema does not cost later questions theirs', async () => {
  const tooDeep = fault(400, { message: 'Invalid schema: too many levels.', param: 'response_format' });
  const { model, requests } = await start([tooDeep, green]);
  await model.ask(question);
  await model.ask(question);
  expect(requests.map(({ body }) => body.response_format.type)).toEqual(['json_schema', 'json_object', 'json_schema']);
});

test.each([
  ['a refusal', refusal('I cannot help.'), 'REFUSED', /I cannot help/],
  ['a filter', fault(400, { code: 'content_filter' }), 'REFUSED', /filtered/],
  ['an empty account', fault(429, { code: 'insufficient_quota' }), 'REJECTED', /429/],
  ['an hour to wait', fault(429, { headers: { 'retry-after': '3600' } }), 'REJECTED', /429/],
  ['an error in a list', fault(400, { body: '[{"error":{"code":400,"message":"No."}}]' }), 'REJECTED', /400: No\.$/],
  ['an error page', fault(403, { body: '<html>long</html>' }), 'REJECTED', /403: Forbidden\.$/],
  ['no vision in llama.cpp', fault(500, { message: 'image input is not supported' }), 'REJECTED', /image/],
  ['a web page', fault(200, { body: '<html>' }), 'REJECTED', /not in the provider's format/],
  ['no choices', fault(200, { body: '{"choices":[]}' }), 'REJECTED', /not in the provider's format/],
  ['an endless reply', fault(200, { body: ' '.repeat(9e6) }), 'REJECTED', /over 8 MB/],
])('%s is reported without a retry', async (_name, answer, code, message) => {
  const { model, requests } = await start([answer]);
  await expect(model.ask(question)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect(requests).toHaveLength(1);
});

test('tokens are estimated when the server does not count them', async () => {
  const body = `\n\n${JSON.stringify({ choices: [{ message: { content: JSON.stringify(green) } }] })}`;
  const { usage } = await (await start([fault(200, { body })])).model.ask(question);
  expect(usage.promptTokens).toBeGreaterThan(usage.completionTokens);
  expect(usage.completionTokens).toBeGreaterThan(5);
});

test.each(['openai', 'ollama'])('%s is asked once for its abilities, and settings win', async (provider) => {
  const { model, traffic } = await start([green], { provider, contextTokens: 8192 });
  for (const _ of [1, 2]) expect(await model.abilities()).toEqual({ vision: true, contextTokens: 8192 });
  expect(traffic).toHaveLength(1);
  const told = await start([green], { provider, env: { LLM_VISION: 'false', LLM_CONTEXT_TOKENS: '32768' } });
  expect(await told.model.abilities()).toEqual({ vision: false, contextTokens: 32_768 });
});

test.each([
  ['vLLM', { id: 'stand-in', owned_by: 'vllm', max_model_len: 40_960 }, 40_960],
  ["Ollama's compatible API", { id: 'stand-in:latest', owned_by: 'library' }, 4096],
  ['Groq', { id: 'stand-in', context_window: 131_072 }, 131_072],
  ['a server that does not tell', { id: 'stand-in' }, 16_384],
])('the window of %s is read from its list of models', async (_name, listed, contextTokens) => {
  const fetch = async (url) =>
    url.endsWith('/v1/models') ? Response.json({ data: [listed] }) : new Response('Not found', { status: 404 });
  const model = createModel(readModelSettings((await start([green])).env), { fetch });
  expect(await model.abilities()).toEqual({ vision: false, contextTokens });
});

test('Ollama is given its window, and told not to shorten the prompt', async () => {
  const { model, requests } = await start([green], { provider: 'ollama' });
  await model.ask(question);
  expect(requests[0].body).toMatchObject({ options: { num_ctx: 16_384 }, truncate: false, shift: false, think: false });
});

test("Azure's v1 API works too", async () => {
  const { model, traffic } = await start([green], {
    provider: 'azure-openai',
    env: { AZURE_OPENAI_API_VERSION: 'v1' },
  });
  await model.ask(question);
  expect(traffic[0].url).toBe('/openai/v1/chat/completions');
});

test("a caller's endpoint gets none of the server's credentials, not even those the packages read", async () => {
  const secrets = ['OLLAMA_API_KEY', 'AZURE_OPENAI_API_KEY', 'OPENAI_API_KEY', 'OPENAI_ORG_ID', 'OPENAI_PROJECT_ID'];
  for (const name of secrets) vi.stubEnv(name, 'server-secret');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-gateway: server-secret');
  onTestFinished(() => void vi.unstubAllEnvs());

  const azure = await start([green], { provider: 'azure-openai' });
  const ollama = await start([green], { provider: 'ollama' });
  // The package adds its key for this one host, so the stand-in answers in its place.
  const toStandIn = (url, init) => fetch(url.replace(/^https:\/\/ollama\.com(:443)?/, ollama.url), init);
  for (const overrides of [
    { azureOpenaiEndpoint: azure.url, azureOpenaiKey: 'stand-in-key', azureOpenaiDeploymentName: 'stand-in' },
    { ollamaUrl: 'https://ollama.com', ollamaModel: 'stand-in' },
  ]) {
    const env = Object.fromEntries(secrets.map((name) => [name, 'server-secret']));
    await createModel(readModelSettings(env, overrides), { fetch: toStandIn }).ask(question);
  }
  expect([azure.requests.length, ollama.requests.length]).toEqual([1, 1]);
  expect(JSON.stringify([azure.traffic, ollama.traffic])).not.toContain('server-secret');
});

/** A model whose server lists it as `listed`, and answers each chat with `answer(body)`. */
function modelListedAs(listed, answer) {
  const fetch = async (url, { body }) => {
    if (url.endsWith('/models')) return Response.json({ data: [listed] });
    return body ? answer(JSON.parse(body)) : new Response('<html>');
  };
  return createModel(readModelSettings({ OPENAI_BASE_URL: 'http://a.test/v1', OPENAI_MODEL: 'a/b:nitro' }), { fetch });
}
const greenReply = () => Response.json({ choices: [{ message: { content: JSON.stringify(green) } }] });

test("OpenRouter's list gives the window and vision", async () => {
  const listed = { id: 'a/b', context_length: 262_144, architecture: { input_modalities: ['text', 'image'] } };
  expect(await modelListedAs(listed).abilities()).toEqual({ vision: true, contextTokens: 262_144 });
});

test.each([
  ['fits the window', 100, 1],
  ['is dropped if the prompt was longer than it seemed', 9_000, 3],
])("on vLLM, the answer's limit %s", async (_name, promptTokens, requests) => {
  const limits = [];
  const model = modelListedAs({ id: 'a/b', max_model_len: 16_384 }, (body) => {
    const limit = body.max_completion_tokens ?? body.max_tokens ?? 0;
    limits.push(limit);
    if (promptTokens + limit <= 16_384) return greenReply();
    const message = `This model's maximum context length is 16384 tokens. However, you requested ${limit} output tokens and your prompt contains ${promptTokens} input tokens`;
    return Response.json({ error: { message, param: 'input_tokens', code: 400 } }, { status: 400 });
  });
  expect((await model.ask({ ...question, prompt: 'word '.repeat(100) })).value).toEqual({ colour: 'green' });
  expect(limits).toHaveLength(requests);
});

test('Azure is asked for a short answer first, and for the longest if that was too short', async () => {
  const long = cutOff('word '.repeat(2000));
  const { model, requests } = await start([long, green], {
    provider: 'azure-openai',
    env: { LLM_ANSWER_TOKENS: '9000' },
  });
  expect((await model.ask(question)).usage.calls).toBe(2);
  expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([2048, 9000]);
});

test.each([true, false])('an Azure deployment of any name is found to have vision: %s', async (vision) => {
  const { model, traffic } = await start(['OK'], { provider: 'azure-openai', vision });
  expect([await model.contextTokens(), traffic.length]).toEqual([128_000, 0]);
  for (const _ of [1, 2]) expect((await model.abilities()).vision).toBe(vision);
  expect(traffic).toHaveLength(1);
});

test('a failure that comes with status 200 is retried or reported as what it is', async () => {
  const late = (body) => fault(200, { body: JSON.stringify(body) });
  const error = { code: 502, message: 'Provider returned error' };
  const { model } = await start([
    late({ error }),
    late({ choices: [{ finish_reason: 'error', message: { content: '{' }, error }] }),
    green,
    late({ error: { code: 402, message: 'Insufficient credits' } }),
  ]);
  expect((await model.ask(question)).usage.calls).toBe(1);
  await expect(model.ask(question)).rejects.toThrow('answered 402: Insufficient credits');
});

test("the wait is read from Gemini's body, and without one a minute's quota is outlasted", async () => {
  const quota = (retryDelay) => {
    const details = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }];
    return fault(429, { headers: {}, body: JSON.stringify([{ error: { code: 429, message: 'Quota', details } }]) });
  };
  const { model, requests } = await start([quota('0s'), quota('3600s')], { provider: 'gemini' });
  await expect(model.ask(question)).rejects.toThrow('429');
  expect(requests).toHaveLength(2);
  const pauses = [0, 1, 2].map((retries) =>
    retryPauseMs(new RequestFault('Too many tokens', { status: 429 }), retries),
  );
  expect(pauses[0] + pauses[1] + pauses[2]).toBeGreaterThan(60_000);
});

test('a GIF is sent as a PNG, unless it is too large to draw', async () => {
  const gif = Buffer.from('R0lGODlhAQABAIAAAP8AAAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==', 'base64');
  const { model, requests } = await start([green], { provider: 'gemini' });
  const ask = () => model.ask({ ...question, images: [{ mimeType: 'image/gif', base64: gif.toString('base64') }] });
  await ask();
  expect(requests[0].images).toEqual([{ mimeType: 'image/png', base64: expect.stringMatching(/^iVBOR/) }]);
  gif.fill(0xff, 6, 10);
  await expect(ask()).rejects.toThrow('too large');
});

test('a default model reasons little, keeps its temperature and is asked in one request', async () => {
  const bodyFor = async (provider, model) => {
    const { model: asked, requests, traffic } = await start([green], { provider, model });
    await asked.ask(question);
    expect(traffic.filter(({ body }) => body)).toHaveLength(1);
    expect(requests[0].body.temperature).toBeUndefined();
    return requests[0].body;
  };
  expect(await bodyFor('openai', 'gpt-6-luna')).toMatchObject({
    reasoning_effort: 'low',
    prompt_cache_options: { mode: 'explicit' },
    messages: [{ content: [{ prompt_cache_breakpoint: { mode: 'explicit' } }] }, { content: question.prompt }],
  });
  expect(await bodyFor('anthropic', 'claude-haiku-5-5')).toMatchObject({
    output_config: { effort: 'low', format: { type: 'json_schema' } },
    system: [{ cache_control: { type: 'ephemeral' } }],
  });
  expect(await bodyFor('gemini', 'gemini-3.5-flash')).not.toHaveProperty('reasoning_effort');
});

test('an Ollama that ignores the format with thinking off is asked again with its own default', async () => {
  const { model, requests } = await start(['Green, I think.', green], { provider: 'ollama' });
  await model.ask(question);
  expect(requests.map(({ body }) => body.think)).toEqual([false, undefined]);
});
