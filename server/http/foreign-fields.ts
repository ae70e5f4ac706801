// Field names that callers know from Playwright, Puppeteer, other browser services and OAuth.

/** By our name for it. */
export const foreignNames: Record<string, string[]> = {
  program: ['code', 'script'],
  useProxy: ['proxy', 'proxyServer', 'proxyUrl', 'proxies'],
  width: ['viewport', 'defaultViewport', 'viewportSize', 'windowSize'],
  device: ['isMobile', 'hasTouch', 'deviceScaleFactor', 'deviceName'],
  headers: ['extraHTTPHeaders', 'setExtraHTTPHeaders', 'extraHeaders', 'httpHeaders'],
  httpCredentials: ['authenticate', 'auth', 'basicAuth', 'credentials'],
  timezone: ['timezoneId'],
  locale: ['language', 'acceptLanguage'],
  allowedOrigins: ['allowedDomains', 'allowedHosts', 'allowHosts', 'allowedUrls', 'allowlist'],
  ignoreHTTPSErrors: ['acceptInsecureCerts', 'ignoreCertificateErrors', 'ignoreSSLErrors', 'insecure'],
  returnScreenshot: ['screenshot'],
  recordVideo: ['video', 'record'],
  recordHar: ['har'],
  maxAttempts: ['retries', 'maxRetries'],
  timeout: ['timeoutMs'],
  operationTimeout: ['actionTimeout', 'navigationTimeout'],
  strict: ['strictSelectors'],
  expiresIn: ['exp', 'expires', 'expiresAt', 'expiry', 'ttl', 'lifetime'],
  scopes: ['permissions', 'roles'],
};

const unsupported = (advice: string, ...names: string[]): [string, string][] =>
  names.map((name) => [name, `is not supported. ${advice}`]);

/** Options of a browser that we do not honour. */
export const unsupportedOptions = Object.fromEntries([
  ...unsupported(
    'Use allowedOrigins, or BAAS_DENY_HOSTS on the server',
    ...['blockedOrigins', 'blockedDomains', 'blockedHosts', 'blockedUrls', 'denyHosts', 'rejectRequestPattern'],
  ),
  ...unsupported('Use storageState to carry a login over', 'userDataDir', 'profile'),
  ...unsupported('Give navigate a whole URL', 'baseURL'),
  ...unsupported(
    'Leave it out',
    ...['javaScriptEnabled', 'bypassCSP', 'clientCertificates'],
    ...['reducedMotion', 'forcedColors', 'serviceWorkers', 'launchOptions', 'args', 'executablePath'],
    ...['stealth', 'blockAds', 'solveCaptchas'],
  ),
  ...unsupported("Call route('**/*.png', { abort: true }) in the program", 'rejectResourceTypes', 'blockResources'),
]);

/** The established protocol has these, so they are no mistake. */
export const unusedEstablishedFields: Record<string, string> = {
  headful: "has no effect: the server's BROWSER_HEADFUL decides",
  waitForFileDownload: 'has no effect: call waitFileDownload() in the program',
  forcePdf: 'has no effect: each format is read as it is',
};
