import type { ServerConfig } from '../config.ts';
import { parseUpstreamProxy, type UpstreamProxy } from '../network/index.ts';

export interface UpstreamChoice {
  proxy: UpstreamProxy;
  /** The operator's proxy may be anywhere. A caller's must pass the network policy. */
  trusted: boolean;
}

export function chooseUpstream(
  config: ServerConfig,
  { useProxy, useRandomProxy }: { useProxy?: string; useRandomProxy?: boolean },
): UpstreamChoice | undefined {
  if (useProxy) return { proxy: parseUpstreamProxy(useProxy), trusted: false };
  return useRandomProxy && config.proxy ? { proxy: config.proxy, trusted: true } : undefined;
}
