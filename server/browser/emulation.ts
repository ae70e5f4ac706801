// Turns a request's browser options into settings of each tab and frame.
import { findDevice } from '../../sdk/devices.ts';
import type { BrowserOptions } from '../../sdk/protocol.ts';
import type { CdpSession } from './cdp/session.ts';
import { bundle } from './page-scripts.ts';
import { splitHeaders } from './requests/credential-scope.ts';

export type WindowSize = Pick<BrowserOptions, 'width' | 'height'>;

export interface Viewport {
  width: number;
  height: number;
  deviceScaleFactor: number;
  mobile: boolean;
}

export function viewportOf({ width, height, device: name }: BrowserOptions): Viewport {
  const device = findDevice(name);
  return {
    width: width || device?.width || 1920,
    height: height || device?.height || 1080,
    deviceScaleFactor: device?.scale ?? 1,
    mobile: device !== undefined,
  };
}

export function applyViewport(session: CdpSession, viewport: Viewport): Promise<void> {
  const { width: screenWidth, height: screenHeight } = viewport;
  return session.send('Emulation.setDeviceMetricsOverride', { ...viewport, screenWidth, screenHeight });
}

/** The values with which the options replace the browser's own. */
export function identityOf(options: BrowserOptions): { userAgent?: string; acceptLanguage?: string } {
  const header = (name: string): string | undefined =>
    splitHeaders(options).shared.find(([key]) => key.toLowerCase() === name)?.[1];
  return {
    userAgent: options.userAgent || header('user-agent') || findDevice(options.device)?.userAgent,
    acceptLanguage: options.locale ?? header('accept-language')?.replace(/;\s*q=[\d.]+/g, ''),
  };
}

/** Sends only what differs from a fresh page, so the default set-up costs no call. */
export function applyEmulation(session: CdpSession, options: BrowserOptions, ownUserAgent: string): Promise<unknown> {
  const { locale, timezone, colorScheme } = options;
  const headers = Object.fromEntries(splitHeaders(options).shared);
  const device = findDevice(options.device);
  const { userAgent, acceptLanguage } = identityOf(options);
  // Tabs in one process share these two overrides, and Chrome refuses the second tab that sets them.
  const unlessSet = (error: Error): void => {
    if (!/already in effect/.test(error.message)) throw error;
  };
  return Promise.all([
    Object.keys(headers).length > 0 && session.send('Network.setExtraHTTPHeaders', { headers }),
    (userAgent || acceptLanguage) &&
      session.send('Emulation.setUserAgentOverride', { userAgent: userAgent ?? ownUserAgent, acceptLanguage }),
    locale && session.send('Emulation.setLocaleOverride', { locale }).catch(unlessSet),
    timezone && session.send('Emulation.setTimezoneOverride', { timezoneId: timezone }).catch(unlessSet),
    colorScheme &&
      session.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: colorScheme }] }),
    options.ignoreHTTPSErrors && session.send('Security.setIgnoreCertificateErrors', { ignore: true }),
    options.trackTimers && session.send('Page.addScriptToEvaluateOnNewDocument', { source: bundle('page-world') }),
    device && session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 }),
  ]);
}
