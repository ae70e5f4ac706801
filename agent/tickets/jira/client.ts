import { z } from 'zod';
import { isTrackerError, TrackerError } from '../tracker/errors.ts';
import type { TrackerHttp } from '../tracker/http.ts';
import { type Markup, toAdf, toWiki } from './rich-text/write.ts';
import type { JiraSettings } from './settings.ts';
import * as shapes from './shapes.ts';

export interface Deployment {
  /** The base of REST calls. */
  api: string;
  /** The base of links for people. */
  site: string;
  isCloud: boolean;
  account?: string;
  settings: JiraSettings;
}

type Property = { key: string; value: object };

const permissions = ['BROWSE_PROJECTS', 'ADD_COMMENTS', 'CREATE_ATTACHMENTS', 'TRANSITION_ISSUES'];
const granted = z.object({ permissions: z.record(z.string(), z.object({ havePermission: z.boolean() })) });

const commentPage = z.object({ comments: z.array(shapes.comment), total: z.number().optional() });

const searchPage = z.object({
  issues: z.array(z.object({ key: z.string() })),
  nextPageToken: z.string().nullish(),
  total: z.number().optional(),
});

/** The calls that we make, the same for Cloud and Data Center. */
export class Jira {
  readonly #http: TrackerHttp;

  constructor(
    http: TrackerHttp,
    readonly deployment: Deployment,
  ) {
    this.#http = http;
  }

  linkTo(key: string): string {
    return `${this.deployment.site}/browse/${key}`;
  }

  linkToFile({ id, filename }: shapes.JiraAttachment): string {
    return `${this.deployment.site}/secure/attachment/${id}/${encodeURIComponent(filename)}`;
  }

  /** Blocks as this Jira takes them: ADF, or wiki markup. */
  render(blocks: Markup[]): object | string {
    return this.deployment.isCloud ? toAdf(blocks) : toWiki(blocks);
  }

  /** Of the permissions that a run uses, those that the account has in no project. */
  async missingPermissions(): Promise<string[]> {
    const url = `${this.deployment.api}/mypermissions`;
    const request = { purpose: 'list its permissions', url, query: { permissions: permissions.join() } };
    const answer = await this.#http.json(request, granted);
    return permissions.filter((name) => answer.permissions[name]?.havePermission === false);
  }

