import { exitCodes } from './errors.ts';

/**
 * Aborts when the process is asked to stop, so that it can close its browser first. Asked again, it exits at once.
 */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAskedAt: number | undefined;
  const interrupt = (): void => {
    firstAskedAt ??= Date.now();
    // Under npm one Ctrl-C arrives twice: from the terminal, and passed on.
    if (Date.now() - firstAskedAt > 1000) process.exit(exitCodes.interrupted);
    controller.abort();
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, interrupt);
  return controller.signal;
}
