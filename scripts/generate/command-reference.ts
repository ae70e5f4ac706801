import { isDeepStrictEqual } from 'node:util';
import type { CommandInfo, OptionInfo } from '../../sdk/protocol.ts';
import { typeOf } from './schema-type.ts';
import { generatedNotice, prose, table } from './text.ts';

interface Group {
  name: string;
  title: string;
}

/** The text of docs/reference/commands.md. */
export function commandReference(
  commands: readonly CommandInfo[],
  titles: readonly Group[],
  options: readonly OptionInfo[],
): string {
  const groups = titles.map(({ name, title }) => ({
    heading: title,
    members: commands.filter(({ group }) => group === name),
  }));
  const listed = groups.flatMap(({ members }) => members);
  const index = groups.map(({ heading, members }) => [heading, members.map(linkTo).join(', ')]);
  return `${[
    `<!-- ${generatedNotice} -->`,
    '# Commands',
    `Programs call these ${commands.length} commands as functions, and the [SDK](sdk.md) has a method for each. ` +
      '[How commands behave](pages.md) says what they wait for and check.',
    table(['Group', 'Commands'], index),
    "`GET /api/commands` lists a running server's commands, with their JSON Schemas and [traits](../guides/plugins.md#traits-and-roles).",
    '## Options',
    "Options follow a command's arguments, as an object or as strings: `click('#pay', { iframe: '#checkout', timeout: '5s' })` " +
      "is `click('#pay', 'iframe:#checkout', 'timeout:5s')`. Every command takes those below, and some have their own. " +
      'Any other is [refused](pages.md#options).',
    table(['Option', 'Type', 'Effect'], options.map(optionRow)),
    ...groups.flatMap(({ heading, members }) => [
      `## ${heading}`,
      ...members.flatMap((command) => entry(command, listed)),
    ]),
  ].join('\n\n')}\n`;
}

function optionRow({ name, schema, description }: OptionInfo): string[] {
  return [`\`${name}\``, `\`${typeOf(schema)}\``, description];
}

function linkTo({ name }: CommandInfo): string {
  return `[${name}](#${name.toLowerCase()})`;
}

function entry(command: CommandInfo, listed: readonly CommandInfo[]): string[] {
  const { name, summary, parameters, returns, example } = command;
  const names = parameters.map((parameter) => parameter.name + (parameter.required ? '' : '?'));
  const lines = parameters.map(({ name, description, schema }) => `- \`${name}: ${typeOf(schema)}\`. ${description}`);
  return [
    `### ${name}`,
    `\`${name}(${names.join(', ')})${returns ? `: ${typeOf(returns)}` : ''}\``,
    prose(summary),
    ...(lines.length > 0 ? [prose(lines.join('\n'))] : []),
    ...optionsOf(command, listed),
    `\`\`\`js\n${example}\n\`\`\``,
  ];
}

/** An option is described at the first command that has it, and later commands link there. */
function optionsOf(command: CommandInfo, listed: readonly CommandInfo[]): string[] {
  const firstWith = (option: OptionInfo): CommandInfo =>
    listed.find(({ options }) => options.some((other) => isDeepStrictEqual(other, option))) ?? command;
  return [...new Set(command.options.map(firstWith))].map((first) => {
    const options = command.options.filter((option) => firstWith(option) === first);
    return first === command
      ? table(['Option', 'Type', 'Effect'], options.map(optionRow))
      : `Options as for ${linkTo(first)}: ${options.map(({ name }) => `\`${name}\``).join(', ')}.`;
  });
}
