import { type Logger, pino, stdSerializers } from 'pino';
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
      serializers: { err: describeError },
    },
    process.stderr,
  );
}

/** Libraries attach their input to their errors. Redis's hold the whole command, with a session's id or a job in it. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { type, message, stack, code } = stdSerializers.err(error);
  return { type, message, stack, code };
}
