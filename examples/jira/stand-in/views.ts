import type { Attachment, Comment, Issue, Site, Transition } from './state.ts';

/** The stand-in's state as Jira's API shows it. */
export class Views {
  constructor(
    readonly site: Site,
    readonly isCloud: boolean,
    readonly url: string,
  ) {}

  user(displayName: string): object {
    const handle = displayName.toLowerCase().replaceAll(' ', '-');
    return { displayName, active: true, ...(this.isCloud ? { accountId: handle } : { name: handle }) };
  }

  issue(issue: Issue, wanted: string[], withNames = false): object {
    const custom = Object.entries(issue.customFields).map(([name, value], at) => [
      `customfield_${10_040 + at}`,
      name,
      value,
    ]);
    const comments = issue.comments.slice(0, 5).map((comment) => this.comment(comment));
    const all = [
      ['summary', 'Summary', issue.summary],
      ['description', 'Description', issue.description],
      ['status', 'Status', this.status(issue.status)],
      ['resolution', 'Resolution', issue.resolution ? { name: issue.resolution } : null],
      ['project', 'Project', { key: issue.key.split('-')[0], projectTypeKey: issue.projectType }],
      ['attachment', 'Attachment', issue.attachments.map((file) => this.attachment(file))],
      // The list in an issue is only the start of its comments.
      ['comment', 'Comment', { comments, startAt: 0, maxResults: 5, total: issue.comments.length }],
      ...custom,
    ].filter(([id]) => wanted.includes('*all') || wanted.includes(String(id)));
    return {
      id: issue.id,
      key: issue.key,
      fields: Object.fromEntries(all.map(([id, , value]) => [id, value])),
      ...(withNames && { names: Object.fromEntries(all) }),
    };
  }

  status(name: string): object {
    const key = this.site.workflow.find(({ to }) => to === name)?.category ?? 'indeterminate';
    return { name, statusCategory: { key } };
  }

  comment({ id, author, created, body, properties }: Comment, withProperties = false): object {
    return { id, author: this.user(author), created, updated: created, body, ...(withProperties && { properties }) };
  }

  attachment({ id, filename, mimeType, bytes }: Attachment): object {
    const path = this.isCloud
      ? `rest/api/3/attachment/content/${id}`
      : `secure/attachment/${id}/${encodeURIComponent(filename)}`;
    return { id, filename, mimeType, size: bytes.length, content: `${this.url}/${path}` };
  }

  transition(transition: Transition, withFields: boolean): object {
    const fields = Object.entries(transition.fields ?? {}).map(([key, { name, required, allowedValues }]) => {
      const values = allowedValues?.map((value, at) => ({ id: String(at + 1), name: value }));
      const field = { key, name, required, hasDefaultValue: false, operations: ['set'], schema: { type: key } };
      return [key, { ...field, allowedValues: values }];
    });
    return {
      id: this.transitionId(transition),
      name: transition.name,
      to: this.status(transition.to),
      hasScreen: fields.length > 0,
      ...(withFields && { fields: Object.fromEntries(fields) }),
    };
  }

  transitionId(transition: Transition): string {
    return String(this.site.workflow.indexOf(transition) * 10 + 11);
  }
}
