import { ModelError } from './errors.ts';
import { providers } from './providers/index.ts';
import type { RequestFault } from './send.ts';
import type { ModelSettings } from './types.ts';

const maxRetries = 3;
const longestPauseMs = 60_000;
const overflow =
  /context[_ ](length|size|window)|prompt is too long|too many tokens|exceeds the maximum number of tokens|input length exceeds/i;
// llama.cpp says this with a 500.
const noImages = /image|multimodal|\bvision/i;

/**
 * How long to wait before trying again, or undefined if that would not help. A retry library has one schedule for
 * all faults, and the providers' packages each have their own.
 */
export function retryPauseMs({ message, details }: RequestFault, retriesSoFar: number): number | undefined {
  const { status, code, retryAfterMs } = details;
  if (code === 'insufficient_quota' || code === 'URL_BLOCKED') return undefined;
  if ((status !== 429 && overflow.test(message)) || (status === 500 && noImages.test(message))) return undefined;
  // A kept connection may have gone stale, but a server that is down stays down for longer than anyone would wait.
  if (status === undefined) return retriesSoFar === 0 ? 250 : undefined;
  if (retriesSoFar >= maxRetries || !(status >= 500 || [408, 409, 429].includes(status))) return undefined;
  // Most quotas are by the minute, so the three pauses after a 429 add up to more than one.
  const usualMs = status === 429 ? 3_000 * 4 ** retriesSoFar : 500 * 2 ** retriesSoFar;
  const pauseMs = retryAfterMs ?? usualMs * (1 + Math.random() / 5);
  return pauseMs <= longestPauseMs ? Math.max(pauseMs, 0) : undefined;
}

/** Says what a failed request means, and what to do about it. */
export function explainFault({ message, details }: RequestFault, settings: ModelSettings): ModelError {
  const { status, code = '', hint } = details;
  const { model, url } = settings;
  const hints = providers[settings.provider].hints(settings);
  const reason = message.replace(/\.?$/, '.');

  if (status === undefined) {
    return new ModelError('UNREACHABLE', `Could not reach the model at ${url}: ${reason}`, {
      hint: hint ?? hints.unreachable,
    });
  }
  if (status < 300) return new ModelError('REJECTED', `The server at ${url} gave no answer: ${reason}`, { hint });
  if (status === 413 || (status !== 429 && overflow.test(`${code} ${message}`))) {
    return new ModelError('TOO_LONG', `The question is too long for ${model}: ${reason}`, {
      hint: "Set LLM_CONTEXT_TOKENS to the size of the model's context window.",
    });
  }
  if (code === 'content_filter') return new ModelError('REFUSED', `The question was filtered: ${reason}`);

  const answered = `The server of ${model} at ${url} answered ${status}: ${reason}`;
  if (noImages.test(message) && (status === 400 || status === 500)) {
    return new ModelError('REJECTED', answered, { hint: 'If the model takes no images, set LLM_VISION=false.' });
  }
  if (status >= 500) return new ModelError('UNREACHABLE', answered, { hint: 'Try again later.' });
  const hintByStatus: Record<number, string | undefined> = {
    // Gemini answers a wrong key with 400, and Anthropic a missing workspace.
    ...(/api key|workspace/i.test(message) && { 400: hints.unauthorized }),
    401: hints.unauthorized,
    403: hints.unauthorized,
    404: hints.notFound,
    429: "Try again later, or raise the account's limits.",
  };
  return new ModelError('REJECTED', answered, { hint: hintByStatus[status] });
}
