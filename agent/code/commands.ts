import type { CommandInfo, CommandKind, CommandTrait, ParameterRole } from '../../sdk/protocol.ts';
import { unique } from '../base/text.ts';
import { helperNames } from './helpers.ts';
import { type Constant, outline } from './outline.ts';
import { looksLikeSelector } from './selectors.ts';

/** What a piece of code is for, which decides what it may call. */
export type Purpose = 'action' | 'check';

/** Beside the server's: the name of a value to remember, a file to upload, and the words of a failure. */
type Role = ParameterRole | 'name' | 'file' | 'message';

/** A constant, with what the command that it is given to takes it for. */
export type Argument<Value = Constant['value']> = Constant & { value: Value; role?: Role };

interface Command {
  kind: CommandKind;
  traits: CommandTrait[];
  roles: (Role | undefined)[];
  group?: string;
  options?: string[];
  /** For a prompt. */
  line?: string;
}

const kindsFor: Record<Purpose, CommandKind[]> = { action: ['act', 'wait', 'read'], check: ['assert', 'read'] };

/** The functions of prelude.ts that programs and checks may call, described as the server describes its commands. */
const helpers: Record<string, Command> = {
  isShown: {
    kind: 'read',
    traits: ['testsPresence'],
    roles: ['selector'],
    line: 'isShown(selector): Whether a match is visible now.',
  },
  remember: {
    kind: 'wait',
    traits: ['immediate'],
    roles: ['name'],
    line: 'remember(name, value): Keeps a value that is read from the page, as {{name}}.',
  },
  upload: {
    kind: 'act',
    traits: [],
    roles: ['selector', 'file'],
    line: 'upload(selector, fileName): Attaches one of the files listed.',
  },
  getDownload: { kind: 'assert', traits: ['immediate'], roles: [] },
  assertAppeared: { kind: 'assert', traits: [], roles: ['expected'] },
  assertShown: { kind: 'assert', traits: ['seesText'], roles: ['expected'] },
  assertNotShown: { kind: 'assert', traits: [], roles: ['expected'] },
  assertEach: { kind: 'assert', traits: ['readsText', 'seesText'], roles: ['selector', 'expected'] },
  assertOrder: { kind: 'assert', traits: ['readsText', 'seesText'], roles: ['selector', 'expected'] },
};

function commandOf({ name, kind, traits, group, options = [], parameters, summary }: CommandInfo): Command {
  const signature = parameters.map((parameter) => parameter.name + (parameter.required ? '' : '?')).join(', ');
  return {
    kind,
    traits,
    group,
    options: options.map((option) => option.name),
    roles: parameters.map((parameter) => parameter.role ?? (parameter.name === 'message' ? 'message' : undefined)),
    line: `${name}(${signature}): ${summary}`,
  };
}

/** All that the agent knows of a command is what the server advertises of it, so a plugin's are as good as any. */
export class Commands {
  readonly #byName: Map<string, Command>;

  constructor(advertised: CommandInfo[]) {
    const ofServer = advertised.map((info): [string, Command] => [info.name, commandOf(info)]);
    this.#byName = new Map([...ofServer, ...Object.entries(helpers)]);
  }

  has(name: string | undefined, trait: CommandTrait): boolean {
    return this.#byName.get(name ?? '')?.traits.includes(trait) ?? false;
  }

  takes(name: string, option: string): boolean {
    return this.#byName.get(name)?.options?.includes(option) ?? false;
  }

  isAction(name: string): boolean {
    return this.#byName.get(name)?.kind === 'act';
  }

  isAssertion(name = ''): boolean {
    return this.#byName.get(name)?.kind === 'assert';
  }

  isWait(name = ''): boolean {
    return this.#byName.get(name)?.kind === 'wait';
  }

  /** Whether it takes the option `timeout:`. */
  waits(name: string): boolean {
    return this.#byName.has(name) && !this.has(name, 'immediate');
  }

  /** Whether code can change the page. */
  acts(code: string): boolean {
    return [...outline(code).names].some((name) => this.isAction(name));
  }

  /** Whether code clicks or presses a key, which is what makes an app write. */
  triggers(code: string): boolean {
    const pressesKey = (name: string): boolean =>
      this.has(name, 'types') && this.#byName.get(name)?.roles[0] === 'input';
    return [...outline(code).names].some((name) => this.has(name, 'clicks') || pressesKey(name));
  }

  argumentsIn(code: string): Argument[] {
    return outline(code).constants.map((constant) => this.describe(constant));
  }

  stringsIn(code: string): Argument<string>[] {
    return this.argumentsIn(code).filter(
      (argument): argument is Argument<string> => typeof argument.value === 'string',
    );
  }

  /** What it types, chooses or presses. */
  inputsIn(code: string): string[] {
    return this.stringsIn(code).flatMap(({ value, role }) => (role === 'input' ? value : []));
  }

  selectorsIn(code: string): string[] {
    return unique(this.stringsIn(code).flatMap(({ value, role }) => (role === 'selector' ? value : [])));
  }

  /** A selector may also be kept in a variable, or be put together from parts. */
  describe(constant: Constant): Argument {
    const { value, within } = constant;
    const declared = within && this.#byName.get(within.call)?.roles[within.argument];
    const isOpen = declared === undefined || (declared === 'selector' && !within?.isWhole);
    if (!isOpen) return { ...constant, role: declared };
    return { ...constant, role: typeof value === 'string' && looksLikeSelector(value) ? 'selector' : undefined };
  }

  /** One line for each command that an action is likely to need, and for the rare ones of `groups`. */
  reference(groups: string[] = []): string {
    const usable = [...this.#byName].flatMap(([name, command]) => (this.#allows(name, 'action') ? command : []));
    const isListed = ({ traits, group = '' }: Command): boolean => !traits.includes('rare') || groups.includes(group);
    const others = unique(usable.flatMap((command) => (isListed(command) ? [] : (command.group ?? []))));
    const lines = usable.flatMap((command) => (isListed(command) && command.line) || []);
    return [...lines, ...(others.length > 0 ? [`Groups of rarer commands: ${others.join(', ')}`] : [])].join('\n');
  }

  /** Why this code may not run, if it may not. Any mention of a name counts, so that an alias does not get around it. */
  refusal(code: string, purpose: Purpose): string | undefined {
    const { names, assigned } = outline(code);
    const isReserved = (name: string): boolean =>
      this.#byName.has(name) || ['this', 'globalThis', ...helperNames()].includes(name);
    const barred = [...names].find((name) => isReserved(name) && !this.#allows(name, purpose));
    if (barred) return `${barred} may not be used in ${purpose === 'action' ? 'an action' : 'a check'}.`;
    const replaced = [...assigned].find(isReserved);
    return replaced && `${replaced} is a command and cannot be assigned to.`;
  }

  #allows(name: string, purpose: Purpose): boolean {
    const command = this.#byName.get(name);
    return command !== undefined && kindsFor[purpose].includes(command.kind) && !command.traits.includes('privileged');
  }
}
