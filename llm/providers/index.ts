import { azureOpenai } from './azure-openai.ts';
import { ollama } from './ollama.ts';
import { openai } from './openai.ts';
import type { Provider } from './provider.ts';

/** Without LLM_CLIENT, the first that has settings is used: an OpenAI key is often set for the sake of other tools. */
export const providers = { ollama, 'azure-openai': azureOpenai, openai } satisfies Record<string, Provider>;

export type ProviderName = keyof typeof providers;
export const providerNames = Object.keys(providers) as ProviderName[];
