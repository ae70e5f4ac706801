export { builtInCommands, commandGroups, commandOptions, defineCommand } from './commands/index.ts';
export { ConfigError, readConfig, type ServerConfig } from './config.ts';
export { ApiError } from './errors.ts';
export type { Mount } from './http/mount.ts';
export { type RunningServer, type ServerOptions, startServer } from './server.ts';
export { settings } from './settings.ts';
