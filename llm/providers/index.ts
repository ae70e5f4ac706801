import { anthropic } from './anthropic.ts';
import { azureOpenai } from './azure-openai.ts';
import { gemini } from './gemini.ts';
import { ollama } from './ollama.ts';
import { openai } from './openai.ts';
import type { Provider } from './provider.ts';

/** Without LLM_CLIENT, the first that has settings is used: a hosted model's key is often set for other tools. */
export const providers = { ollama, 'azure-openai': azureOpenai, openai, anthropic, gemini } satisfies Record<
  string,
  Provider
>;

export type ProviderName = keyof typeof providers;
export const providerNames = Object.keys(providers) as ProviderName[];
