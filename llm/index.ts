export { ModelError, type ModelErrorCode, noModelError } from './errors.ts';
export { createModel } from './model.ts';
export { ConnectionError, outboundFetch, proxySettings } from './outbound.ts';
export { providerNames, providers } from './providers/index.ts';
export { askIfReady } from './ready.ts';
export { credentialVariables, modelSettings, readModelSettings } from './settings.ts';
export { estimateTokens } from './tokens.ts';
export type { Abilities, Answer, Image, Model, ModelOverrides, ModelSettings, Question, Usage } from './types.ts';
