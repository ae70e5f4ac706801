// Options follow a command's own arguments, as an object or as strings such as 'timeout:5s'.
import { z } from 'zod';
import { type Command, duration, type OptionValues, type Parameters, selector } from './define.ts';

export const toggle = (description: string): z.ZodBoolean => z.boolean().describe(description);

export function commaList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Always a list, even when one value is given. */
export function oneOrMore<T extends z.ZodType>(
  item: T,
  description: string,
): z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]> {
  return z.union([z.array(item), item.transform((one) => [one])]).describe(description);
}

/** Every command takes these. */
export const commonOptions = {
  timeout: duration('The time limit of this call. `0` tries once.'),
  withoutTimeout: toggle("Leaves only the program's own time limit."),
  iframe: oneOrMore(z.string(), 'Runs the command in that frame. For a frame in a frame, list both, outermost first.'),
  strict: toggle('Makes several visible matches an error.'),
  anyMatch: toggle('Allows several visible matches in a program that is strict.'),
  waitForNetworkIdle: z
    .union([z.boolean(), duration('')])
    .describe('Afterwards, waits for that much network silence (500ms by default). Not getting it is only logged.'),
  secretArgs: toggle('Masks the arguments in errors and in the trace.'),
};

export type CallOptions = OptionValues<typeof commonOptions>;

/** For the commands that read the page as an outline. */
export const viewOptions = {
  selector: selector('Looks only at these elements.'),
  includeInvisible: toggle('Keeps hidden elements.'),
};

export const ignoreCase = toggle('Lets upper and lower case count as the same.');

export function optionsOf({ options, wholeTab }: Command): Parameters {
  const { iframe: _iframe, ...forTab } = commonOptions;
  return { ...(wholeTab ? forTab : commonOptions), ...options };
}
