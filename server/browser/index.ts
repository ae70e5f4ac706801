export { deviceNames } from '../../sdk/devices.ts';
export type { BrowserContext } from './context.ts';
export { sendInput } from './live/input.ts';
export { LiveView } from './live/view.ts';
export { PageMemory } from './page-memory.ts';
export { BrowserPool } from './pool.ts';
