import { z } from 'zod';
import { clip, unique } from '../../base/text.ts';
import type { Attachment } from '../ticket.ts';
import { isRefusal, isTrackerError, TrackerError } from '../tracker/errors.ts';
import type { TrackerHttp } from '../tracker/http.ts';
import { isSameRun } from '../tracker/same-run.ts';
import type { Mark, Report, TrackedTicket, Tracker } from '../tracker/tracker.ts';
import { forgeKey, partsOf } from './keys.ts';
import { commentBody, markOf } from './markdown.ts';
import * as shapes from './shapes.ts';

/** GitHub's limit is 65,536, which leaves room for the mark. */
const maxCommentSize = 60_000;
const teamStandings = ['OWNER', 'MEMBER', 'COLLABORATOR'];

export interface ForgeSetup {
  name: string;
  site: string;
  /** The base of REST calls. */
  api: string;
  http: TrackerHttp;
}

/** The issues and pull requests of GitHub and of those that copy its API. Each adds its own search and files. */
export abstract class Forge implements Tracker {
  readonly site: string;
  protected readonly name: string;
  protected readonly api: string;
  protected readonly http: TrackerHttp;
  #account?: Promise<string | undefined>;

  constructor({ name, site, api, http }: ForgeSetup) {
    this.name = name;
    this.site = site;
    this.api = api;
    this.http = http;
  }

  abstract search(query: string): Promise<string[]>;

  protected abstract attachmentsOf(post: shapes.Post): Attachment[];

  protected abstract evidenceFor(key: string, issue: shapes.Issue): Pick<TrackedTicket, 'attach' | 'evidenceUrl'>;

  /** It leads on to the pull request, if the ticket is one. */
  linkTo(key: string): string {
    const { repository, number } = partsOf(key);
    return `${this.site}/${repository}/issues/${number}`;
  }

  async check(): Promise<string> {
    const account = await this.#whoAmI();
    return `${this.name} at ${this.site} accepted the token${account ? ` of ${account}` : ''}.`;
  }

