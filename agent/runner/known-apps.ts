// A caller who may not know the project's secrets must not be able to have them sent to a place of their own.

import { SetupError } from '../base/errors.ts';
import type { Config } from '../project/config.ts';
import type { Job } from './jobs.ts';
import type { QaOptions } from './prepare.ts';
import { oldBuildOf } from './prove-fix.ts';

/** Why these jobs get no secrets, if they get none. */
export function riskToSecrets(jobs: Job[], config: Config, options: QaOptions): SetupError | undefined {
  const refusal = (why: string, hint: string): SetupError =>
    new SetupError(`In a run that a model or the scope qa starts, ${why}.`, hint, 'SECRET_MISSING');
  const originOf = (address = ''): string | undefined => URL.parse(address)?.origin;
  const given = Object.values(config.targets).flatMap(({ url, origins, before }) => [url, ...origins, before]);
  const known = [...given, config.target].flatMap((address) => originOf(address) ?? []);
  const entries = jobs.flatMap((job) => job.entries);
  const addresses = entries.flatMap((entry) =>
    [entry.target.url, oldBuildOf(entry, config, options)?.url ?? []].flat(),
  );
  const other = addresses.map((address) => new URL(address).origin).find((origin) => !known.includes(origin));
  if (other) return refusal(`no secret is used on ${other}`, 'Add it as a target in qa/config.yaml.');

  // What callers type is kept in .baas, and a program can send a secret anywhere.
  const owners = [
    ...jobs.map(({ suite, hooks }) => ({ hooks, location: suite?.location })),
    ...entries.map(({ test, hooks }) => ({ hooks, location: test.source.location })),
  ];
  const hasOwnProgram = owners.some(
    ({ hooks, location }) => (hooks.setup || hooks.teardown) && location?.toLowerCase().startsWith('.baas/'),
  );
  return hasOwnProgram
    ? refusal('a typed test with a setup or a teardown gets no secret', 'Save the test in qa/.')
    : undefined;
}
