export type { BrowserContext } from './context.ts';
export { deviceNames } from './devices.ts';
export { BrowserPool } from './pool.ts';
