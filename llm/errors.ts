import type { Usage } from './types.ts';

export type ModelErrorCode =
  'NOT_CONFIGURED' | 'UNREACHABLE' | 'REJECTED' | 'TIMEOUT' | 'REFUSED' | 'CUT_OFF' | 'TOO_LONG' | 'INVALID_ANSWER';

/** A question that got no usable answer. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly hint?: string;
  /** What was spent before the failure. */
  usage?: Usage;

  constructor(
    readonly code: ModelErrorCode,
    message: string,
    { hint, usage }: { hint?: string; usage?: Usage } = {},
  ) {
    super(message);
    this.hint = hint;
    this.usage = usage;
  }
}

export function noModelError(): ModelError {
  return new ModelError(
    'NOT_CONFIGURED',
    'No model is configured. Set OPENAI_TOKEN, ANTHROPIC_API_KEY, GEMINI_API_KEY, OPENAI_BASE_URL, OLLAMA_URL or ' +
      'AZURE_OPENAI_ENDPOINT, and LLM_CLIENT to choose between them.',
    { hint: 'docs/guides/models.md lists the settings of each provider.' },
  );
}
