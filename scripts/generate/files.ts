import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { builtInCommands, commandGroups, commandOptions } from '../../server/index.ts';
import { commandReference } from './command-reference.ts';
import { sdkCommands } from './sdk-commands.ts';
import { configurationPage, envExample } from './settings.ts';

/** What each generated file should hold, by its path from the project's root. */
export function generatedFiles(): Record<string, string> {
  const commands = builtInCommands();
  return {
    'sdk/commands.generated.ts': formatted(sdkCommands(commands, commandOptions)),
    'docs/reference/commands.md': commandReference(commands, commandGroups, commandOptions),
    'docs/reference/configuration.md': configurationPage(),
    '.env.example': envExample(),
  };
}

/** Repeats until nothing changes, since Biome lays out a long return type differently the second time. */
function formatted(source: string): string {
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const text = execFileSync(process.execPath, [biome, 'format', '--stdin-file-path=generated.ts'], {
    input: source,
    encoding: 'utf8',
  });
  return text === source ? text : formatted(text);
}
