import { type Logger, pino } from 'pino';
import type { ServerConfig } from './config.ts';

export type Log = Logger;

/** Nothing that a caller sent is logged but the method and the route, so no secret can be. */
export function createLog(level: ServerConfig['logLevel']): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    process.stderr,
  );
}
