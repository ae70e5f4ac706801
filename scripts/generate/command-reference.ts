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
    name,
    heading: title,
    members: commands.filter(({ group }) => group === name),
  }));
  const index = groups.map(({ name, heading, members }) => [
    `${heading} (\`${name}\`)`,
    members.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(', '),
  ]);
  return `${[
    `<!-- ${generatedNotice} -->`,
    '# Commands',
    `Programs call these ${commands.length} commands as functions, and the [SDK](sdk.md) has a method for each. ` +
      "`GET /api/commands` lists those of a running server, its plugins' too.",
    table(['Group', 'Commands'], index),
    'The [traits](pages.md#traits-and-roles) of a command tell a client what sort of thing it does.',
    '## Options',
    "Options follow a command's arguments, as an object or as strings: `click('#pay', { iframe: '#checkout', timeout: '5s' })` " +
      "is `click('#pay', 'iframe:#checkout', 'timeout:5s')`. Every command takes those below, and some have their own. " +
      'Any other is [refused](pages.md#options).',
    table(['Option', 'Type', 'Effect'], options.map(optionRow)),
    ...groups.flatMap(({ heading, members }) => [`## ${heading}`, ...members.flatMap(entry)]),
  ].join('\n\n')}\n`;
}

function optionRow({ name, schema, description }: OptionInfo): string[] {
  return [`\`${name}\``, `\`${typeOf(schema)}\``, description];
}

function entry({ name, summary, parameters, options, returns, example, kind, traits }: CommandInfo): string[] {
  const names = parameters.map((parameter) => parameter.name + (parameter.required ? '' : '?'));
  const lines = parameters.map(({ name, description, schema }) => `- \`${name}: ${typeOf(schema)}\`. ${description}`);
  return [
    `### ${name}`,
    `\`${name}(${names.join(', ')})${returns ? `: ${typeOf(returns)}` : ''}\` (kind: ${kind}${traits.length > 0 ? `; traits: ${traits.join(', ')}` : ''})`,
    prose(summary),
    ...(lines.length > 0 ? [prose(lines.join('\n'))] : []),
    ...(options.length > 0 ? [table(['Option', 'Type', 'Effect'], options.map(optionRow))] : []),
    `\`\`\`js\n${example}\n\`\`\``,
  ];
}
