import type { CommandInfo, OptionInfo } from '../../sdk/protocol.ts';
import { acceptsObjects, typeOf } from './schema-type.ts';
import { generatedNotice, wrap } from './text.ts';

/** The source of sdk/commands.generated.ts, not yet formatted. */
export function sdkCommands(commands: readonly CommandInfo[], options: readonly OptionInfo[]): string {
  return `// ${generatedNotice}

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Every command takes these. */
export interface CommandOptions {
${options.map(optionField).join('\n')}
}

/** The options that only some commands take. */
export interface OwnOptions {
${commands.flatMap(ownOptions).join('\n')}
}

export interface Commands<Options> {
${commands.flatMap(overloads).join('\n')}
}

/** An object at \`optionsFrom\` or later among a method's arguments is its options. */
export const commandShapes: Record<string, { optionsFrom: number; returnsValue: boolean }> = {
${commands.map(shape).join('\n')}
};
`;
}

function optionField({ name, schema, description }: OptionInfo): string {
  return `${docComment(description)}\n${name}?: ${typeOf(schema)};`;
}

function ownOptions({ name, options }: CommandInfo): string[] {
  return options.length > 0 ? [`${name}: {`, ...options.map(optionField), '};'] : [];
}

/** One for each number of optional arguments that can be left out before the options. */
function overloads(command: CommandInfo): string[] {
  const { name, summary, parameters, options, returns } = command;
  const optionsType = options.length > 0 ? `Options & OwnOptions['${name}']` : 'Options';
  const signatures: string[] = [];
  for (let count = optionsFrom(command); count <= parameters.length; count++) {
    const given = parameters.slice(0, count);
    const list = given.map(({ name, required, schema }) => `${name}${required ? '' : '?'}: ${typeOf(schema)}`);
    signatures.push(
      docComment(summary, ...given.map(({ name, description }) => `@param ${name} ${description}`)),
      `${name}(${[...list, `options?: ${optionsType}`].join(', ')}): Promise<${returns ? typeOf(returns) : 'void'}>;`,
    );
  }
  return signatures;
}

function shape(command: CommandInfo): string {
  return `${command.name}: { optionsFrom: ${optionsFrom(command)}, returnsValue: ${command.returns !== null} },`;
}

function optionsFrom({ parameters }: CommandInfo): number {
  return parameters.findLastIndex(({ required, schema }) => required || acceptsObjects(schema)) + 1;
}

function docComment(...paragraphs: string[]): string {
  const lines = paragraphs.flatMap((text) => wrap(text.replaceAll('*/', '*\\/'), 110));
  return lines.length === 1 ? `/** ${lines[0]} */` : ['/**', ...lines.map((line) => ` * ${line}`), ' */'].join('\n');
}
