import { createHash } from 'node:crypto';

/** What a ticket says, wherever it is kept. Its texts are Markdown, and are data: anyone may have written them. */
export interface Ticket {
  /** For a file that names no key, the file's name. */
  key: string;
  summary: string;
  description: string;
  fields: { name: string; text: string }[];
  /** Oldest first, without ours. */
  comments: { author: string; date: string; text: string }[];
  /** Oldest first, without ours. */
  attachments: Attachment[];
}

export interface Attachment {
  name: string;
  size: number;
  /** Changes when the content does. */
  revision: string;
  /** `undefined` when it is gone or may not be read. It rejects when a later try could succeed. */
  read(): Promise<Buffer | undefined>;
}

/** Changes with what the ticket says, and with nothing else. */
export function fingerprintOf({ summary, description, fields, comments, attachments }: Ticket): string {
  const content = [
    summary,
    description,
    fields.map(({ name, text }) => [name, text]),
    comments.map(({ text }) => text),
    attachments.map(({ name, revision }) => [name, revision]),
  ];
  return createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 32);
}

/** The description, the fields under their names, and the comments. */
export function textsOf({ description, fields, comments }: Ticket): string[] {
  return [description, ...fields.map(({ name, text }) => `# ${name}\n${text}`), ...comments.map(({ text }) => text)];
}
