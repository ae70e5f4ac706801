// What travels over HTTP when programs run. The server is compiled against these types too.

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** With a unit, as in `300ms`, `1.5s` and `1h30m`, or a number of milliseconds. */
export type Duration = string | number;

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path?: string;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: 'Strict' | 'Lax' | 'None';
  /** Seconds since 1970, or -1 for a cookie that ends with the session. */
  expires?: number;
}

export interface StorageItem {
  name: string;
  value: string;
}

/** A login to carry from one browser to another: what `getStorageState()` returns. */
export interface StorageState {
  cookies: Cookie[];
  origins: {
    origin: string;
    localStorage: StorageItem[];
    sessionStorage?: StorageItem[];
    indexedDB?: StoredDatabase[];
  }[];
}

/** A database of IndexedDB, in the form that Playwright's storage states have too. */
export interface StoredDatabase {
  name: string;
  version: number;
  stores: StoredStore[];
}

export interface StoredKeyPath {
  keyPath?: string;
  keyPathArray?: string[];
}

export interface StoredStore extends StoredKeyPath {
  name: string;
  autoIncrement: boolean;
  indexes: (StoredKeyPath & { name: string; multiEntry: boolean; unique: boolean })[];
  records: StoredRecord[];
}

/** What JSON cannot express, such as a date or bytes, is encoded. */
export interface StoredRecord {
  key?: unknown;
  keyEncoded?: unknown;
  value?: unknown;
  valueEncoded?: unknown;
}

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

/** Why a program did not finish. */
export type FailureCode =
  // Found before anything runs.
  | 'SYNTAX_ERROR'
  | 'UNSUPPORTED_SYNTAX'
  | 'UNKNOWN_FUNCTION'
  | 'MISSING_ARGUMENT'
  // The program itself.
  | 'UNCAUGHT_EXCEPTION'
  | 'LIMIT_EXCEEDED'
  | 'PROGRAM_TIMEOUT'
  | 'CANCELLED'
  // A command.
  | 'INVALID_ARGUMENT'
  | 'INVALID_SELECTOR'
  | 'ELEMENT_NOT_FOUND'
  | 'ELEMENT_NOT_READY'
  | 'WRONG_ELEMENT'
  | 'AMBIGUOUS_SELECTOR'
  | 'STALE_REF'
  | 'ACTION_REJECTED'
  | 'ASSERTION_FAILED'
  | 'STEP_TIMEOUT'
  | 'NAVIGATION_FAILED'
  | 'URL_BLOCKED'
  | 'PAGE_EXCEPTION'
  | 'PAGE_CRASHED'
  | 'MODEL_NOT_CONFIGURED'
  | 'MODEL_FAILED'
  | 'COMMAND_FAILED'
  // Document commands and plugins bring codes of their own.
  | (string & {});

/** Why an element was not ready. One that is inert, as behind a modal dialog, counts as `covered`. */
export type ElementObstacle =
  'covered' | 'disabled' | 'hidden' | 'readonly' | 'moving' | 'offscreen' | 'removed' | 'unfocusable' | 'invalid';

export interface Failure {
  code: FailureCode;
  message: string;
  /** Of a failed command: the message without the call that it starts with. */
  detail?: string;
  hint?: string;
  /** The code's entry in the manual. */
  help?: string;
  line: number;
  column: number;
  command?: string;
  /** The selector argument of the failed call. */
  selector?: string;
  /** Of `ELEMENT_NOT_READY`. */
  obstacle?: ElementObstacle;
  /** Of a page that did not load, such as `net::ERR_CONNECTION_REFUSED`. */
  netError?: string;
  /** What the command waited for, oldest first. */
  callLog?: string[];
  /** Of a failed assertion. */
  expected?: Json;
  /** Of a failed assertion. Left out when no element was found to look at. */
  actual?: Json;
}

export interface TraceEntry {
  command: string;
  args: Json[];
  ms: number;
  /** A lasting selector that matched only the element acted on. It includes the way into a frame. */
  target?: string;
  /** The same for the place where a dragged element was dropped. */
  dropTarget?: string;
  /** The ref that a snapshot gave that element, or the control that it is part of, such as `e12`. */
  ref?: string;
  /** Set when the command failed, whether or not the program caught it. */
  failed?: FailureCode;
}

/** Something that went wrong in the page while a program ran. */
export type Problem = { kind: 'pageError'; text: string } | ({ kind: 'requestFailed'; text: string } & NetworkRequest);

/** A dialog of the browser's own that a page opened. */
export interface Dialog {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
}

export interface NetworkRequest {
  method: string;
  url: string;
  /** 0 until an answer arrives. */
  status: number;
  /** Why no complete answer came, such as `net::ERR_CONNECTION_REFUSED`. */
  failure?: string;
  /** Chrome's resource type in lower case: `document`, `xhr`, `fetch`, `image`, ... */
  type: string;
  /** Counts the session's requests from 1, to tell new entries from those seen before. */
  sequence: number;
  /** With `inspectWrites`: the same for two writes with the same address and body. */
  fingerprint?: string;
  /** With `inspectWrites`: its status is good, but its JSON reports an error. */
  hasErrorReply?: boolean;
}

export interface RecordedReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** What `takeExchanges` gives. */
export interface Exchange {
  method: string;
  url: string;
  sent: string;
  reply: RecordedReply;
}

/** What `injectFault` takes. */
export interface Fault {
  method: string;
  /** `*` stands for any one segment. */
  path: string;
  /** Given in place of the server's, which never gets the request. */
  reply?: RecordedReply;
  replaceSent?: [from: string, to: string];
  replaceReceived?: [from: string, to: string];
}

