import type { Send } from '../send.ts';
import type { Setting, SettingSource } from '../setting-source.ts';
import type { Effort, Endpoint, Image, ModelSettings } from '../types.ts';

export interface Provider {
  settings: Record<string, Setting>;
  /** Those of its settings that every provider has in some form. */
  basics: Record<'model' | 'url' | 'key', Setting>;
  /** Variables that choose this provider when LLM_CLIENT is unset. */
  impliedBy: readonly Setting[];
  /** How hard its default model reasons. Left to itself, it may take longer than a command waits. */
  defaultEffort?: Effort;
  readEndpoint(source: SettingSource): Endpoint;
  hints(endpoint: Endpoint): { unreachable: string; unauthorized: string; notFound: string };
  connect(settings: ModelSettings, send: Send): Client;
}

export interface Client {
  /** What a request can do without, and how an error message mentions each. The first match is given up first. */
  optionalParameters: Record<string, RegExp>;
  contextTokens(): Promise<number>;
  vision(): Promise<boolean>;
  /** The limit that an answer starts with, where a high one has a cost. */
  usualAnswerTokens?: number;
  /** Sends one request, without the `avoided` optional parameters. */
  complete(chat: Chat, avoided: ReadonlySet<string>, signal: AbortSignal): Promise<Completion>;
}

export interface Chat {
  name: string;
  schema: Record<string, unknown>;
  strict: boolean;
  messages: readonly Message[];
  answerTokens: number;
}

export interface Message {
  role: 'system' | 'user' | 'assistant';
  text: string;
  images?: readonly Image[];
}

export interface Completion {
  text: string;
  ending: 'complete' | 'cut-off' | 'refused';
  promptTokens?: number;
  completionTokens?: number;
}

/** A context window that holds most pages, and fits in a laptop's memory with a small model. */
export const modestContextTokens = 16_384;
export const largeContextTokens = 128_000;

/** For a provider whose every model takes images and a long prompt. */
export function largeModel({ vision, contextTokens }: ModelSettings): Pick<Client, 'vision' | 'contextTokens'> {
  return { vision: async () => vision ?? true, contextTokens: async () => contextTokens ?? largeContextTokens };
}
