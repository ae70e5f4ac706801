import type { BaasClient, BrowserOptions, Diagnostic, StorageState } from '../../sdk/index.ts';
import { Commands } from '../code/commands.ts';
import type { Site } from '../project/site.ts';
import { Driver, type DriverSettings } from './driver.ts';

const maxDownloadText = 100_000;
const maxFilesListed = 40;
const documentTypes = ['pdf', 'doc', 'docx', 'xls', 'xlsx', 'ppt', 'pptx', 'odt', 'ods', 'odp'];

export interface SessionOptions extends BrowserOptions {
  storageState?: StorageState;
  timeout: number;
  spread?: boolean;
}

/** The BaaS server, as a run uses it. */
export class Server {
  readonly commands: Commands;
  /** The paths of the files that tests may upload, by name. */
  readonly files: ReadonlyMap<string, string>;
  readonly #client: BaasClient;

  private constructor(client: BaasClient, commands: Commands, files: ReadonlyMap<string, string>) {
    this.#client = client;
    this.commands = commands;
    this.files = files;
  }

  static async connect(client: BaasClient, files: ReadonlyMap<string, string>): Promise<Server> {
    return new Server(client, new Commands(await client.commands()), files);
  }

  /** The names of the files that tests may upload, for a prompt. */
  get fileList(): string {
    return [...this.files.keys()].slice(0, maxFilesListed).join(', ');
  }

  /** Opens a browser on a blank page. */
  async open(site: Site, options: SessionOptions, settings: DriverSettings): Promise<Driver> {
    settings.signal.throwIfAborted();
    return new Driver(this, await this.#client.createSession(options), site, settings);
  }

  /** The first fault that the server finds in a program without running it. */
  async diagnose(
    program: string,
    options?: { sessionID: string; signal: AbortSignal },
  ): Promise<Diagnostic | undefined> {
    return (await this.#client.check(program, options))[0];
  }

  /** A PDF or an Office file gives its text through the converter, and any other binary file none. */
  async textOf(name: string, bytes: Buffer, signal: AbortSignal): Promise<string> {
    const start = bytes.subarray(0, maxDownloadText);
    if (!documentTypes.some((type) => name.toLowerCase().endsWith(`.${type}`)))
      return start.includes(0) ? '' : start.toString();
    const converted = await this.#client
      .request<{ markdown: string }>('POST', '/api/convert', {
        body: { name, base64: bytes.toString('base64') },
        signal,
      })
      .catch(() => undefined);
    return converted?.markdown.slice(0, maxDownloadText) ?? '';
  }
}
