import { z } from 'zod';
import type { CommandInfo } from '../../../sdk/index.ts';
import { explain, signature } from '../../repl/help.ts';
import { textReply } from '../replies.ts';
import { defineTool } from '../tool.ts';

const mostExplained = 8;

export const listCommands = defineTool({
  name: 'list_commands',
  description: 'List the commands that programs can call, or explain those that fit a search.',
  scope: 'browser',
  readOnly: true,
  input: z.strictObject({ search: z.string().optional().describe('Names, or words such as "upload".') }),
  async run({ search = '' }, { client, signal }) {
    const commands = await (await client()).commands({ signal });
    const words = search.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
    if (words.length === 0) return textReply(...overview(commands));
    const found = commands
      .map((command) => ({ command, fit: words.reduce((sum, word) => sum + fitOf(command, word), 0) }))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit)
      .map(({ command }) => command);
    if (found.length === 0) return textReply('No command fits. Leave out search to list them all.');
    const others = found.slice(mostExplained).map(({ name }) => name);
    return textReply(...found.slice(0, mostExplained).map(explain), others.length > 0 && `Also: ${others.join(', ')}`);
  },
});

function fitOf({ name, summary }: CommandInfo, word: string): number {
  if (name.toLowerCase() === word) return 100;
  return name.toLowerCase().includes(word) ? 10 : summary.toLowerCase().includes(word) ? 1 : 0;
}

function overview(commands: CommandInfo[]): string[] {
  const kinds = [...new Set(commands.map(({ kind }) => kind))];
  return [
    ...kinds.map(
      (kind) =>
        `${kind}: ${commands
          .filter((command) => command.kind === kind)
          .map(signature)
          .join(' ')}`,
    ),
    "Options are strings after the arguments: click('#pay', 'iframe:#checkout', 'timeout:5s').",
  ];
}
