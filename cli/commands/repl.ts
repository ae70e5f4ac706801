import type { Command } from 'commander';
import { connect } from '../connection.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsFromFlags, type ProgramFlags, withProgramFlags } from '../program-flags.ts';

export function registerRepl(program: Command): void {
  const command = program.command('repl').description('type commands into a browser that stays open');
  withProgramFlags(command).action(async (flags: ProgramFlags) => {
    const options = optionsFromFlags(flags);
    const { Repl } = await import('../repl/repl.ts');
    const signal = interruptSignal();
    const { client, close } = await connect(flags);
    try {
      process.exitCode = await new Repl(client, options, flags.out).run(signal);
    } finally {
      await close();
    }
  });
}
