import { createModel, type Model, noModelError, readModelSettings } from '../../llm/index.ts';
import type { ModelOptions } from '../../sdk/protocol.ts';
import { guardedFetch } from '../network/index.ts';
import type { Services } from './command-call.ts';

/** The model that a request names, or else the server's. An address from a caller is subject to the network policy. */
export function chooseModel({ env, policy }: Services, options: ModelOptions): Model {
  const settings = readModelSettings(env, options);
  if (!settings) throw noModelError();
  return createModel(settings, settings.endpointFromCaller ? { fetch: guardedFetch(policy) } : {});
}
