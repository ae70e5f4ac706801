import express, { type Request, Router } from 'express';
import { z } from 'zod';
import { isValidAdf, plainText } from './adf.ts';
import { matcherOf } from './jql.ts';
import { Refusal } from './refusal.ts';
import type { Issue, RichText, Transition } from './state.ts';
import type { Views } from './views.ts';

const account = 'QA account';

/** Fewer than any client asks for. */
const pageSizes = { comments: 50, issues: 2 };

const count = z.coerce.number().int().min(0);
const names = z.string().transform((list) => list.split(','));
const commentBody = z.strictObject({
  body: z.union([z.string(), z.looseObject({})]),
  properties: z.array(z.strictObject({ key: z.string(), value: z.looseObject({}) })).default([]),
});
const transitionBody = z.strictObject({
  transition: z.strictObject({ id: z.string() }),
  fields: z.record(z.string(), z.strictObject({ id: z.string().optional(), name: z.string().optional() })).default({}),
});

/** Stricter than Jira, which ignores a parameter that it does not know. */
function parsed<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Refusal(400, z.prettifyError(error));
  return data;
}

/** The routes below /rest/api/3 on Cloud, and below /rest/api/2 on Data Center. */
export function apiRoutes(views: Views, mediaUrl: string): Router {
  const { site, isCloud } = views;

  function issueOf({ params }: Request): Issue {
    const issue = site.issue(String(params.key));
    if (!issue) throw new Refusal(404, 'Issue does not exist or you do not have permission to see it.');
    return issue;
  }

  function checked(body: RichText): RichText {
    const isValid = isCloud ? isValidAdf(body) : typeof body === 'string';
    if (!isValid) throw new Refusal(400, 'Comment body is not valid!', 'comment');
    if (plainText(body).length <= site.commentLimit) return body;
    throw isCloud ? new Refusal(400, 'CONTENT_LIMIT_EXCEEDED') : new Refusal(400, 'The text is too long.', 'comment');
  }

  const openTo = (issue: Issue): Transition[] => site.workflow.filter(({ to }) => to !== issue.status);

  return Router()
    .use(express.json({ limit: '5mb' }))
    .get('/myself', (_request, response) => response.json(views.user(account)))
    .get('/mypermissions', (request, response) => {
      const { permissions } = parsed(z.strictObject({ permissions: names }), request.query);
      const entries = permissions.map((key) => [key, { key, havePermission: !site.denied.includes(key) }]);
      response.json({ permissions: Object.fromEntries(entries) });
    })
    .get('/issue/:key', (request, response) => {
      const query = parsed(
        z.strictObject({ fields: names.default(['*all']), expand: names.default([]) }),
        request.query,
      );
      response.json(views.issue(issueOf(request), query.fields, query.expand.includes('names')));
    })
    .get('/issue/:key/comment', (request, response) => {
      const { startAt, orderBy, expand, ...query } = parsed(
        z.strictObject({
          startAt: count.default(0),
          maxResults: count.default(100),
          orderBy: z.enum(['created', '+created', '-created']).optional(),
          expand: names.default([]),
        }),
        request.query,
      );
      const all = orderBy === '-created' ? issueOf(request).comments.toReversed() : issueOf(request).comments;
      const maxResults = Math.min(query.maxResults, pageSizes.comments);
      // Data Center is not known to give properties here.
      const withProperties = isCloud && expand.includes('properties');
      const comments = all.slice(startAt, startAt + maxResults).map((one) => views.comment(one, withProperties));
      response.json({ startAt, maxResults, total: all.length, comments });
    })
    .post('/issue/:key/comment', (request, response) => {
      const { body, properties } = parsed(commentBody, request.body);
      response.status(201).json(views.comment(site.addComment(issueOf(request), checked(body), account, properties)));
    })
    .put('/issue/:key/comment/:id', (request, response) => {
      const comment = issueOf(request).comments.find(({ id }) => id === request.params.id);
      if (!comment) throw new Refusal(404, 'Can not find the comment.');
      if (comment.author !== account) throw new Refusal(400, 'You may not edit this comment.');
      const { body, properties } = parsed(commentBody, request.body);
      // The worst case, since it is not documented whether properties that are left out stay.
      Object.assign(comment, { body: checked(body), properties });
      response.json(views.comment(comment));
    })
    .post(
      '/issue/:key/attachments',
      express.raw({ type: 'multipart/*', limit: '200mb' }),
      async (request, response) => {
        const issue = issueOf(request);
        if (request.get('x-atlassian-token') !== 'no-check') throw new Refusal(403, 'XSRF check failed');
        const headers = { 'content-type': request.get('content-type') ?? '' };
        const files = (await new Response(request.body, { headers }).formData()).getAll('file');
        const added = [];
        for (const file of files.filter((one) => typeof one !== 'string')) {
          if (file.size > site.uploadLimit) throw new Refusal(isCloud ? 413 : 404, 'The file is too large.');
          added.push(site.addAttachment(issue, file.name, Buffer.from(await file.arrayBuffer()), file.type));
        }
        response.json(added.map((file) => views.attachment(file)));
      },
    )
    .get('/attachment/content/:id', (request, response) => {
      if (!isCloud || !site.attachment(request.params.id)) throw new Refusal(404, 'There is no such attachment.');
      response.status(303).location(`${mediaUrl}/file/${request.params.id}`).end();
    })
    .get('/issue/:key/transitions', (request, response) => {
      const { expand } = parsed(z.strictObject({ expand: names.default([]) }), request.query);
      const withFields = expand.includes('transitions.fields');
      response.json({ transitions: openTo(issueOf(request)).map((one) => views.transition(one, withFields)) });
    })
    .post('/issue/:key/transitions', (request, response) => {
      const issue = issueOf(request);
      const body = parsed(transitionBody, request.body);
      const transition = openTo(issue).find((one) => views.transitionId(one) === body.transition.id);
      if (!transition) throw new Refusal(isCloud ? 400 : 500, 'The transition is not valid for this issue.');
      issue.resolution = resolutionOf(transition, body.fields);
      issue.status = transition.to;
      response.status(204).end();
    })
    .get('/search/jql', (request, response) => {
      if (!isCloud) throw new Refusal(404, 'Not found.');
      const { jql, fields, nextPageToken } = parsed(
        z.strictObject({
          jql: z.string(),
          fields: names.optional(),
          maxResults: count.optional(),
          nextPageToken: z.string().optional(),
        }),
        request.query,
      );
      const start = Number(atob(nextPageToken ?? ''));
      const all = site.issues.filter(matcherOf(jql));
      const end = start + pageSizes.issues;
      const issues = all.slice(start, end).map((issue) => (fields ? views.issue(issue, fields) : { id: issue.id }));
      response.json({ issues, isLast: end >= all.length, ...(end < all.length && { nextPageToken: btoa(`${end}`) }) });
    })
    .get('/search', (request, response) => {
      if (isCloud) throw new Refusal(410, 'This API has been removed. Use /rest/api/3/search/jql.');
      const { jql, fields, startAt } = parsed(
        z.strictObject({
          jql: z.string(),
          fields: names.default(['*all']),
          maxResults: count.optional(),
          startAt: count.default(0),
        }),
        request.query,
      );
      const all = site.issues.filter(matcherOf(jql));
      const issues = all.slice(startAt, startAt + pageSizes.issues).map((issue) => views.issue(issue, fields));
      response.json({ startAt, maxResults: pageSizes.issues, total: all.length, issues });
    });
}

/** Refuses fields that the transition's screen lacks, and the lack of those that it requires. */
function resolutionOf(
  { fields = {}, objection }: Transition,
  given: z.output<typeof transitionBody>['fields'],
): string | undefined {
  if (objection) throw new Refusal(400, objection);
  for (const id of Object.keys(given)) {
    if (!fields[id]) throw new Refusal(400, `Field '${id}' cannot be set. It is not on the screen.`, id);
  }
  for (const [id, { name, required }] of Object.entries(fields)) {
    if (required && !given[id]) throw new Refusal(400, `${name} is required.`, id);
  }
  if (!given.resolution) return undefined;
  const { id, name } = given.resolution;
  const resolution = fields.resolution?.allowedValues?.find((value, at) => value === name || `${at + 1}` === id);
  if (!resolution) throw new Refusal(400, 'The resolution is not valid.', 'resolution');
  return resolution;
}