  async issue(key: string, fields = '*all'): Promise<shapes.Issue> {
    const request = { purpose: `read ${key}`, url: this.#at(key), query: { fields, expand: 'names' } };
    try {
      return await this.#http.json(request, shapes.issue);
    } catch (error) {
      if (!isTrackerError(error, 'NOT_FOUND')) throw error;
      const { site, account = "the token's account" } = this.deployment;
      const hint = 'Check the key, and that the account may browse its project.';
      throw new TrackerError('NOT_FOUND', `There is no ticket ${key} at ${site}, or ${account} may not see it.`, hint);
    }
  }

  /** All of them, oldest first. */
  async comments(key: string): Promise<shapes.JiraComment[]> {
    const found = new Map<string, shapes.JiraComment>();
    for (let startAt = 0; ; ) {
      const query = { startAt, maxResults: 100, orderBy: 'created', expand: 'properties' };
      const request = { purpose: `list the comments of ${key}`, url: this.#at(key, '/comment'), query };
      const { comments, total = Number.POSITIVE_INFINITY } = await this.#http.json(request, commentPage);
      const known = found.size;
      for (const comment of comments) found.set(comment.id, comment);
      // Jira may send fewer than were asked for.
      startAt += comments.length;
      if (found.size === known || startAt >= total) return [...found.values()];
    }
  }

  /** The keys of all the tickets that match. */
  async search(jql: string): Promise<string[]> {
    const { api, isCloud } = this.deployment;
    const url = `${api}/search${isCloud ? '/jql' : ''}`;
    const keys = new Set<string>();
    let position: { startAt?: number; nextPageToken?: string } = {};
    for (;;) {
      const query = { jql, fields: 'summary', maxResults: 100, ...position };
      const page = await this.#http.json({ purpose: 'run the query', url, query }, searchPage);
      for (const { key } of page.issues) keys.add(key);
      const startAt = (position.startAt ?? 0) + page.issues.length;
      const nextPageToken = page.nextPageToken ?? undefined;
      const hasMore = isCloud
        ? nextPageToken && nextPageToken !== position.nextPageToken
        : page.issues.length > 0 && startAt < (page.total ?? 0);
      if (!hasMore) return [...keys];
      position = isCloud ? { nextPageToken } : { startAt };
    }
  }

  async download({ id, filename, content, size }: shapes.JiraAttachment): Promise<Buffer> {
    const { api, isCloud } = this.deployment;
    // Behind a proxy, Data Center may know itself by another host than we do.
    const url =
      isCloud || !content
        ? `${api}/attachment/content/${encodeURIComponent(id)}`
        : new URL(api).origin + new URL(content, api).pathname;
    const bytes = await this.#http.bytes({ purpose: `send ${filename}`, url, isDownload: true });
    // Some sites answer a token with their sign-in page.
    if (bytes.length === size || !/^\s*</.test(bytes.toString('utf8', 0, 4096))) return bytes;
    throw new TrackerError('REFUSED', `Jira sent a web page in place of ${filename}.`);
  }

  /** The name must be one that no other file of the ticket has. */
  attach(key: string, file: File): Promise<shapes.JiraAttachment> {
    const body = new FormData();
    body.set('file', file);
    const url = this.#at(key, '/attachments');
    const request = { purpose: `attach ${file.name}`, method: 'POST', url, body } as const;
    return this.#http.once(
      async () => (await this.#http.json(request, z.tuple([shapes.attachment])))[0],
      async () => (await this.issue(key, 'attachment')).fields.attachment?.find((one) => one.filename === file.name),
    );
  }

  /** `isIt` tells the comment from others, should its answer be lost. */
  addComment(
    key: string,
    { blocks, properties }: { blocks: Markup[]; properties: Property[] },
    isIt: (comment: shapes.JiraComment) => boolean,
  ): Promise<shapes.JiraComment> {
    const body = { body: this.render(blocks), properties };
    const request = { purpose: `comment on ${key}`, method: 'POST', url: this.#at(key, '/comment'), body } as const;
    return this.#http.once(
      () => this.#http.json(request, shapes.comment),
      async () => (await this.comments(key)).find(isIt),
    );
  }

  async editComment(key: string, id: string, blocks: Markup[], properties: Property[]): Promise<void> {
    const url = this.#at(key, `/comment/${encodeURIComponent(id)}`);
    const body = { body: this.render(blocks), properties };
    await this.#http.bytes({ purpose: `edit its comment on ${key}`, method: 'PUT', url, body });
  }

  async transitions(key: string): Promise<shapes.Transition[]> {
    const query = { expand: 'transitions.fields' };
    const request = { purpose: `list the transitions of ${key}`, url: this.#at(key, '/transitions'), query };
    const { transitions } = await this.#http.json(request, z.object({ transitions: z.array(shapes.transition) }));
    return transitions.filter(({ isAvailable }) => isAvailable !== false);
  }

  /** Gives the status that the ticket then has, which a workflow's own rules may have changed again. */
  async move(key: string, { id, to }: shapes.Transition, fields?: object): Promise<string | undefined> {
    const body = { transition: { id }, fields };
    const url = this.#at(key, '/transitions');
    const statusNow = async (): Promise<string | undefined> => (await this.issue(key, 'status')).fields.status?.name;
    await this.#http.once(
      () => this.#http.bytes({ purpose: `move ${key}`, method: 'POST', url, body }).then(() => true),
      async () => (await statusNow()) === to.name || undefined,
    );
    return statusNow();
  }

  #at(key: string, rest = ''): string {
    return `${this.deployment.api}/issue/${encodeURIComponent(key)}${rest}`;
  }
}
