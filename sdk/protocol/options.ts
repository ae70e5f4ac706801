// What a request may set for a browser and for a program.

import type { Cookie, StorageState } from './storage.ts';
import type { Duration } from './values.ts';

export interface Geolocation {
  latitude: number;
  longitude: number;
  /** In metres. */
  accuracy?: number;
}

export type Permission =
  | 'accelerometer'
  | 'background-sync'
  | 'camera'
  | 'clipboard-read'
  | 'clipboard-write'
  | 'geolocation'
  | 'gyroscope'
  | 'idle-detection'
  | 'local-fonts'
  | 'magnetometer'
  | 'microphone'
  | 'midi'
  | 'notifications'
  | 'payment-handler'
  | 'persistent-storage'
  | 'screen-wake-lock'
  | 'storage-access';

/** Which model answers the `llm*` commands. Each field falls back to the server's setting. */
export interface ModelOptions {
  llmClient?: 'openai' | 'azure-openai' | 'ollama' | 'anthropic' | 'gemini' | (string & {});
  openaiToken?: string;
  openaiOrganization?: string;
  openaiModel?: string;
  ollamaUrl?: string;
  ollamaApiKey?: string;
  ollamaModel?: string;
  azureOpenaiEndpoint?: string;
  azureOpenaiKey?: string;
  azureOpenaiDeploymentName?: string;
  azureOpenaiApiVersion?: string;
}

/** How the browser of a run or session is set up. */
export interface BrowserOptions extends ModelOptions {
  /** The limit of a run (30 s by default), or the lifetime of a session (an hour by default). */
  timeout?: Duration;
  /** Ends a session that gets no message for this long: 5 minutes by default, unless `timeout` is given. */
  idleTimeout?: Duration;
  /** Adds `screenshot` to the result, taken at the end. */
  returnScreenshot?: boolean;
  /** Records the current tab. A run's result then has `video`, and a session has `saveVideo`. */
  recordVideo?: boolean;
  /** Records requests and responses. A run's result then has `har`, and a session has `saveHar`. */
  recordHar?: boolean;
  width?: number;
  height?: number;
  /** A phone or tablet to emulate, such as `iPhone 15`. */
  device?: string;
  userAgent?: string;
  locale?: string;
  timezone?: string;
  colorScheme?: 'light' | 'dark';
  /** The time at which the pages' clock starts: ISO 8601, or milliseconds since 1970. */
  clock?: string | number;
  /** The position that pages are told, and are allowed to ask for. */
  geolocation?: Geolocation;
  /** Granted to every origin. */
  permissions?: Permission[];
  /** Starts without a network, until `setOffline(false)`. */
  offline?: boolean;
  /** The attribute that `testid=` reads: `data-testid` by default. */
  testIdAttribute?: string;
  /** Lets `waitForSettled` end at once on a page with nothing scheduled. It wraps the page's timer functions. */
  trackTimers?: boolean;
  /** Gives the records of writes a `fingerprint` and `hasErrorReply`. */
  inspectWrites?: boolean;
  /** Allows `takeExchanges` and `injectFault`. It slows every request. */
  faultInjection?: boolean;
  /** Sent to `credentialOrigins`. Only `User-Agent` and `Accept-Language` go to every site. */
  headers?: Record<string, string>;
  cookies?: Cookie[];
  storageState?: StorageState;
  /** Answers HTTP authentication. For `origin`, or else for `credentialOrigins`. */
  httpCredentials?: { username: string; password: string; origin?: string };
  /** The origins that get `headers` and `httpCredentials`. By default, the first site that is opened. */
  credentialOrigins?: string[];
  /** The only origins that a tab may navigate to. Frames and requests are not limited by it. */
  allowedOrigins?: string[];
  /** Accepts any certificate, such as a self-signed one. */
  ignoreHTTPSErrors?: boolean;
  /** An upstream proxy: `host:port`, or an `http://` or `socks5://` URL. */
  useProxy?: string;
}

/** How one program runs. */
export interface ProgramOptions {
  /** The limit of each command: 20 s by default. */
  operationTimeout?: Duration;
  /** When false, a command that runs out of time is only logged. */
  errorOnOperationTimeout?: boolean;
  /** `continue` makes a failed command return `undefined` instead of throwing. */
  onError?: 'stop' | 'continue';
  /** Makes several visible matches of a selector an error. */
  strict?: boolean;
  /** Read by `getSecret`, and masked everywhere but in `value`. */
  secrets?: Record<string, string>;
  /** Read by `getValue`. */
  values?: Record<string, string>;
}