export interface ConsoleMessage {
  level: 'debug' | 'log' | 'info' | 'warning' | 'error';
  text: string;
}

export interface Article {
  title: string;
  byline: string;
  /** HTML. */
  content: string;
  textContent: string;
  length: number;
  excerpt: string;
  siteName: string;
  image: string;
  favicon: string;
  language: string;
  rawContent: string;
  publishedTime?: string;
  modifiedTime?: string;
}

/** Empty when no model was called. */
export interface GenerationInfo {
  PromptTokens?: number;
  CompletionTokens?: number;
  TotalTokens?: number;
  model?: string;
}

export interface Meta {
  requestUID: string;
  requestStartedAt: string;
  requestFinishedAt: string;
  /** Nanoseconds. */
  requestTime: number;
  cost: number;
  isAuthorized: boolean;
  error?: string;
}

/** What a program leaves behind, also when it fails. Files and pictures are base64. */
export interface ProgramOutput {
  value?: Json;
  failure?: Failure;
  url: string;
  outHtml: string;
  log?: string[];
  screenshots?: Record<string, string>;
  downloadedFile?: string;
  downloadedFileName?: string;
  /** The files that the program collected or printed before `downloadedFile`, oldest first. */
  earlierFiles?: { name: string; file: string }[];
  readabilityArticle: Article | null;
  generationInfo: GenerationInfo;
  trace: TraceEntry[];
  problems: Problem[];
  /** Those since the previous program ended. Left out when there were none. */
  dialogs?: Dialog[];
  /** What was asked for and not done, each as a sentence. Left out when there is nothing to tell. */
  warnings?: string[];
}

/** The `result` of `POST /api/process`. */
export interface RunResult extends ProgramOutput {
  error: string | null;
  cookies: Cookie[];
  screenshot?: string;
  /** With `recordVideo`: WebM, in base64. */
  video?: string;
  /** With `recordHar`: the HAR file, in base64. */
  har?: string;
}

/** The reply of `POST /api/async/message`. */
export interface MessageReply extends ProgramOutput {
  error?: string;
  sessionID: string;
  requestID: string;
  timestamp: string;
  meta: Meta;
}

/** An entry of `GET /api/async/sessions`. */
export interface SessionInfo {
  ID: string;
  tenant: string;
  /** A script drives it over `/api/cdp`. It can be watched and stopped, and runs no programs. */
  cdp?: true;
  /** The options that it was started with, without anything secret. */
  browserOpts: BrowserOptions;
  createdAt: string;
  expiresAt: string;
  ttlSeconds: number;
}

export type JobStatus =
  | { state: 'queued' | 'running' }
  /** The program ran. Whether it succeeded is in the result. */
  | { state: 'completed'; result: RunResult }
  /** Without a result, no command ran. */
  | { state: 'cancelled'; result?: RunResult }
  /** `failed` never ran a command, and `interrupted` may have. */
  | { state: 'failed' | 'interrupted'; error: { code: string; message: string; hint?: string } };

/** An entry of `GET /api/jobs`. */
export interface JobInfo {
  id: string;
  tenant: string;
  state: 'queued' | 'running';
}

/** `script` commands can change a page as no user could. */
export type CommandKind = 'read' | 'wait' | 'act' | 'assert' | 'model' | 'script';

/** What a client may want to know about a command without knowing it by name. */
export type CommandTrait =
  /** Loads a page without using a control. */
  | 'navigates'
  | 'clicks'
  /** Enters text, presses keys or chooses an option. */
  | 'types'
  /** Its result or verdict is its element's text. */
  | 'readsText'
  /** Its result or verdict is whether there are matches, or how many. */
  | 'testsPresence'
  /** When it holds, its element's text is taken to be there for a user to see. */
  | 'seesText'
  | 'switchesTab'
  /** Never waits, so the option `timeout:` means nothing to it. */
  | 'immediate'
  /** Goes round a page's controls, reaches other sites, handles secrets or files, or changes what the session records. */
  | 'privileged'
  /** Not worth a line in a short list of commands. */
  | 'rare';

/** `address` is where a command navigates, `input` what it types or chooses, and `expected` what it asserts. */
export type ParameterRole = 'selector' | 'address' | 'input' | 'expected';

export type JsonSchema = { [keyword: string]: Json };

export interface OptionInfo {
  name: string;
  description: string;
  schema: JsonSchema;
  role?: ParameterRole;
}

/** An entry of `GET /api/commands`. */
export interface CommandInfo {
  name: string;
  summary: string;
  /** In the order in which a call gives them. */
  parameters: (OptionInfo & { required: boolean })[];
  /** Those that it takes beside the common ones, such as `timeout`. */
  options: OptionInfo[];
  /** `null` when the command returns nothing. */
  returns: JsonSchema | null;
  example: string;
  kind: CommandKind;
  /** The commands that serve one purpose share it, so that a client can list or leave out a group at a time. */
  group: string;
  traits: CommandTrait[];
}

/** An entry of the reply of `POST /api/check`. */
export interface Diagnostic {
  code: FailureCode;
  message: string;
  hint?: string;
  line: number;
  column: number;
}

/** The body of every reply whose status is not 2xx. */
export interface ErrorReply {
  message: string;
  code: string;
  hint?: string;
  /** The code's entry in the manual. */
  help?: string;
  meta: Meta;
}

/** The reply of `GET /api/status`. */
export interface StatusReply {
  version: string;
  status: {
    status: 'running';
    browserStatus: 'ready' | 'unavailable' | 'unknown';
    documentTools: 'available' | 'unavailable';
  };
  meta: Meta;
}
