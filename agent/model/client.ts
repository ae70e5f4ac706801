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
  type Usage as Spent,
} from '../../llm/index.ts';
import { hintOf } from '../../util/errors.ts';
import { SetupError } from '../base/errors.ts';
import { StepFailure } from '../base/failure.ts';
import type { Secrets } from '../base/secrets.ts';
import { type Config, type ModelEntry, named } from '../project/config.ts';
import type { Usage } from '../results/record.ts';
import type { Prompts } from './prompts.ts';

/** A model as one run knows it. */
export interface ChosenModel {
  model: Model;
  entry: ModelEntry;
  /** Identifies the model. It holds no API key. */
  identity: string;
  hasAnswered: boolean;
  /** Whether it answered the control question rightly, once it has been asked. */
  passedControl?: boolean;
}

/** The models of a run: the config's entries, laid over the environment's settings. */
export class Models {
  readonly #config: Config;
  readonly #env: NodeJS.ProcessEnv;
  readonly #made = new Map<ModelEntry | undefined, ChosenModel | Error>();

  constructor(config: Config, env: NodeJS.ProcessEnv) {
    this.#config = config;
    this.#env = env;
  }

  /** For runs that must only replay. */
  static none(config: Config): Models {
    const models = new Models(config, {});
    for (const entry of [undefined, ...Object.values(config.models)])
      models.#made.set(entry, new SetupError('An audit uses none.', 'Run the test once with "baas qa".'));
    return models;
  }

  /**
   * Returns an error in place of throwing it, to be thrown only by a step that needs the model: a rerun in CI may have
   * no key.
   */
  choose(name = this.#config.model): ChosenModel | Error {
    const entries = Object.values(this.#config.models);
    const entry =
      name === undefined ? (entries.length === 1 ? entries[0] : undefined) : named(this.#config.models, name, 'model');
    const chosen = this.#made.get(entry) ?? this.#make(entry ?? {});
    this.#made.set(entry, chosen);
    return chosen;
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

  #make(entry: ModelEntry): ChosenModel | Error {
    try {
      const settings = readModelSettings(this.#envFor(entry));
      const names = Object.keys(this.#config.models);
      if (!settings && names.length > 1 && !Object.values(this.#config.models).includes(entry))
        return new SetupError(
          'qa/config.yaml has several models, and none is the default.',
          `Add "model: ${names[0]}" to it.`,
        );
      if (!settings) return noModelError();
      const identity = [settings.provider, settings.url, settings.model].join(' ');
      return { model: createModel(settings), entry, identity, hasAnswered: false };
    } catch (error) {
      if (error instanceof ModelError || error instanceof SetupError) return error;
      throw error;
    }
  }

  #envFor({ provider, model, url, keyVariable, vision }: ModelEntry): NodeJS.ProcessEnv {
    const env = { ...this.#env };
    if (vision !== undefined) env.LLM_VISION = String(vision);
    const name = provider ?? (url || keyVariable ? 'openai' : readModelSettings(env)?.provider);
    if (!name) return env;
    const { basics } = providers[name];
    env.LLM_CLIENT = name;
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
  /** Follows the instructions, whoever wrote them: the form of an answer, and the rules that code enforces. */
  reference?: string;
  prompt: string;
  /** JPEGs in base64. Left out for a model without vision. */
  screenshots?: (string | undefined)[];
  /** Pictures of any type, which follow the screenshots. Only for a model with vision. */
  images?: Image[];
  schema: ZodType<Answer>;
}

/** A limit that many tests share. */
export interface CallBudget {
  callsLeft: number;
  /** Set once a question has been refused because the budget was spent. */
  hasRefused?: boolean;
}

interface ClientContext {
  prompts: Prompts;
  secrets: Secrets;
  signal: AbortSignal;
  budget?: CallBudget;
}

/** One test's client of its model. It counts usage, masks secrets, and turns every fault into a broken step. */
export class ModelClient {
  readonly usage: Usage = { modelCalls: 0, promptTokens: 0, completionTokens: 0 };
  readonly #chosen: ChosenModel | Error;
  readonly #context: ClientContext;
  #limit = { calls: Number.POSITIVE_INFINITY, from: 0 };

  constructor(chosen: ChosenModel | Error, context: ClientContext) {
    this.#chosen = chosen;
    this.#context = context;
  }

  get isAvailable(): boolean {
    return !(this.#chosen instanceof Error);
  }

  /** Why there is no model, if there is none. */
  get absence(): Error | undefined {
    return this.#chosen instanceof Error ? this.#chosen : undefined;
  }

  get chosen(): ChosenModel {
    if (this.#chosen instanceof Error)
      throw new StepFailure('MODEL_MISSING', `This step needs a model. ${this.#chosen.message}`, hintOf(this.#chosen));
    return this.#chosen;
  }

  abilities(): Promise<Abilities> {
    return this.chosen.model.abilities();
  }

  /** Allows this many more calls. */
  allow(calls: number): void {
    this.#limit = { calls, from: this.usage.modelCalls };
  }

  systemPrompt({
    role,
    instructions,
    reference,
  }: Pick<Question<unknown>, 'role' | 'instructions' | 'reference'>): string {
    return [this.#context.prompts.of(role, instructions), reference].filter(Boolean).join('\n\n');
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
    const { secrets, signal, budget } = this.#context;
    const { chosen } = this;
    if (budget && budget.callsLeft <= 0) {
      budget.hasRefused = true;
      throw new StepFailure('TOO_MANY_MODEL_CALLS', 'The budget of model calls is spent.', 'Raise the budget.');
    }
    if (this.usage.modelCalls - this.#limit.from >= this.#limit.calls) {
      throw new StepFailure(
        'TOO_MANY_MODEL_CALLS',
        `The step reached its limit of ${this.#limit.calls} model calls (maxModelCalls).`,
      );
    }
    const pictures = screenshots.length > 0 && (await this.abilities()).vision ? screenshots : [];
    try {
      const { value, usage } = await chosen.model.ask({
        name: role,
        system: this.systemPrompt({ role, instructions, reference }),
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
      throw new StepFailure('MODEL_FAILED', `The model gave no usable answer. ${error.message}`, hintOf(error));
    }
  }

  #count({ calls, promptTokens, completionTokens }: Spent): void {
    if (calls > 0) this.chosen.hasAnswered = true;
    if (this.#context.budget) this.#context.budget.callsLeft -= calls;
    this.usage.modelCalls += calls;
    this.usage.promptTokens += promptTokens;
    this.usage.completionTokens += completionTokens;
  }
}
