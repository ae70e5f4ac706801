import type { CommandInfo } from '../../sdk/protocol.ts';
import { typeOf } from './schema-type.ts';
import type { OptionInfo } from './sdk-commands.ts';
import { generatedNotice, prose, table } from './text.ts';

interface Family {
  title: string;
  commands: readonly string[];
}

/** The text of docs/commands.md. */
export function commandReference(
  commands: readonly CommandInfo[],
  families: readonly Family[],
  options: readonly OptionInfo[],
): string {
  const groups = families.map((family) => ({
    heading: family.title,
    members: commands.filter(({ name }) => family.commands.includes(name)),
  }));
  const index = groups.map(({ heading, members }) => [
    heading,
    members.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(', '),
  ]);
  return `${[
    `<!-- ${generatedNotice} -->`,
    '# Commands',
    `Programs call these ${commands.length} commands as functions, and the [SDK](sdk.md) has a method for each. ` +
      "`GET /api/commands` lists those of a running server, its plugins' too.",
    table(['Family', 'Commands'], index),
    'The [traits](pages.md#traits-and-roles) of a command tell a client what sort of thing it does.',
    '## Options',
    "Options are strings after a command's arguments, in any order: `click('#pay', 'iframe:#checkout', 'timeout:5s')`.",
    table(['Option', 'Effect'], options.map(optionRow)),
    ...groups.flatMap(({ heading, members }) => [`## ${heading}`, ...members.flatMap(entry)]),
  ].join('\n\n')}\n`;
}

function optionRow({ name, takesValue, description }: OptionInfo): string[] {
  const forms = [takesValue !== true && `\`${name}\``, takesValue !== false && `\`${name}:VALUE\``];
  return [forms.filter(Boolean).join(', '), description];
}

function entry({ name, summary, parameters, returns, example, kind, traits }: CommandInfo): string[] {
  const names = parameters.map((parameter) => parameter.name + (parameter.required ? '' : '?'));
  const lines = parameters.map(({ name, description, schema }) => `- \`${name}: ${typeOf(schema)}\`. ${description}`);
  return [
    `### ${name}`,
    `\`${name}(${names.join(', ')})${returns ? `: ${typeOf(returns)}` : ''}\` (kind: ${kind}${traits.length > 0 ? `; traits: ${traits.join(', ')}` : ''})`,
    prose(summary),
    ...(lines.length > 0 ? [prose(lines.join('\n'))] : []),
    `\`\`\`js\n${example}\n\`\`\``,
  ];
}
