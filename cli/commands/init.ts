import type { Command } from 'commander';
import { ownCommand } from '../own-command.ts';
import { print } from '../terminal.ts';

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('make a qa/ folder with a config and a first test')
    .option('--url <url>', 'the app to test', 'http://localhost:3000')
    .action(async ({ url }: { url: string }) => {
      const { scaffold } = await import('../../agent/index.ts');
      for (const { file, created } of await scaffold(process.cwd(), url))
        print(`${created ? 'created' : 'kept   '} ${file}`);
      print(`\nStart your app, put your own steps in qa/tests/, and run: ${ownCommand(process.env)} qa`);
    });
}
