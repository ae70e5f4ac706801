import type { CommandInfo } from '../../sdk/index.ts';

const replCommands = ['.help', '.exit'];

/** Completes the word before the cursor, in the form that readline asks for. */
export function complete(line: string, names: readonly string[]): [matches: string[], word: string] {
  if (/^\.\w*$/.test(line)) return [replCommands.filter((name) => name.startsWith(line)), line];
  const word = /(?<![\w$.'"#-])[A-Za-z_$][\w$]*$|^$|(?<=^\.help )$/.exec(line)?.[0];
  return word === undefined ? [[], line] : [names.filter((name) => name.startsWith(word)).sort(), word];
}

export function help(topic: string, commands: readonly CommandInfo[]): string {
  if (!topic) return overview(commands);
  const exact = commands.find(({ name }) => name === topic);
  if (exact) return explain(exact);
  const similar = commands.filter(({ name }) => name.toLowerCase().includes(topic.toLowerCase()));
  return similar.map(signature).join('\n') || `No command has "${topic}" in its name. .help lists them all.`;
}

export function explain(command: CommandInfo): string {
  const parameters = command.parameters.map(({ name, description }) => `  ${name}: ${description}`);
  return [signature(command), `  ${command.summary}`, ...parameters, `  Example: ${command.example}`].join('\n');
}

export function signature({ name, parameters }: CommandInfo): string {
  return `${name}(${parameters.map(({ name, required }) => (required ? name : `${name}?`)).join(', ')})`;
}

function overview(commands: readonly CommandInfo[]): string {
  const groups = [...new Set(commands.map(({ kind }) => kind))].map((kind) => {
    const names = commands.filter((command) => command.kind === kind).map(({ name }) => name);
    const lines = names.join(' ').match(/\S.{0,69}(?= |$)|\S+/g) ?? [];
    return kind.padEnd(8) + lines.join(`\n${' '.repeat(8)}`);
  });
  return `${groups.join('\n')}

.help NAME  explains a command    Tab     completes a name
.exit       leaves, like Ctrl-D   Ctrl-C  stops what is running or being typed`;
}
