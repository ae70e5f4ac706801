import { expect, test } from 'vitest';
import { estimateTokens, modelSettings, readModelSettings } from './index.ts';

const azure = {
  AZURE_OPENAI_ENDPOINT: 'https://openai.example/',
  AZURE_OPENAI_API_KEY: 'key',
  AZURE_OPENAI_DEPLOYMENT_NAME: 'my model',
};

test('unset and empty settings configure no model', () => {
  expect(readModelSettings({})).toBeUndefined();
  const blank = Object.fromEntries(modelSettings.map(({ name }) => [name, ' ']));
  expect(readModelSettings(blank, { openaiToken: '', ollamaUrl: '' })).toBeUndefined();
});

test.each([
  [{ OPENAI_API_KEY: 'key' }, {}, 'openai'],
  [{ ANTHROPIC_API_KEY: 'key' }, {}, 'anthropic'],
  [{ GEMINI_API_KEY: 'key' }, {}, 'gemini'],
  [{ ANTHROPIC_API_KEY: 'key', OPENAI_API_KEY: 'key' }, {}, 'openai'],
  [{ OPENAI_BASE_URL: 'http://llama.example/v1' }, {}, 'openai'],
  [{ OPENAI_API_KEY: 'key', OLLAMA_MODEL: 'small' }, {}, 'ollama'],
  [{ OPENAI_API_KEY: 'key', ...azure }, {}, 'azure-openai'],
  [{ OLLAMA_MODEL: 'small' }, { openaiToken: 'key' }, 'openai'],
  [{ LLM_CLIENT: 'Ollama' }, { openaiToken: 'key' }, 'ollama'],
  [{ LLM_CLIENT: 'ollama', OPENAI_TOKEN: 'key' }, { llmClient: 'openai' }, 'openai'],
])('%o with %o chooses %s', (env, overrides, provider) => {
  expect(readModelSettings(env, overrides).provider).toBe(provider);
});

test.each([
  [{ LLM_CLIENT: 'constructor' }, {}, 'LLM_CLIENT must be one of ollama, azure-openai, openai, anthropic, gemini.'],
  [{}, { llmClient: 'other' }, 'llmClient must be one of'],
  [{ LLM_CLIENT: 'openai' }, {}, 'set OPENAI_TOKEN, or send openaiToken'],
  [{ OPENAI_TOKEN: 'two\nlines' }, {}, 'OPENAI_TOKEN must be one line'],
  [{ OPENAI_BASE_URL: 'localhost:8080' }, {}, 'OPENAI_BASE_URL must be an http or https URL'],
  [{ ...azure, AZURE_OPENAI_API_KEY: '' }, {}, 'set AZURE_OPENAI_API_KEY'],
  [{ ...azure, AZURE_OPENAI_DEPLOYMENT_NAME: '' }, {}, 'set AZURE_OPENAI_DEPLOYMENT_NAME'],
  [azure, { azureOpenaiEndpoint: 'https://other.example' }, 'needs azureOpenaiKey'],
  [{}, { ollamaUrl: 'file:///models' }, 'ollamaUrl must be an http or https URL'],
  [{}, { ollamaUrl: `http://a.example${'/'.repeat(5000)}a` }, 'ollamaUrl must be at most'],
  [{ ...azure, LLM_CONTEXT_TOKENS: '32k' }, {}, 'LLM_CONTEXT_TOKENS must be'],
  [{ ...azure, LLM_ANSWER_TOKENS: '0' }, {}, 'LLM_ANSWER_TOKENS must be'],
  [{ ...azure, LLM_REASONING_EFFORT: 'some' }, {}, 'LLM_REASONING_EFFORT must be'],
  [{ ...azure, LLM_VISION: 'maybe' }, {}, 'LLM_VISION must be'],
  [{ ...azure, LLM_TIMEOUT: '300' }, {}, 'LLM_TIMEOUT must be'],
])('a wrong setting is refused by name (%#)', (env, overrides, message) => {
  expect(() => readModelSettings(env, overrides)).toThrow(message);
});

test('general settings are read', () => {
  const env = { ...azure, LLM_CONTEXT_TOKENS: '8192', LLM_VISION: 'TRUE', LLM_TIMEOUT: '1m30s' };
  expect(readModelSettings(env)).toMatchObject({ contextTokens: 8192, vision: true, timeoutMs: 90_000 });
});

test.each([
  ['https://openai.example/', 'https://openai.example/openai/deployments/my%20model'],
  ['https://a.example/openai/deployments/x/chat/completions?v=1', 'https://a.example/openai/deployments/my%20model'],
  [
    'https://a.example/openai/responses?api-version=2025-04-01-preview',
    'https://a.example/openai/deployments/my%20model',
  ],
  ['https://a.services.ai.azure.com/api/projects/p', 'https://a.services.ai.azure.com/openai/v1'],
  ['https://a.openai.azure.com', 'https://a.openai.azure.com/openai/v1'],
  ['https://a.example/gateway/openai/v1/', 'https://a.example/gateway/openai/v1'],
])('the Azure endpoint %s', (endpoint, url) => {
  expect(readModelSettings({ ...azure, AZURE_OPENAI_ENDPOINT: endpoint }).url).toBe(url);
});

test.each([
  ['gpu-box', 'http://gpu-box:11434'],
  ['gpu-box:80', 'http://gpu-box'],
  ['https://me:secret@a.example/ollama/api/', 'https://a.example/ollama'],
])('the Ollama URL %s', (given, url) => {
  expect(readModelSettings({ OLLAMA_URL: given }).url).toBe(url);
});

test("credentials go only with their owner's endpoint", () => {
  const env = { OLLAMA_URL: 'https://me:p%40ss@a.example' };
  expect(readModelSettings(env)).toMatchObject({
    headers: { authorization: `Basic ${btoa('me:p@ss')}` },
    endpointFromCaller: false,
  });
  const theirs = readModelSettings({ ...env, OLLAMA_API_KEY: 'ours' }, { ollamaUrl: 'https://b.example' });
  expect([theirs.headers, theirs.endpointFromCaller]).toEqual([{}, true]);

  const openai = { OPENAI_TOKEN: 'ours', OPENAI_ORGANIZATION: 'org' };
  expect(readModelSettings(openai).headers).toEqual({ authorization: 'Bearer ours', 'openai-organization': 'org' });
  expect(readModelSettings(openai, { openaiToken: 'theirs' }).headers).toEqual({ authorization: 'Bearer theirs' });
});

test("a snapshot's estimate is near what a real tokenizer counts", () => {
  const snapshot = '- heading "Cart" [ref=e1]\n- button "Cancel" [ref=e2]\n- button "Save" [ref=e3]\n'.repeat(20);
  const countedBySmolLm2 = 860;
  expect(Math.abs(estimateTokens(snapshot) / countedBySmolLm2 - 1)).toBeLessThan(0.1);
  expect(estimateTokens('')).toBe(0);
});
