import { setTimeout as sleep } from 'node:timers/promises';
import { abortable } from '../util/abortable.ts';
import { answerFormat } from './answer-format.ts';
import { ModelError } from './errors.ts';
import { explainFault, retryPauseMs } from './faults.ts';
import { inPortableFormat } from './pictures.ts';
import { providers } from './providers/index.ts';
import type { Chat, Client, Completion, Message } from './providers/provider.ts';
import { createSend, RequestFault } from './send.ts';
import { estimateTokens } from './tokens.ts';
import type { Abilities, Answer, Model, ModelSettings, Question, Usage } from './types.ts';

const longestTimerMs = 2 ** 31 - 1;
/** How much of an invalid answer is shown back to the model, so that the repair still fits its window. */
const repairQuoteChars = 2_000;
/** Enough for nearly every answer of a model that does little reasoning. */
const leastAnswerTokens = 1_024;
const tokensOfImage = 1_500;

/** A model remembers what it learns about its server, so keep one for as long as its settings hold. */
export function createModel(settings: ModelSettings, options: { fetch?: typeof fetch } = {}): Model {
  return new RemoteModel(settings, options.fetch);
}

class RemoteModel implements Model {
  readonly name: string;
  readonly #settings: ModelSettings;
  readonly #client: Client;
  /** Parameters that this server has refused. */
  readonly #unsupported = new Set<string>();

  constructor(settings: ModelSettings, fetcher: typeof fetch | undefined) {
    this.name = settings.model;
    this.#settings = settings;
    this.#client = providers[settings.provider].connect(settings, createSend(settings, fetcher));
  }

  async abilities(): Promise<Abilities> {
    const [vision, contextTokens] = await Promise.all([this.#client.vision(), this.contextTokens()]);
    return { vision, contextTokens };
  }

  contextTokens(): Promise<number> {
    return this.#client.contextTokens();
  }

  async ask<T>(question: Question<T>): Promise<Answer<T>> {
    const { signal, timeoutMs = this.#settings.timeoutMs } = question;
    signal?.throwIfAborted();
    const stop = new AbortController();
    const cancel = (): void => stop.abort();
    const deadline = setTimeout(cancel, Math.min(timeoutMs, longestTimerMs));
    signal?.addEventListener('abort', cancel);

    const usage: Usage = { promptTokens: 0, completionTokens: 0, calls: 0 };
    try {
      return { value: await this.#getValidAnswer(question, usage, stop.signal), usage };
    } catch (cause) {
      signal?.throwIfAborted();
      const error = stop.signal.aborted ? this.#timedOut(timeoutMs) : cause;
      if (error instanceof ModelError) error.usage = usage;
      throw error;
    } finally {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', cancel);
    }
  }

  async #getValidAnswer<T>(question: Question<T>, usage: Usage, signal: AbortSignal): Promise<T> {
    const { read, instruction, schema, strict } = answerFormat(question.schema);
    const name = question.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'answer';
    const messages: Message[] = [
      { role: 'system', text: `${question.system}\n\n${instruction}` },
      {
        role: 'user',
        text: question.prompt,
        images: question.images && (await Promise.all(question.images.map(inPortableFormat))),
      },
    ];
    const getText = async (answerTokens?: number): Promise<string> => {
      const estimate = estimateTokens(messages.map(({ text }) => text).join('\n'));
      answerTokens ??= await this.#firstLimit(estimate + (question.images?.length ?? 0) * tokensOfImage, signal);
      const completion = await this.#complete({ name, schema, strict, messages, answerTokens }, signal);
      const written = completion.completionTokens ?? estimateTokens(completion.text);
      usage.calls++;
      usage.promptTokens += completion.promptTokens ?? estimate;
      usage.completionTokens += written;
      const most = this.#settings.answerTokens;
      const needsMore = completion.ending === 'cut-off' && written >= answerTokens && answerTokens < most;
      return needsMore ? getText(most) : this.#textOf(completion);
    };

    const text = await getText();
    const first = read(text);
    if (first.ok) return first.value;

    messages.push(
      { role: 'assistant', text: text.trim().slice(0, repairQuoteChars) || '(nothing)' },
      { role: 'user', text: `That answer cannot be used: ${first.problem}. Answer again, with the JSON object only.` },
    );
    const second = await getText().then(read, (error: unknown) => {
      if (error instanceof ModelError && error.code === 'TOO_LONG') return first;
      throw error;
    });
    if (second.ok) return second.value;
    throw new ModelError('INVALID_ANSWER', `${this.name} gave no answer of the right form: ${second.problem}.`, {
      hint: 'A larger model keeps to a form more reliably.',
    });
  }

  /** What is left of the window, since some servers refuse a limit that would not fit. An answer may outgrow it once. */
  async #firstLimit(promptTokens: number, signal: AbortSignal): Promise<number> {
    const left = (await abortable(this.contextTokens(), signal)) - promptTokens;
    const { answerTokens } = this.#settings;
    return Math.min(answerTokens, this.#client.usualAnswerTokens ?? answerTokens, Math.max(left, leastAnswerTokens));
  }

  /** Sends a chat. It is sent again without any parameter that the server refuses, and after transient faults. */
  async #complete(chat: Chat, signal: AbortSignal): Promise<Completion> {
    const avoided = new Set(this.#unsupported);
    const learned: string[] = [];
    for (let retries = 0; ; ) {
      try {
        const completion = await this.#client.complete(chat, avoided, signal);
        for (const parameter of learned) this.#unsupported.add(parameter);
        return completion;
      } catch (fault) {
        if (!(fault instanceof RequestFault) || signal.aborted) throw fault;
        const parameter = this.#refusedParameter(fault, avoided);
        if (parameter) {
          avoided.add(parameter);
          // A refused schema is not remembered, since the next question has another.
          if (!/invalid (json )?schema|(schema|grammar).* too (many|large|complex)/i.test(fault.message))
            learned.push(parameter);
          continue;
        }
        const pauseMs = retryPauseMs(fault, retries++);
        if (pauseMs === undefined) throw explainFault(fault, this.#settings);
        await sleep(pauseMs, undefined, { signal });
      }
    }
  }

  #refusedParameter({ message, details }: RequestFault, avoided: ReadonlySet<string>): string | undefined {
    if (details.status !== 400 && details.status !== 422) return undefined;
    const complaint = `${details.param ?? ''} ${message}`;
    const parameters = Object.entries(this.#client.optionalParameters);
    return parameters.find(([parameter, mention]) => !avoided.has(parameter) && mention.test(complaint))?.[0];
  }

  #textOf({ text, ending }: Completion): string {
    if (ending === 'refused') {
      throw new ModelError('REFUSED', `${this.name} declined to answer${text ? `: ${text.slice(0, 300)}` : '.'}`);
    }
    if (ending === 'cut-off') {
      throw new ModelError('CUT_OFF', `${this.name} ran out of room before it finished its answer.`, {
        hint: "Ask for less at a time, or raise LLM_ANSWER_TOKENS or the model's context window.",
      });
    }
    return text;
  }

  #timedOut(timeoutMs: number): ModelError {
    return new ModelError('TIMEOUT', `${this.name} did not answer within ${Math.round(timeoutMs) / 1_000} s.`, {
      hint: 'Allow more time (LLM_TIMEOUT), or use a faster model.',
    });
  }
}
