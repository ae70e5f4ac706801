import type { X509Certificate } from 'node:crypto';
import { accessSync, constants, statfsSync } from 'node:fs';

export interface LaunchOptions {
  path: string;
  kind: 'shell' | 'full';
  headful: boolean;
  noSandbox: boolean;
  authorities?: readonly X509Certificate[];
  /** An outside script drives it, so all of the process is put behind this proxy. */
  scripted?: { proxy: string };
  /** It gets extensions, whose background scripts belong to no context, and are put behind this proxy. */
  extended?: { proxy: string };
}

const commonFlags = [
  '--remote-debugging-pipe',
  '--site-per-process',
  '--enable-features=CDPScreenshotNewSurface',
  '--accept-lang=en-US,en',
  '--lang=en-US',
  '--force-color-profile=srgb',
  '--mute-audio',
  // Nothing leaves the browser but what a page asks for, through our proxy.
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-pings',
  // No tab may be throttled as a background tab.
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-hang-monitor',
  '--disable-ipc-flooding-protection',
  '--disable-popup-blocking',
  '--disable-prompt-on-repost',
  '--allow-pre-commit-input',
  // On Windows, Edge and an administrator's Chrome would start themselves again, and lose the pipe.
  '--edge-skip-compat-layer-relaunch',
  '--do-not-de-elevate',
  // Its sampling can crash Chrome for Testing.
  '--disable-stack-profiler',
];

/** Each costs a process or a frame for every new page or input, and gives an automated one nothing. */
const costlyFeatures = [
  'SpareRendererForSitePerProcess',
  'BackForwardCache',
  'RenderDocument',
  'PaintHolding',
  'DeferRendererTasksAfterInput',
];
const fullChromeFeatures = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'PreloadTopChromeWebUI',
  'Translate',
  'MediaRouter',
  'OptimizationHints',
  'HttpsUpgrades',
];

const ampleSharedMemoryBytes = 2 * 1024 ** 3;

/** A container's /dev/shm is often 64 MB, which crashes pages. Files on disk can take its place, but are slower. */
export function hasAmpleSharedMemory(folder = '/dev/shm', neededBytes = ampleSharedMemoryBytes): boolean {
  try {
    const { bavail, bsize } = statfsSync(folder);
    accessSync(folder, constants.W_OK);
    return bavail * bsize >= neededBytes;
  } catch {
    return false;
  }
}

export function chromeFlags(
  { kind, headful, noSandbox, scripted, extended }: LaunchOptions,
  profile: string,
): string[] {
  const isFull = kind === 'full';
  const flags = [
    ...commonFlags,
    `--user-data-dir=${profile}`,
    `--disable-features=${[...costlyFeatures, ...(isFull ? fullChromeFeatures : [])].join(',')}`,
    // UDP would go around the proxy. Each build ignores the other's spelling.
    `--${isFull ? '' : 'force-'}webrtc-ip-handling-policy=disable_non_proxied_udp`,
  ];
  const { proxy } = scripted ?? extended ?? {};
  if (proxy) flags.push(`--proxy-server=${proxy}`, '--proxy-bypass-list=<-loopback>');
  if (extended) flags.push('--enable-unsafe-extension-debugging');
  if (!hasAmpleSharedMemory()) flags.push('--disable-dev-shm-usage');
  if (isFull) flags.push('--no-startup-window', '--no-first-run', '--password-store=basic', '--use-mock-keychain');
  if (!headful) {
    // Without a screen Chrome reports no mouse, and pages then turn their hover menus off.
    const mouse = 'primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4';
    flags.push('--headless', '--hide-scrollbars', '--disable-gpu', `--blink-settings=${mouse}`);
  }
  if (noSandbox || process.getuid?.() === 0) flags.push('--no-sandbox');
  return flags;
}
