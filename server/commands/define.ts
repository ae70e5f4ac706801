import { z } from 'zod';
import { parseDuration } from '../../sdk/duration.ts';
import type { CommandKind, CommandTrait, ParameterRole } from '../../sdk/protocol.ts';
import type { CommandCall } from './command-call.ts';

export type Parameters = Record<string, z.ZodType>;

/** Any option may be left out, so its schema needs no `optional()` and has no default. */
export type OptionValues<O extends Parameters> = { [Name in keyof O]?: z.output<O[Name]> };

/** All that there is to know about a command. The checker, the advertised list, the SDK and the docs derive from it. */
export interface Command<
  P extends Parameters = Parameters,
  R extends z.ZodType = z.ZodType,
  O extends Parameters = Parameters,
> {
  name: string;
  kind: CommandKind;
  traits?: CommandTrait[];
  /** Read by people and by models, so it says what the command waits for and what it gives. */
  summary: string;
  /** In the order in which a call gives them. */
  parameters: P;
  /** Those that it honours beside the common ones. A call with any other is refused. */
  options?: O;
  /** It has nothing to do with frames, so it refuses the option `iframe`. */
  wholeTab?: boolean;
  /** It changes something, but makes no page start a request or a download. */
  passive?: boolean;
  returns?: R;
  example: string;
  /** Its arguments are always masked, as with the option `secretArgs`. */
  secretArgs?: boolean;
  run(args: z.output<z.ZodObject<P>>, call: CommandCall, options: OptionValues<O>): Promise<z.input<R>> | z.input<R>;
}

export type GroupedCommand = Command & { group: string };

export function defineCommand<
  P extends Parameters,
  R extends z.ZodType = z.ZodVoid,
  O extends Parameters = Record<never, z.ZodType>,
>(command: Command<P, R, O>): Command {
  return command;
}

export const text = (description: string): z.ZodString => z.string().describe(description);

export function withRole<T extends z.ZodType>(role: ParameterRole, schema: T): T {
  return schema.meta({ role });
}

const roles = z.enum(['selector', 'address', 'input', 'expected']);

/** A parameter that is named `selector` is one unless it says otherwise. */
export function roleOf(name: string, schema: z.ZodType): ParameterRole | undefined {
  const role = roles.safeParse(schema.meta()?.role).data;
  if (role) return role;
  const isWrapper =
    schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodNullable;
  const inner = isWrapper ? schema.unwrap() : undefined;
  if (inner instanceof z.ZodType) return roleOf(name, inner);
  return name === 'selector' ? 'selector' : undefined;
}

export const selector = (description = 'The element.'): z.ZodString =>
  withRole('selector', z.string().trim().min(1).describe(description));

export const input = (description: string): z.ZodString => withRole('input', text(description));

export const expected = (description: string): z.ZodString => withRole('expected', text(description));

export const index = z.int().min(0).describe('Which of all the matches, counted from 0 in document order.');

/** Gives milliseconds. */
export function duration(description: string): z.ZodType<number, string | number> {
  return z
    .union([z.string(), z.number()])
    .transform((given, context) => {
      const ms = parseDuration(given);
      if (ms === undefined) context.addIssue(`${JSON.stringify(given)} is not a duration such as '500ms' or '2s'`);
      return ms ?? z.NEVER;
    })
    .describe(description);
}
