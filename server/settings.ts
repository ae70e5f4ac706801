const table = [
  {
    name: 'API_KEY',
    description:
      'The key that callers send as a bearer token. Without one, `baas serve` makes one and keeps it in a private file.',
  },
  { name: 'HOST', description: 'The address to listen on. `0.0.0.0` lets other machines in.', default: '127.0.0.1' },
  { name: 'PORT', description: 'The port to listen on, or 0 for any free one.', default: '8090' },
  {
    name: 'LOG_LEVEL',
    description: '`debug`, `info`, `warn`, `error` or `silent`. The log is JSON lines on standard error.',
    default: 'info',
  },
  { name: 'CHROME_DEBUG', description: 'Any value means `LOG_LEVEL=debug`.' },
  { name: 'REQUEST_DEBUG', description: 'Any value means `LOG_LEVEL=debug`.' },
  { name: 'BROWSER_EXECUTABLE', description: 'The path of Chrome, Chromium or Edge. Without it, one is looked for.' },
  { name: 'BROWSER_HEADFUL', description: "Shows the browser's window.", default: 'false' },
  {
    name: 'CHROME_EXTENSIONS_DIR',
    description: 'A folder of unpacked extensions, which every run and session gets. It needs a full Chrome.',
  },
  {
    name: 'BAAS_NO_SANDBOX',
    description: "Turns off Chrome's sandbox, for containers that forbid it. It is always off for root.",
    default: 'false',
  },
  {
    name: 'BAAS_WARM_CONTEXTS',
    description: 'How many blank pages are kept ready for the next runs and sessions.',
    default: '2',
  },
  { name: 'BAAS_PLUGINS', description: 'Modules that add commands, separated by commas.' },
  {
    name: 'BAAS_ON_ERROR',
    description: 'What a failed command does unless the request says: `stop` the program, or `continue`.',
    default: 'stop',
  },
  {
    name: 'BAAS_ALLOW_HOSTS',
    description:
      'Private hosts that pages may reach: `host`, `host:port` or CIDR ranges, separated by commas. The key needs none on a loopback `HOST`, unless it comes through a proxy.',
  },
  { name: 'BAAS_DENY_HOSTS', description: 'Hosts that pages may never reach, in the same form.' },
  {
    name: 'BAAS_CA_FILE',
    description: 'A PEM file of private certificate authorities, which pages and document fetches trust too.',
  },
  {
    name: 'BAAS_OCR_MODELS',
    description: 'A folder of Tesseract `.traineddata` files, for OCR in languages besides English.',
  },
  { name: 'PROXY_HOST', description: 'The `http://` or `socks5://` proxy of requests that set `useRandomProxy`.' },
  { name: 'BAAS_MAX_SESSIONS', description: 'How many sessions may be open at once.', default: '128' },
  { name: 'BAAS_MAX_RUNS', description: 'How many one-shot programs may run at once.', default: '24' },
  {
    name: 'BAAS_MAX_QUEUE',
    description: 'How many requests may wait for room under each of those limits. Further ones get 429.',
    default: '256',
  },
  { name: 'BAAS_QUEUE_TIMEOUT', description: 'How long a request waits for room before it gets 429.', default: '30s' },
  {
    name: 'BAAS_MEMORY_BUDGET_MB',
    description:
      "The memory that bodies, programs' data, jobs and unsent replies may take together. By default, a third of Node's heap limit.",
  },
  {
    name: 'BAAS_TENANT_SHARE',
    description:
      'The percentage that one tenant may take of the sessions, runs, queues and memory that the others leave. The key may take all.',
    default: '50',
  },
  {
    name: 'BAAS_STATE_DIR',
    description:
      "Where revoked tokens and a single server's jobs are kept. By default, `baas` in the user's configuration folder.",
  },
  {
    name: 'BAAS_DRAIN_TIMEOUT',
    description: 'How long running programs get to finish when the server is told to stop.',
    default: '25s',
  },
  {
    name: 'BAAS_BROWSER_MAX_AGE',
    description: 'New work goes to a fresh browser process once the present one is this old.',
    default: '1h',
  },
  {
    name: 'BAAS_BROWSER_MAX_MEMORY_MB',
    description: 'The same once it holds this much memory, not counting its pages. Linux only.',
    default: '2048',
  },
  {
    name: 'BAAS_PAGE_MAX_MEMORY_MB',
    description: 'A page that holds more memory is stopped. By default, `BAAS_BROWSER_MAX_MEMORY_MB`. Linux only.',
  },
  {
    name: 'REDIS_URL',
    description: 'Makes this server a node of the cluster that shares this Redis or Valkey: `redis://` or `rediss://`.',
  },
  {
    name: 'BAAS_NODE_URL',
    description:
      'The `http://` address at which other nodes reach this one. By default, the one from which it reaches Redis.',
  },
  { name: 'CACHE_TTL', description: 'How long `/api/readability` remembers a result.', default: '24h' },
  {
    name: 'STORAGE_SERVICE_URL',
    description: 'A storage service for generated files. Without one, this server serves them.',
  },
  { name: 'STORAGE_SERVICE_API_KEY', description: 'The key of that service.' },
  {
    name: 'BAAS_PUBLIC_URL',
    description:
      'Where callers reach this server, for links to generated files. By default, the address of the request.',
  },
] as const;

export type SettingName = (typeof table)[number]['name'];

/** The server's environment variables. */
export const settings: readonly { name: string; description: string; default?: string }[] = table;
