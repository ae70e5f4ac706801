import type { ZodType } from 'zod';
import {
  type Abilities,
  createModel,
  type Image,
  type Model,
  ModelError,
  noModelError,
  providers,
  readModelSettings,
} from '../../llm/index.ts';
import { describeError, SetupError, StepEnd } from '../base/errors.ts';
import type { Secrets } from '../base/secrets.ts';
import { type Config, type ModelEntry, named } from '../project/config.ts';
import type { Usage } from '../results/record.ts';
import type { Prompts } from './prompts.ts';

/** A model as one run knows it. */
export interface Consultant {
  model: Model;
  entry: ModelEntry;
  hasAnswered: boolean;
  /** Whether it answered the control question rightly, once it has been asked. */
  passedControl?: boolean;
}

/** The models of a run: the config's entries, laid over the environment's settings. */
export class Models {
  readonly #config: Config;
  readonly #env: NodeJS.ProcessEnv;
  readonly #made = new Map<ModelEntry | undefined, Consultant | Error>();

  constructor(config: Config, env: NodeJS.ProcessEnv) {
    this.#config = config;
    this.#env = env;
  }

  /** An error in place of a model is kept for the step that needs one: a rerun in CI may have no key, and need none. */
  choose(name = this.#config.model): Consultant | Error {
    const entries = Object.values(this.#config.models);
    const entry =
      name === undefined ? (entries.length === 1 ? entries[0] : undefined) : named(this.#config.models, name, 'model');
    const consultant = this.#made.get(entry) ?? this.#make(entry ?? {});
    this.#made.set(entry, consultant);
    return consultant;
  }

  thatAnswered(): string[] {
    return [
      ...new Set(
        [...this.#made.values()].flatMap((made) =>
          made instanceof Error || !made.hasAnswered ? [] : [made.model.name],
        ),
      ),
    ];
  }

  #make(entry: ModelEntry): Consultant | Error {
    try {
      const settings = readModelSettings(this.#envFor(entry));
      return settings ? { model: createModel(settings), entry, hasAnswered: false } : noModelError();
    } catch (error) {
      if (error instanceof ModelError || error instanceof SetupError) return error;
      throw error;
    }
  }

  #envFor({ provider, model, url, keyVariable, vision }: ModelEntry): NodeJS.ProcessEnv {
    const env = { ...this.#env };
    if (vision !== undefined) env.LLM_VISION = String(vision);
    const chosen = provider ?? (url || keyVariable ? 'openai' : readModelSettings(env)?.provider);
    if (!chosen) return env;
    const { basics } = providers[chosen];
    env.LLM_CLIENT = chosen;
    if (model) env[basics.model.name] = model;
    if (url) env[basics.url.name] = url;
    if (keyVariable && !env[keyVariable]) throw new SetupError(`The model's key is not set.`, `Set ${keyVariable}.`);
    if (keyVariable) env[basics.key.name] = env[keyVariable];
    return env;
  }
}

export interface Question<Answer> {
  /** Names the instructions, which the user's `qa/prompts/` may replace. */
  role: string;
  /** The default instructions of a role that is not built in. */
  instructions?: string;
  /** Follows the instructions. It is the same all through a run, so providers can cache it. */
  reference?: string;
  prompt: string;
  /** JPEGs in base64. Left out for a model without vision. */
  screenshots?: (string | undefined)[];
  /** Pictures of any type, which follow the screenshots. Only for a model with vision. */
  images?: Image[];
  schema: ZodType<Answer>;
}

/** One test's line to its model. It counts what is spent, keeps secrets out, and makes every fault a broken step. */
export class ModelClient {
  readonly usage: Usage = { modelCalls: 0, promptTokens: 0, completionTokens: 0 };
  readonly #consultant: Consultant | Error;
  readonly #context: { prompts: Prompts; secrets: Secrets; signal: AbortSignal };
  #limit = { calls: Number.POSITIVE_INFINITY, from: 0 };

  constructor(consultant: Consultant | Error, context: { prompts: Prompts; secrets: Secrets; signal: AbortSignal }) {
    this.#consultant = consultant;
    this.#context = context;
  }

  get isAvailable(): boolean {
    return !(this.#consultant instanceof Error);
  }

  /** Why there is no model, if there is none. */
  get absence(): Error | undefined {
    return this.#consultant instanceof Error ? this.#consultant : undefined;
  }

  get consultant(): Consultant {
    if (this.#consultant instanceof Error)
      throw new StepEnd('broken', `This step needs a model. ${describeError(this.#consultant)}`);
    return this.#consultant;
  }

  abilities(): Promise<Abilities> {
    return this.consultant.model.abilities();
  }

  /** Allows this many more calls. */
  allow(calls: number): void {
    this.#limit = { calls, from: this.usage.modelCalls };
  }

  async ask<Answer>({
    role,
    instructions,
    reference,
    prompt,
    screenshots = [],
    images = [],
    schema,
  }: Question<Answer>): Promise<Answer> {
    const { prompts, secrets, signal } = this.#context;
    const { consultant } = this;
    if (this.usage.modelCalls - this.#limit.from >= this.#limit.calls) {
      throw new StepEnd('broken', `The step reached its limit of ${this.#limit.calls} model calls (maxModelCalls).`);
    }
    const pictures = screenshots.length > 0 && (await this.abilities()).vision ? screenshots : [];
    try {
      const { value, usage } = await consultant.model.ask({
        name: role,
        system: [prompts.of(role, instructions), reference].filter(Boolean).join('\n\n'),
        prompt: secrets.mask(prompt),
        images: [...pictures.flatMap((base64) => (base64 ? [{ mimeType: 'image/jpeg', base64 }] : [])), ...images],
        schema,
        signal,
      });
      this.#count(usage);
      return value;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      if (error.usage) this.#count(error.usage);
      throw new StepEnd('broken', `The model gave no usable answer. ${describeError(error)}`);
    }
  }

  #count({
    calls,
    promptTokens,
    completionTokens,
  }: {
    calls: number;
    promptTokens: number;
    completionTokens: number;
  }): void {
    if (calls > 0) this.consultant.hasAnswered = true;
    this.usage.modelCalls += calls;
    this.usage.promptTokens += promptTokens;
    this.usage.completionTokens += completionTokens;
  }
}
