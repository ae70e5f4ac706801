export { deviceNames } from '../../sdk/devices.ts';
export { PageMemory } from './chrome/page-memory.ts';
export type { OwnBrowser } from './connect/own-browser.ts';
export { Spectator } from './connect/spectator.ts';
export type { BrowserContext } from './context.ts';
export { type InputBatch, sendInput } from './live/input.ts';
export type { LiveFrame } from './live/screencast.ts';
export { LiveView, type View } from './live/view.ts';
export { BrowserPool, launchOwnBrowser } from './pool.ts';
