import type { ZodType } from 'zod';
import type { ProviderName } from './providers/index.ts';

/** A caller's choice of model. Each field falls back to its environment variable. */
export interface ModelOverrides {
  llmClient?: string;
  openaiToken?: string;
  openaiOrganization?: string;
  openaiModel?: string;
  ollamaUrl?: string;
  ollamaApiKey?: string;
  ollamaModel?: string;
  azureOpenaiEndpoint?: string;
  azureOpenaiKey?: string;
  azureOpenaiDeploymentName?: string;
  azureOpenaiApiVersion?: string;
}

export interface Endpoint {
  /** It holds no credentials. */
  url: string;
  model: string;
  /** The credentials. They are the only ones sent. */
  headers: Record<string, string>;
  apiVersion?: string;
  /** A caller chose the URL, so a server should reach it only through its network policy. */
  endpointFromCaller: boolean;
}

export interface ModelSettings extends Endpoint, Partial<Abilities> {
  provider: ProviderName;
  timeoutMs: number;
  /** The most that one answer may take, with its reasoning. */
  answerTokens: number;
  effort?: Effort;
}

export const efforts = ['none', 'low', 'medium', 'high'] as const;
export type Effort = (typeof efforts)[number];

export interface Abilities {
  vision: boolean;
  /** The whole window: the question, its schema and the answer share it. */
  contextTokens: number;
}

export interface Image {
  mimeType: string;
  base64: string;
}

export interface Question<T> {
  /** Names the kind of answer, such as `choose_element`. */
  name: string;
  system: string;
  prompt: string;
  images?: readonly Image[];
  /** Models write the fields in this order, so put the evidence before the verdict. */
  schema: ZodType<T>;
  /** On abort, `ask` rejects with the signal's reason. */
  signal?: AbortSignal;
  /** For the whole question, retries included. */
  timeoutMs?: number;
}

export interface Usage {
  promptTokens: number;
  completionTokens: number;
  /** Requests that the model answered. */
  calls: number;
}

export interface Answer<T> {
  value: T;
  usage: Usage;
}

export interface Model {
  readonly name: string;
  /** Never rejects: where the server does not tell, this is a cautious guess. */
  abilities(): Promise<Abilities>;
  /** The window alone, which never costs a question to find out. */
  contextTokens(): Promise<number>;
  ask<T>(question: Question<T>): Promise<Answer<T>>;
}
