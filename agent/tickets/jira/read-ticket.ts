import { criteriaTitle } from '../sections.ts';
import type { Ticket } from '../ticket.ts';
import { isRefusal } from '../tracker/errors.ts';
import { runOfFile } from '../tracker/own-files.ts';
import type { Jira } from './client.ts';
import { markOf } from './own-marks.ts';
import { textOf } from './rich-text/read.ts';
import type { Issue, JiraComment } from './shapes.ts';

/** Of a site's many fields, those that say how the app should behave. They are part of a ticket's fingerprint. */
const tellingField = /reproduc|^repro\b|^(expected|actual)\b|^test (steps|data|plan)|preconditions?|^environment$/i;

export interface JiraTicket {
  ticket: Ticket;
  issue: Issue;
  /** Ours among them. */
  comments: JiraComment[];
}

export async function readTicket(jira: Jira, wanted: string): Promise<JiraTicket> {
  const issue = await jira.issue(wanted);
  // A ticket that was moved answers under its new key.
  const { key, fields } = issue;
  const comments = await jira.comments(key);
  const ticket: Ticket = {
    key,
    summary: fields.summary ?? '',
    description: textOf(fields.description),
    fields: tellingFields(issue, jira.deployment.settings.criteriaField),
    comments: comments
      .filter((comment) => markOf(comment) === undefined)
      .map(({ author, created, body }) => ({
        author: author?.displayName ?? author?.name ?? 'someone',
        date: created.slice(0, 10),
        text: textOf(body),
      })),
    attachments: (fields.attachment ?? [])
      .filter(({ filename }) => runOfFile(filename) === undefined)
      .sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }))
      .map((file) => ({
        name: file.filename,
        size: file.size,
        revision: file.id,
        read: () => jira.download(file).catch((error) => (isRefusal(error) ? undefined : Promise.reject(error))),
      })),
  };
  return { ticket, issue, comments };
}

export function hasField({ names }: Issue, wanted: string): boolean {
  return Object.entries(names ?? {}).some(([id, name]) => isField(wanted, id, name));
}

function isField(wanted: string | undefined, id: string, name: string | null): boolean {
  return wanted !== undefined && [id, name?.toLowerCase()].includes(wanted.toLowerCase());
}

function tellingFields({ names, fields }: Issue, criteriaField: string | undefined): Ticket['fields'] {
  return Object.entries(names ?? {})
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .flatMap(([id, name]) => {
      const isCriteria = isField(criteriaField, id, name) || criteriaTitle.test(name ?? '');
      const text = isCriteria || tellingField.test(name ?? '') ? textOf(fields[id]) : '';
      return text ? [{ name: isCriteria ? 'Acceptance criteria' : (name ?? id), text }] : [];
    });
}
