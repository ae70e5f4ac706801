import { randomUUID } from 'node:crypto';

export type Dialect = 'github' | 'gitea';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface User {
  login: string;
  type: 'User' | 'Bot';
  isStranger?: boolean;
}

export interface Comment {
  id: number;
  body: string;
  user: User;
  created_at: string;
  updated_at: string;
}

export interface Asset {
  id: number;
  uuid: string;
  name: string;
  size: number;
  bytes: Buffer;
}

export interface Issue {
  number: number;
  title: string;
  body: string | null;
  state: 'open' | 'closed';
  labels: string[];
  /** Present for a pull request. */
  head?: string;
  comments: Comment[];
  assets: Asset[];
}

/** The one repository, `acme/shop`. */
export class Repository {
  readonly name = 'acme/shop';
  readonly issues: Issue[] = [];
  /** Whose token it is. A workflow's token is a bot's. */
  account: User = { login: 'qa', type: 'User' };
  #lastId = 1000;

  addIssue(seed: Partial<Issue>): Issue {
    const blank = { title: 'A bug', body: null, labels: [], comments: [], assets: [] };
    const issue: Issue = { ...blank, number: this.issues.length + 1, state: 'open', ...seed };
    this.issues.push(issue);
    return issue;
  }

  addComment(issue: Issue, body: string, user: User = { login: 'ann', type: 'User' }): Comment {
    const now = new Date().toISOString();
    const comment = { id: ++this.#lastId, body, user, created_at: now, updated_at: now };
    issue.comments.push(comment);
    return comment;
  }

  addAsset(issue: Issue, name: string, bytes: Buffer): Asset {
    const asset = { id: ++this.#lastId, uuid: randomUUID(), name, size: bytes.length, bytes };
    issue.assets.push(asset);
    return asset;
  }
}
