// Options are strings after a command's own arguments, such as 'timeout:5s'. Every command accepts all of them.
import { parseDuration } from '../duration.ts';

interface OptionInfo {
  name: string;
  takesValue: boolean | 'optional';
  description: string;
}

export const commandOptions: OptionInfo[] = [
  { name: 'timeout', takesValue: true, description: 'The time limit of this call. `0` tries once.' },
  { name: 'withoutTimeout', takesValue: false, description: "Leaves only the program's own time limit." },
  {
    name: 'iframe',
    takesValue: true,
    description: 'Runs the command in that frame. Repeat it for a frame in a frame.',
  },
  { name: 'delay', takesValue: true, description: 'How long a click holds the button down. By default not at all.' },
  { name: 'strict', takesValue: false, description: 'Makes several visible matches an error.' },
  { name: 'anyMatch', takesValue: false, description: 'Allows several visible matches in a program that is strict.' },
  {
    name: 'ignoreCase',
    takesValue: false,
    description: 'Makes `assertText`, `assertNoText` and `assertTitle` ignore case.',
  },
  {
    name: 'waitForNetworkIdle',
    takesValue: 'optional',
    description: 'Afterwards, waits for that much network silence (500ms by default). Not getting it is only logged.',
  },
  {
    name: 'ignoreNavigationErrors',
    takesValue: false,
    description: 'Lets `navigate` succeed although it was aborted, and the page was not opened.',
  },
  { name: 'secretArgs', takesValue: false, description: 'Masks the arguments in errors and in the trace.' },
  {
    name: 'selector',
    takesValue: true,
    description: 'Narrows a snapshot, a screenshot or what a model sees to these elements.',
  },
  { name: 'includeInvisible', takesValue: false, description: 'Keeps hidden elements in what a model sees.' },
  {
    name: 'allowTags',
    takesValue: true,
    description: 'More tags for `findVisibleElements` to keep, with commas between.',
  },
  { name: 'allowAttributes', takesValue: true, description: 'More attributes for `findVisibleElements` to keep.' },
  { name: 'maxChars', takesValue: true, description: 'Cuts a snapshot to this length.' },
  { name: 'format', takesValue: true, description: "A screenshot's format: `jpeg` (the default) or `png`." },
  { name: 'viewport', takesValue: false, description: 'Takes a screenshot of the window, not of the whole page.' },
  {
    name: 'maskSecrets',
    takesValue: false,
    description: 'Changes nothing: every screenshot covers the elements that show a secret.',
  },
];

const infoByName = new Map(commandOptions.map((option) => [option.name, option]));

function split(argument: unknown): [name: string, value: string] | undefined {
  if (typeof argument !== 'string') return undefined;
  const colon = argument.indexOf(':');
  const info = infoByName.get(colon < 0 ? argument : argument.slice(0, colon));
  const fits = info && (info.takesValue === 'optional' || info.takesValue === colon >= 0);
  return fits ? [info.name, colon < 0 ? '' : argument.slice(colon + 1)] : undefined;
}

export function isOption(argument: unknown): boolean {
  return split(argument) !== undefined;
}

export function commaList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The options of one call. Arguments that are no option are ignored, as established clients expect. */
export class CallOptions {
  private readonly given: [name: string, value: string][];

  constructor(args: unknown[]) {
    this.given = args.map(split).filter((option) => option !== undefined);
  }

  has(name: string): boolean {
    return this.value(name) !== undefined;
  }

  value(name: string): string | undefined {
    return this.values(name).at(-1);
  }

  values(name: string): string[] {
    return this.given.filter(([given]) => given === name).map(([, value]) => value);
  }

  duration(name: string): number | undefined {
    return parseDuration(this.value(name) ?? '');
  }
}
