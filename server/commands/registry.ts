import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import type { Signature } from '../../grammar/host.ts';
import type { CommandInfo, JsonSchema, OptionInfo } from '../../sdk/protocol.ts';
import { messageOf } from '../../util/errors.ts';
import { evaluate } from '../browser/evaluate.ts';
import { fill } from '../browser/input/forms.ts';
import { click } from '../browser/input/mouse.ts';
import { isRequired } from './arguments.ts';
import { builtIns } from './built-in.ts';
import { type Command, defineCommand, type GroupedCommand, type Parameters, roleOf, selector } from './define.ts';
import { commonOptions } from './options.ts';

function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return JSON.parse(JSON.stringify(rest));
}

function requiredOf({ parameters }: Command): string[] {
  return Object.entries(parameters).flatMap(([name, schema]) => (isRequired(schema) ? name : []));
}

function describeFields(fields: Parameters): OptionInfo[] {
  return Object.entries(fields).map(([name, type]) => {
    const { description, role: _role, ...schema } = jsonSchemaOf(type);
    return { name, description: String(description ?? ''), schema, role: roleOf(name, type) };
  });
}

function describe(command: GroupedCommand): CommandInfo {
  const { name, summary, parameters, options = {}, returns, example, kind, group, traits = [] } = command;
  const required = requiredOf(command);
  return {
    name,
    summary,
    parameters: describeFields(parameters).map((one) => ({ ...one, required: required.includes(one.name) })),
    options: describeFields(options),
    returns: returns ? jsonSchemaOf(returns) : null,
    example,
    kind,
    group,
    traits,
  };
}

function helpText({ name, summary, parameters, returns, example }: CommandInfo): string {
  const call = `${name}(${parameters.map((one) => (one.required ? one.name : `${one.name}?`)).join(', ')})`;
  const explained = parameters.map((one) => ` ${one.name}: ${one.description}`).join('');
  return `${call}: ${summary}${explained} Returns ${returns ? (returns.type ?? 'a value') : 'nothing'}. Example: ${example}`;
}

export class Registry {
  readonly signatures = new Map<string, Signature>();
  /** Of all commands. */
  readonly optionNames = new Set<string>();
  readonly #commands = new Map<string, GroupedCommand>();
  #described?: CommandInfo[];

  constructor(commands: GroupedCommand[]) {
    for (const command of commands) this.add(command);
  }

  add(command: GroupedCommand): void {
    if (this.#commands.has(command.name)) throw new Error(`there is already a command named ${command.name}`);
    this.#commands.set(command.name, command);
    this.signatures.set(command.name, { required: requiredOf(command) });
    for (const name of Object.keys(command.options ?? {})) this.optionNames.add(name);
    this.#described = undefined;
  }

  get(name: string): Command | undefined {
    return this.#commands.get(name);
  }

  describe(): CommandInfo[] {
    this.#described ??= [...this.#commands.values()].map(describe);
    return this.#described;
  }

  helpTexts(): Record<string, string> {
    return Object.fromEntries(this.describe().map((info) => [info.name, helpText(info)]));
  }
}

export function builtInCommands(): CommandInfo[] {
  return builtIns.map(describe);
}

export const commandOptions: OptionInfo[] = describeFields(commonOptions);

/** What a plugin's default export is called with, so that it needs no imports of its own. */
const toolkit = { defineCommand, z, selector, click, fill, evaluate };
export type PluginToolkit = typeof toolkit;

const zodType = z.custom<z.ZodType>((value) => value instanceof z.ZodType, 'expected a Zod schema');
const parameterType = zodType.refine(
  (schema) => schema.meta()?.role === undefined || roleOf('', schema) !== undefined,
  'expected the role selector, address, input or expected',
);
const trait = z.enum([
  'navigates',
  'clicks',
  'types',
  'readsText',
  'testsPresence',
  'seesText',
  'switchesTab',
  'immediate',
  'privileged',
  'rare',
]);
const pluginCommands = z.array(
  z.object({
    name: z.string().regex(/^[a-z_$][\w$]*$/i, 'expected a name that a program can call'),
    kind: z.enum(['read', 'wait', 'act', 'assert', 'model', 'script']),
    traits: z.array(trait).default([]),
    summary: z.string().min(1),
    parameters: z.record(z.string(), parameterType).default({}),
    options: z.record(z.string(), parameterType).optional(),
    group: z.string().min(1).default('plugins'),
    returns: zodType.optional(),
    example: z.string().min(1),
    run: z.custom<Command['run']>((value) => typeof value === 'function', 'expected a function'),
  }),
  'expected the default export to be an array of commands, or a function that returns one',
);

async function loadPlugin(specifier: string): Promise<GroupedCommand[]> {
  const require = createRequire(resolve('plugins'));
  const path = /\.[cm]?js$/.test(specifier) ? resolve(specifier) : require.resolve(specifier);
  const { default: exported }: { default?: unknown } = await import(pathToFileURL(path).href);
  const parsed = pluginCommands.safeParse(typeof exported === 'function' ? await exported(toolkit) : exported);
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  return parsed.data;
}

export async function loadRegistry(plugins: string[]): Promise<Registry> {
  const registry = new Registry(builtIns);
  for (const specifier of plugins) {
    try {
      for (const command of await loadPlugin(specifier)) registry.add(command);
    } catch (cause) {
      throw new Error(`BAAS_PLUGINS: ${specifier} could not be loaded: ${messageOf(cause)}`, { cause });
    }
  }
  return registry;
}