  async read(wanted: string): Promise<TrackedTicket> {
    const issue = await this.#issue(wanted);
    // A ticket answers also under the former name of its repository, and in any letter case.
    const key = forgeKey(issue.html_url) ?? wanted;
    const comments = await this.#comments(key);
    // Bots report on builds and previews, and would make a new version of the ticket each time.
    const byPeople = comments.filter(({ body, user }) => !markOf(body) && user?.type !== 'Bot');
    const theirs = byPeople.filter((comment) => mayChange(issue, comment));
    const strangers = unique(byPeople.flatMap((one) => (theirs.includes(one) ? [] : (one.user?.login ?? 'someone'))));
    const isClosed = issue.state === 'closed';
    return {
      ticket: {
        key,
        summary: issue.title,
        description: issue.body,
        fields: [],
        comments: theirs.map(({ user, created_at, body }) => ({
          author: user?.login ?? 'someone',
          date: created_at.slice(0, 10),
          text: body,
        })),
        attachments: [issue, ...theirs].flatMap((post) => this.attachmentsOf(post)),
      },
      status: statusOf(issue),
      labels: issue.labels ?? [],
      isClosed,
      headCommit: issue.pull_request ? await this.#headOf(key) : undefined,
      reports: await this.#reportsIn(comments),
      warnings: strangers.length > 0 ? [strangersWarning(key, strangers)] : [],
      ...this.evidenceFor(key, issue),
      fits: (blocks) => commentBody({ runId: '' }, blocks).length <= maxCommentSize,
      comment: (mark, blocks, earlier) => this.#comment(key, mark, commentBody(mark, blocks), earlier),
      movesWhen: ['passed'],
      planMove: async () =>
        isClosed ? { why: 'it is closed already' } : { to: 'Closed', make: () => this.#close(key) },
    };
  }

  protected at(key: string, rest = '', kind = 'issues'): string {
    const { repository, number } = partsOf(key);
    return `${this.api}/repos/${repository}/${kind}/${number}${rest}`;
  }

  protected download(name: string, url: string): Promise<Buffer | undefined> {
    return this.http
      .bytes({ purpose: `send ${name}`, url, isDownload: true })
      .catch((error) => (isRefusal(error) ? undefined : Promise.reject(error)));
  }

  /** The token of an app, or one with few scopes, is not told. */
  #whoAmI(): Promise<string | undefined> {
    this.#account ??= this.http.json({ purpose: 'name the account', url: `${this.api}/user` }, shapes.user).then(
      ({ login }) => login,
      (error) => (isTrackerError(error, 'REFUSED') ? undefined : Promise.reject(error)),
    );
    return this.#account;
  }

  async #issue(key: string): Promise<shapes.Issue> {
    try {
      return await this.http.json({ purpose: `read ${key}`, url: this.at(key) }, shapes.issue);
    } catch (error) {
      if (!isTrackerError(error, 'NOT_FOUND')) throw error;
      const message = `There is no ticket ${key} at ${this.site}, or the token may not see it.`;
      throw new TrackerError('NOT_FOUND', message, 'Check the name, and that the token may read its repository.');
    }
  }

  async #headOf(key: string): Promise<string> {
    const request = { purpose: `read the commit of ${key}`, url: this.at(key, '', 'pulls') };
    return (await this.http.json(request, shapes.pull)).head.sha;
  }

  #comments(key: string): Promise<shapes.Comment[]> {
    const request = {
      purpose: `list the comments of ${key}`,
      url: this.at(key, '/comments'),
      query: { per_page: 100 },
    };
    return this.http.pages(request, z.array(shapes.comment));
  }

  async #reportsIn(comments: shapes.Comment[]): Promise<Report[]> {
    const reports: Report[] = [];
    for (const { id, body, html_url: url, updated_at: date, user } of comments) {
      const mark = markOf(body);
      if (!mark) continue;
      // Anyone can write the mark, and could then change what we wrote in their comment.
      const account = await this.#whoAmI();
      const isEditable = account === undefined ? user?.type !== 'User' : user?.login === account;
      reports.push({ id: String(id), ...mark, url, date, isEditable });
    }
    return reports;
  }

  async #comment(key: string, mark: Mark, body: string, earlier?: Report): Promise<Report> {
    const send = (method: 'POST' | 'PATCH', url: string): Promise<shapes.Comment> =>
      this.http.json({ purpose: `comment on ${key}`, method, url, body: { body } }, shapes.comment);
    const isThisOne = (comment: shapes.Comment): boolean => {
      const found = markOf(comment.body);
      return isSameRun(found, mark) && found?.topic === mark.topic;
    };
    const { id, html_url, updated_at } = earlier
      ? await send('PATCH', `${this.api}/repos/${partsOf(key).repository}/issues/comments/${earlier.id}`)
      : await this.http.once(
          () => send('POST', this.at(key, '/comments')),
          async () => (await this.#comments(key)).find(isThisOne),
        );
    return { id: String(id), ...mark, url: html_url, date: updated_at, isEditable: true };
  }

  async #close(key: string): Promise<string> {
    const request = { purpose: `close ${key}`, method: 'PATCH', url: this.at(key), body: { state: 'closed' } } as const;
    return statusOf(await this.http.json(request, shapes.issue));
  }
}

/** On a public repository anyone can comment, and a comment can replace the steps whose pass closes the ticket. */
function mayChange(issue: shapes.Issue, { user, author_association: standing }: shapes.Comment): boolean {
  if (standing === undefined || teamStandings.includes(standing)) return true;
  return user?.login !== undefined && user.login === issue.user?.login;
}

function strangersWarning(key: string, logins: string[]): string {
  return `The comments on ${key} by ${clip(logins.join(', '), 200)} were not read: only those of its author, and of the repository's members and collaborators, count. Copy what matters into the description.`;
}

function statusOf({ state }: shapes.Issue): string {
  return state === 'closed' ? 'Closed' : 'Open';
}
