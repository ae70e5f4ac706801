import type { CommandInfo } from '../../sdk/protocol.ts';
import { acceptsObjects, typeOf } from './schema-type.ts';
import { generatedNotice, wrap } from './text.ts';

export interface OptionInfo {
  name: string;
  takesValue: boolean | 'optional';
  description: string;
}

/** In a program every option is a string. These have a better type in the SDK. */
const optionValueTypes: Record<string, string> = {
  timeout: 'string | number',
  waitForNetworkIdle: 'string | number',
  iframe: 'string | string[]',
  allowTags: 'string | string[]',
  allowAttributes: 'string | string[]',
  maxChars: 'number',
  format: "'jpeg' | 'png'",
};

/** The source of sdk/commands.generated.ts, not yet formatted. */
export function sdkCommands(commands: readonly CommandInfo[], options: readonly OptionInfo[]): string {
  return `// ${generatedNotice}

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Every command takes these, and ignores those that do not concern it. */
export interface CommandOptions {
${options.map(optionField).join('\n')}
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

function optionField({ name, takesValue, description }: OptionInfo): string {
  const types = [takesValue !== true && 'boolean', takesValue !== false && (optionValueTypes[name] ?? 'string')];
  return `${docComment(description)}\n${name}?: ${types.filter(Boolean).join(' | ')};`;
}

/** One for each number of optional arguments that can be left out before the options. */
function overloads(command: CommandInfo): string[] {
  const { name, summary, parameters, returns } = command;
  const signatures: string[] = [];
  for (let count = optionsFrom(command); count <= parameters.length; count++) {
    const given = parameters.slice(0, count);
    const list = given.map(({ name, required, schema }) => `${name}${required ? '' : '?'}: ${typeOf(schema)}`);
    signatures.push(
      docComment(summary, ...given.map(({ name, description }) => `@param ${name} ${description}`)),
      `${name}(${[...list, 'options?: Options'].join(', ')}): Promise<${returns ? typeOf(returns) : 'void'}>;`,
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
