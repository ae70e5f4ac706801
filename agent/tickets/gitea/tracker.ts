import { zipSync } from 'fflate';
import { z } from 'zod';
import { fold } from '../../base/text.ts';
import { Forge } from '../forge/forge.ts';
import { forgeKey } from '../forge/keys.ts';
import * as shapes from '../forge/shapes.ts';
import type { Attachment } from '../ticket.ts';
import type { Api } from '../tracker/faults.ts';
import { TrackerHttp } from '../tracker/http.ts';
import { runOfFile } from '../tracker/own-files.ts';
import type { Attached, TrackedTicket } from '../tracker/tracker.ts';
import { parseQuery } from './query.ts';
import type { GiteaSettings } from './settings.ts';

const giteaApi: Api = {
  name: 'Gitea',
  headers: {},
  hints: {
    credentials: 'Check GITEA_TOKEN.',
    slow: 'Try again later, or raise GITEA_TIMEOUT.',
    notApi: 'Check GITEA_URL, and that no sign-in page stands in front of the API.',
    redirect: 'Credentials are not sent there. If Gitea has moved, change GITEA_URL.',
    network: 'Check GITEA_URL and the network.',
  },
  explain: shapes.explain,
  interpret: ({ status }) => status,
};

export class Gitea extends Forge {
  constructor({ site, token, timeoutMs }: GiteaSettings, signal?: AbortSignal) {
    const options = { origin: new URL(site).origin, authorization: `token ${token}`, timeoutMs, signal };
    super({ name: 'Gitea', site, api: `${site}/api/v1`, http: new TrackerHttp(giteaApi, options) });
  }

  async search(text: string): Promise<string[]> {
    const { repositories, labels, state, type, words } = parseQuery(text);
    const query = { state, type, labels: labels.join() || undefined, q: words.join(' ') || undefined, limit: 50 };
    const found: shapes.Issue[] = [];
    for (const repository of repositories) {
      const request = { purpose: `search ${repository}`, url: `${this.api}/repos/${repository}/issues`, query };
      found.push(...(await this.http.pages(request, z.array(shapes.issue))));
    }
    // Gitea passes over a label that it does not know, and then lists everything.
    return found
      .filter((issue) => labels.every((label) => issue.labels?.map(fold).includes(fold(label))))
      .flatMap(({ html_url }) => forgeKey(html_url) ?? []);
  }

  protected attachmentsOf({ assets }: shapes.Post): Attachment[] {
    return (assets ?? [])
      .filter(({ name }) => runOfFile(name) === undefined)
      .map(({ name, size, uuid }) => ({
        name,
        size,
        revision: uuid,
        read: () => this.download(name, this.#linkToFile(uuid)),
      }));
  }

  protected evidenceFor(key: string, issue: shapes.Issue): Pick<TrackedTicket, 'attach'> {
    return { attach: async (file) => this.#attach(key, await asAllowed(file), issue) };
  }

  /** Behind a proxy, Gitea may know itself by another host than we do. */
  #linkToFile(uuid: string): string {
    return `${this.site}/attachments/${encodeURIComponent(uuid)}`;
  }

  async #attach(key: string, file: File, { pull_request }: shapes.Issue): Promise<Attached> {
    const { name } = file;
    const url = this.at(key, '/assets');
    const list = () => this.http.json({ purpose: `list the files of ${key}`, url }, z.array(shapes.asset));
    const present = await list();
    const body = new FormData();
    body.set('attachment', file);
    const { uuid } =
      present.find((one) => one.name === name) ??
      (await this.http.once(
        () => this.http.json({ purpose: `attach ${name}`, method: 'POST', url, body }, shapes.asset),
        async () => (await list()).find((one) => one.name === name),
      ));
    // A pull request's one comment no longer links to the files of earlier runs.
    const outdated = present.filter(
      (one) => pull_request && ![undefined, runOfFile(name)].includes(runOfFile(one.name)),
    );
    for (const { id, name: old } of outdated)
      await this.http.bytes({ purpose: `remove ${old}`, method: 'DELETE', url: `${url}/${id}` }).catch(() => undefined);
    return { name, url: this.#linkToFile(uuid) };
  }
}

/** As it is installed, Gitea takes archives and no web pages. */
async function asAllowed(file: File): Promise<File> {
  if (file.type !== 'text/html') return file;
  const archive = zipSync({ [file.name]: new Uint8Array(await file.arrayBuffer()) });
  return new File([archive], file.name.replace(/\.html$/, '.zip'), { type: 'application/zip' });
}
