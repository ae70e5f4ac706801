import type { X509Certificate } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import { parseDuration } from '../sdk/duration.ts';
import { messageOf } from '../util/errors.ts';
import { type Extension, readExtensions } from './browser/chrome/extensions.ts';
import { userConfigDir } from './config-dir.ts';
import { readAuthorities } from './network/authorities.ts';
import { NetworkPolicy } from './network/policy.ts';
import { parseUpstreamProxy, type UpstreamProxy } from './network/upstream-address.ts';
import { type SettingName, settings } from './settings.ts';
import { reviewVariables } from './variable-names.ts';

type Env = Readonly<Record<string, string | undefined>>;

const logLevels = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** What `readConfig` makes of the settings. */
export interface ServerConfig {
  apiKey?: string;
  host: string;
  port: number;
  logLevel: (typeof logLevels)[number];
  browserExecutable?: string;
  headful: boolean;
  extensions: Extension[];
  noSandbox: boolean;
  warmContexts: number;
  plugins: string[];
  onError: 'stop' | 'continue';
  allowHosts: string[];
  denyHosts: string[];
  authorities: X509Certificate[];
  proxy?: UpstreamProxy;
  ocrModels?: string;
  maxSessions: number;
  maxRuns: number;
  maxQueue: number;
  queueTimeoutMs: number;
  memoryBudgetBytes: number;
  /** From 0 to 1. */
  tenantShare: number;
  stateDir: string;
  drainTimeoutMs: number;
  browserMaxAgeMs: number;
  browserMaxBytes: number;
  pageMaxBytes: number;
  redisUrl?: string;
  nodeUrl?: string;
  cacheTtlMs: number;
  storage?: { url: string; apiKey?: string };
  publicUrl?: string;
  /** For the model's settings, which are read with each request's overrides. */
  env: Env;
}

/** A setting that cannot be used. The message names the variable. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

export function readConfig(env: Env): ServerConfig {
  const ownNames = settings.map(({ name }) => name).filter((name) => name.startsWith('BAAS_'));
  const { mistakes } = reviewVariables(env, ownNames);
  if (mistakes.length > 0) throw new ConfigError(mistakes.join(' '));
  const read = new SettingReader(env);
  const storageUrl = readStorageUrl(read);
  return {
    apiKey: readApiKey(read),
    host: readHost(read),
    port: read.integer('PORT', 0, 65_535),
    logLevel: read.text('CHROME_DEBUG') || read.text('REQUEST_DEBUG') ? 'debug' : read.choice('LOG_LEVEL', logLevels),
    browserExecutable: read.text('BROWSER_EXECUTABLE'),
    headful: read.flag('BROWSER_HEADFUL'),
    extensions: readExtensionsDir(read),
    noSandbox: read.flag('BAAS_NO_SANDBOX'),
    warmContexts: read.integer('BAAS_WARM_CONTEXTS', 0, 64),
    plugins: read.list('BAAS_PLUGINS'),
    onError: read.choice('BAAS_ON_ERROR', ['stop', 'continue']),
    ...readHostLists(read),
    authorities: readCaFile(read),
    proxy: readProxy(read),
    ocrModels: readOcrModels(env),
    maxSessions: read.integer('BAAS_MAX_SESSIONS', 1, 100_000),
    maxRuns: read.integer('BAAS_MAX_RUNS', 1, 100_000),
    maxQueue: read.integer('BAAS_MAX_QUEUE', 0, 100_000),
    queueTimeoutMs: read.duration('BAAS_QUEUE_TIMEOUT'),
    memoryBudgetBytes: readMemoryBudget(read),
    tenantShare: read.integer('BAAS_TENANT_SHARE', 1, 100) / 100,
    stateDir: resolve(read.text('BAAS_STATE_DIR') ?? userConfigDir(env)),
    drainTimeoutMs: Math.ceil(read.duration('BAAS_DRAIN_TIMEOUT')),
    browserMaxAgeMs: read.duration('BAAS_BROWSER_MAX_AGE', 1_000),
    browserMaxBytes: read.integer('BAAS_BROWSER_MAX_MEMORY_MB', 1, 1_000_000) * 2 ** 20,
    pageMaxBytes:
      read.integer(
        read.text('BAAS_PAGE_MAX_MEMORY_MB') ? 'BAAS_PAGE_MAX_MEMORY_MB' : 'BAAS_BROWSER_MAX_MEMORY_MB',
        1,
        1_000_000,
      ) *
      2 ** 20,
    redisUrl: read.url('REDIS_URL', ['redis:', 'rediss:']),
    nodeUrl: read.url('BAAS_NODE_URL', ['http:']),
    cacheTtlMs: read.duration('CACHE_TTL'),
    storage: storageUrl ? { url: storageUrl, apiKey: read.text('STORAGE_SERVICE_API_KEY') } : undefined,
    publicUrl: read.url('BAAS_PUBLIC_URL', ['http:', 'https:']),
    env: { ...env },
  };
}

/** A text must have a unit: someone who sets a timeout to "30" does not mean milliseconds. */
export function parseSetDuration(value: string | number): number | undefined {
  return typeof value === 'string' && Number(value) > 0 ? undefined : parseDuration(value);
}

/** The rest of the heap is for the server itself, for garbage, and for copies that last one turn. */
function readMemoryBudget(read: SettingReader): number {
  if (!read.text('BAAS_MEMORY_BUDGET_MB')) return Math.floor(getHeapStatistics().heap_size_limit / 3);
  return read.integer('BAAS_MEMORY_BUDGET_MB', 1, 1_000_000) * 2 ** 20;
}

