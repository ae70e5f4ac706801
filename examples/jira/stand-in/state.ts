// What the stand-in holds. Tests set it up and look at it directly.

/** ADF on Cloud, wiki markup on Data Center. */
export type RichText = object | string;

export interface Comment {
  id: string;
  author: string;
  created: string;
  body: RichText;
  properties: { key: string; value: unknown }[];
}

export interface Attachment {
  id: string;
  filename: string;
  mimeType: string;
  bytes: Buffer;
}

export interface Issue {
  id: string;
  key: string;
  formerKeys: string[];
  summary: string;
  description: RichText | null;
  status: string;
  resolution?: string;
  /** By their names. */
  customFields: Record<string, unknown>;
  comments: Comment[];
  attachments: Attachment[];
  projectType: 'software' | 'service_desk';
}

export interface IssueSeed extends Partial<Omit<Issue, 'id' | 'comments' | 'attachments'>> {
  key: string;
  comments?: RichText[];
  attachments?: Record<string, Buffer | string>;
}

export interface Transition {
  name: string;
  to: string;
  category: 'new' | 'indeterminate' | 'done';
  /** The fields of its screen, by id. */
  fields?: Record<string, { name: string; required: boolean; allowedValues?: string[] }>;
  /** A validator's objection, which the list of transitions does not show. */
  objection?: string;
}

/** As on many real boards, the first transition into the category `done` is not a success. */
export const usualWorkflow: Transition[] = [
  { name: 'Reopen', to: 'To Do', category: 'new' },
  { name: 'Ready for QA', to: 'In QA', category: 'indeterminate' },
  { name: 'Drop', to: "Won't Do", category: 'done' },
  { name: 'Duplicate', to: 'Duplicate', category: 'done' },
  { name: 'Finish', to: 'Done', category: 'done' },
];

export class Site {
  readonly issues: Issue[] = [];
  workflow = usualWorkflow;
  /** The permissions that the account lacks, such as `ADD_COMMENTS`. Only `mypermissions` heeds them. */
  denied: string[] = [];
  uploadLimit = 10_000_000;
  commentLimit = 32_767;
  #lastId = 10_000;

  addIssue({ comments = [], attachments = {}, ...seed }: IssueSeed): Issue {
    const issue: Issue = {
      ...{ id: this.#newId(), formerKeys: [], summary: '', description: null, status: 'In QA', customFields: {} },
      ...{ projectType: 'software', comments: [], attachments: [] },
      ...seed,
    };
    this.issues.push(issue);
    for (const body of comments) this.addComment(issue, body);
    for (const [name, content] of Object.entries(attachments)) this.addAttachment(issue, name, Buffer.from(content));
    return issue;
  }

  addComment(issue: Issue, body: RichText, author = 'Reporter', properties: Comment['properties'] = []): Comment {
    const comment = { id: this.#newId(), author, created: timestamp(), body, properties };
    issue.comments.push(comment);
    return comment;
  }

  addAttachment(issue: Issue, filename: string, bytes: Buffer, mimeType = 'application/octet-stream'): Attachment {
    const attachment = { id: this.#newId(), filename, mimeType, bytes };
    issue.attachments.push(attachment);
    return attachment;
  }

  issue(keyOrId: string): Issue | undefined {
    return this.issues.find(({ id, key, formerKeys }) => [id, key, ...formerKeys].includes(keyOrId.toUpperCase()));
  }

  attachment(id: string): Attachment | undefined {
    return this.issues.flatMap(({ attachments }) => attachments).find((one) => one.id === id);
  }

  #newId(): string {
    return String(++this.#lastId);
  }
}

/** Jira's offset has no colon. */
function timestamp(): string {
  return new Date().toISOString().replace('Z', '+0000');
}
