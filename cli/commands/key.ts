import type { Command } from 'commander';
import { keyFilePath, readOrCreateKeyFile } from '../key-file.ts';
import { print } from '../terminal.ts';

export function registerKey(program: Command): void {
  program
    .command('key')
    .description('print the key that `baas serve` uses here')
    .action(async () => print(process.env.API_KEY || (await readOrCreateKeyFile(keyFilePath(process.env)))));
}