function readApiKey(read: SettingReader): string | undefined {
  const key = read.text('API_KEY');
  if (key && /[^ -~]/.test(key)) throw new ConfigError('API_KEY may hold only printable ASCII characters.');
  return key;
}

function readHost(read: SettingReader): string {
  const host = (read.text('HOST') ?? '').replace(/^\[(.*)\]$/, '$1');
  if (isIP(host) || /^[\w.-]+$/.test(host)) return host;
  throw read.mistake('HOST', 'an address to listen on, such as 127.0.0.1 or 0.0.0.0');
}

function readHostLists(read: SettingReader): Pick<ServerConfig, 'allowHosts' | 'denyHosts'> {
  const lists = { allowHosts: read.list('BAAS_ALLOW_HOSTS'), denyHosts: read.list('BAAS_DENY_HOSTS') };
  try {
    new NetworkPolicy({ listensOnLoopback: true, ...lists });
  } catch (error) {
    throw new ConfigError(messageOf(error));
  }
  return lists;
}

/** `fetch` refuses such a URL, in words that would put the password in the log. */
function readStorageUrl(read: SettingReader): string | undefined {
  const text = read.url('STORAGE_SERVICE_URL', ['http:', 'https:']);
  const url = text ? new URL(text) : undefined;
  if (!url?.username && !url?.password) return text;
  throw new ConfigError('STORAGE_SERVICE_URL must not hold a user or password. Set STORAGE_SERVICE_API_KEY.');
}

function readCaFile(read: SettingReader): X509Certificate[] {
  const path = read.text('BAAS_CA_FILE');
  try {
    return path ? readAuthorities(path) : [];
  } catch (error) {
    throw new ConfigError(`BAAS_CA_FILE cannot be used. ${messageOf(error)}`);
  }
}

export function readOcrModels(env: Env): string | undefined {
  const folder = new SettingReader(env).text('BAAS_OCR_MODELS');
  try {
    if (!folder || readdirSync(folder).some((name) => name.includes('.traineddata'))) return folder && resolve(folder);
  } catch (error) {
    throw new ConfigError(`BAAS_OCR_MODELS must be a folder. ${messageOf(error)}`);
  }
  throw new ConfigError(`BAAS_OCR_MODELS has no .traineddata file: ${folder}`);
}

function readExtensionsDir(read: SettingReader): Extension[] {
  const path = read.text('CHROME_EXTENSIONS_DIR');
  try {
    return path ? readExtensions(path) : [];
  } catch (error) {
    throw new ConfigError(`CHROME_EXTENSIONS_DIR cannot be used. ${messageOf(error)}`);
  }
}

/** The headless shell can neither show a window nor run an extension. */
export function needsFullChrome({ headful, extensions }: ServerConfig): boolean {
  return headful || extensions.length > 0;
}

function readProxy(read: SettingReader): UpstreamProxy | undefined {
  const address = read.text('PROXY_HOST');
  try {
    return address ? parseUpstreamProxy(address) : undefined;
  } catch (error) {
    throw new ConfigError(`PROXY_HOST cannot be read. ${messageOf(error)}`);
  }
}

/** Reads a variable as a type. One that is unset or blank has its default. */
class SettingReader {
  readonly #env: Env;

  constructor(env: Env) {
    this.#env = env;
  }

  text(name: SettingName): string | undefined {
    return this.#env[name]?.trim() || settings.find((setting) => setting.name === name)?.default;
  }

  list(name: SettingName): string[] {
    return (this.text(name) ?? '')
      .split(/[,\n]/)
      .map((entry) => entry.trim())
      .filter(Boolean);
  }

  flag(name: SettingName): boolean {
    const text = this.text(name) ?? '';
    if (/^(true|1|yes|on)$/i.test(text)) return true;
    if (/^(false|0|no|off)$/i.test(text)) return false;
    throw this.mistake(name, 'true or false');
  }

  integer(name: SettingName, least: number, most: number): number {
    const text = this.text(name) ?? '';
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw this.mistake(name, `a whole number from ${least} to ${most}`);
  }

  duration(name: SettingName, leastMs = 0): number {
    const ms = parseSetDuration(this.text(name) ?? '');
    if (ms === undefined) throw this.mistake(name, 'a duration with a unit, such as 30s or 24h');
    if (ms < leastMs) throw this.mistake(name, `at least ${leastMs / 1000}s`);
    return ms;
  }

  choice<const Choice extends string>(name: SettingName, choices: readonly Choice[]): Choice {
    const choice = choices.find((candidate) => candidate === this.text(name)?.toLowerCase());
    if (!choice) throw this.mistake(name, `one of ${choices.join(', ')}`);
    return choice;
  }

  /** The error does not quote it, since a URL may hold a password. */
  url(name: SettingName, protocols: string[]): string | undefined {
    const text = this.text(name);
    if (!text || (URL.canParse(text) && protocols.includes(new URL(text).protocol))) return text;
    throw new ConfigError(`${name} must be a URL that starts with ${protocols.join('// or ')}//.`);
  }

  mistake(name: SettingName, expected: string): ConfigError {
    return new ConfigError(`${name} must be ${expected}, but is ${JSON.stringify(this.#env[name])}.`);
  }
}
