export { commandGroups } from './built-in.ts';
export type { Services } from './command-call.ts';
export { type Command, defineCommand } from './define.ts';
export { ProgramMemory } from './program-memory.ts';
export { ProgramRunner } from './program-runner.ts';
export { builtInCommands, commandOptions, loadRegistry, type PluginToolkit, type Registry } from './registry.ts';
