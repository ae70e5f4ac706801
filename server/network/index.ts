export { certificateHint } from './authorities.ts';
export { type EgressProxy, startEgressProxy } from './egress-proxy.ts';
export type { ConnectionFailure } from './failure.ts';
export { type FetchedFile, fetchFile } from './fetch-file.ts';
export { guardedFetch, type RouteOptions } from './guarded-fetch.ts';
export type { ProxyLogin } from './locked-proxy.ts';
export { NetworkPolicy } from './policy.ts';
export { isSameSite } from './same-site.ts';
export { parseUpstreamProxy, type UpstreamProxy } from './upstream-address.ts';
