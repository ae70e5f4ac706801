#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { registerAccept } from './commands/accept.ts';
import { registerAudit } from './commands/audit.ts';
import { registerConvert } from './commands/convert.ts';
import { registerDigest } from './commands/digest.ts';
import { registerDoctor } from './commands/doctor.ts';
import { registerExplain } from './commands/explain.ts';
import { registerExplore } from './commands/explore.ts';
import { registerExport } from './commands/export.ts';
import { registerInit } from './commands/init.ts';
import { registerKey } from './commands/key.ts';
import { registerKnowledge } from './commands/knowledge.ts';
import { registerMcp } from './commands/mcp.ts';
import { registerMemory } from './commands/memory.ts';
import { registerMerge } from './commands/merge.ts';
import { registerQa } from './commands/qa.ts';
import { registerRepl } from './commands/repl.ts';
import { registerRun } from './commands/run.ts';
import { registerRuns } from './commands/runs.ts';
import { registerServe } from './commands/serve.ts';
import { registerWatch } from './commands/watch.ts';
import { loadEnvFile } from './env-file.ts';
import { describeError, exitCodes } from './errors.ts';
import { warnOfProjectAbove } from './project-above.ts';
import { note } from './terminal.ts';

// Each of these loads its heavy code inside its action, which keeps --help quick.
const subcommands = [
  registerServe,
  registerRun,
  registerRepl,
  registerInit,
  registerQa,
  registerExplore,
  registerMemory,
  registerKnowledge,
  registerConvert,
  registerExport,
  registerAccept,
  registerMerge,
  registerAudit,
  registerWatch,
  registerRuns,
  registerDigest,
  registerMcp,
  registerDoctor,
  registerExplain,
  registerKey,
  // One line for each subcommand, in the order of --help.
];

const { version } = createRequire(import.meta.url)('baas/package.json');

const program = new Command('baas')
  .description('Browser as a Service: run small programs in real Chrome.')
  .version(version)
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride()
  .hook('preAction', () => loadEnvFile(process.env))
  .hook('preAction', async () => (await import('./variables.ts')).checkVariables(process.env))
  .hook('preAction', (_program, command) => warnOfProjectAbove(command));
for (const register of subcommands) register(program);

// A pipe that closes early, as with `head`, is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) note(describeError(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : exitCodes.couldNotRun;
}
