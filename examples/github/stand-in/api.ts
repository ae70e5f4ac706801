import express, { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import { type Asset, type Comment, type Dialect, type Issue, Refusal, type Repository } from './state.ts';

const commentBody = z.strictObject({ body: z.string().min(1).max(65_536) });
const issueChange = z.strictObject({ state: z.enum(['open', 'closed']) });

export function apiRoutes(repository: Repository, dialect: Dialect, site: string): Router {
  const { name, issues } = repository;
  const isGitea = dialect === 'gitea';
  const pageOf = ({ number, head }: Issue): string =>
    `${site}/${name}/${head ? (isGitea ? 'pulls' : 'pull') : 'issues'}/${number}`;
  const assetView = ({ bytes: _, ...asset }: Asset): object => asset;
  const commentView = (issue: Issue, comment: Comment): object => ({
    ...comment,
    ...(!isGitea && { author_association: comment.user.isStranger ? 'NONE' : 'MEMBER' }),
    html_url: `${pageOf(issue)}#issuecomment-${comment.id}`,
  });
  const issueView = (issue: Issue): object => {
    const { number, title, body, state, labels, head, assets } = issue;
    return {
      ...{ number, title, body, state, html_url: pageOf(issue), labels: labels.map((label) => ({ name: label })) },
      user: { login: 'reporter', type: 'User' },
      ...(isGitea && { assets: assets.map(assetView), pull_request: null }),
      ...(head && { pull_request: { html_url: pageOf(issue) } }),
    };
  };
  const found = <Item>(item: Item | undefined): Item => {
    if (item === undefined) throw new Refusal(404, 'Not Found');
    return item;
  };
  const issueOf = ({ params }: Request): Issue => found(issues.find(({ number }) => String(number) === params.number));

  function paged<Item>(all: Item[], { query }: Request, response: Response): Item[] {
    const size = isGitea ? Math.min(Number(query.limit ?? 30), 50) : Math.min(Number(query.per_page ?? 30), 100);
    const page = Number(query.page ?? 1);
    if (page * size < all.length) response.links({ next: `${site}/next?page=${page + 1}` });
    return all.slice((page - 1) * size, page * size);
  }

  const common = Router()
    .get('/issues/:number', (request, response) => response.json(issueView(issueOf(request))))
    .patch('/issues/:number', (request, response) =>
      response
        .status(isGitea ? 201 : 200)
        .json(issueView(Object.assign(issueOf(request), issueChange.parse(request.body)))),
    )
    .get('/pulls/:number', (request, response) => response.json({ head: { sha: found(issueOf(request).head) } }))
    .get('/issues/:number/comments', (request, response) => {
      const issue = issueOf(request);
      // Gitea gives them all, whichever page is asked for.
      const comments = isGitea ? issue.comments : paged(issue.comments, request, response);
      response.json(comments.map((comment) => commentView(issue, comment)));
    })
    .post('/issues/:number/comments', (request, response) => {
      const issue = issueOf(request);
      const comment = repository.addComment(issue, commentBody.parse(request.body).body, repository.account);
      response.status(201).json(commentView(issue, comment));
    })
    .patch('/issues/comments/:id', ({ params, body }, response) => {
      const isIt = ({ id }: Comment): boolean => String(id) === params.id;
      const issue = found(issues.find(({ comments }) => comments.some(isIt)));
      const change = { ...commentBody.parse(body), updated_at: new Date().toISOString() };
      response.json(commentView(issue, Object.assign(found(issue.comments.find(isIt)), change)));
    });

  const gitea = Router()
    .get('/issues', (request, response) => {
      // A label that no issue has is unknown, and is passed over.
      const labels = String(request.query.labels ?? '').split(',');
      const known = labels.filter((label) => issues.some((issue) => issue.labels.includes(label)));
      const matching = issues.filter(
        (one) => one.state === request.query.state && known.every((label) => one.labels.includes(label)),
      );
      response.json(paged(matching, request, response).map(issueView));
    })
    .get('/issues/:number/assets', (request, response) => response.json(issueOf(request).assets.map(assetView)))
    .post('/issues/:number/assets', express.raw({ type: 'multipart/*', limit: '50mb' }), async (request, response) => {
      const headers = { 'content-type': request.get('content-type') ?? '' };
      const form = await new globalThis.Response(request.body, { headers }).formData();
      const file = z.instanceof(File).parse(form.get('attachment'));
      if (!/\.(jpg|zip)$/.test(file.name)) throw new Refusal(422, 'This file cannot be uploaded: forbidden type');
      const asset = repository.addAsset(issueOf(request), file.name, Buffer.from(await file.arrayBuffer()));
      response.status(201).json(assetView(asset));
    })
    .delete('/issues/:number/assets/:id', (request, response) => {
      const issue = issueOf(request);
      issue.assets = issue.assets.filter(({ id }) => String(id) !== request.params.id);
      response.sendStatus(204);
    });

  const search = Router().get('/search/issues', (request, response) => {
    const terms = String(request.query.q).split(' ');
    if (!terms.includes('is:issue') && !terms.includes('is:pull-request'))
      throw new Refusal(422, "Query must include 'is:issue' or 'is:pull-request'");
    const termsOf = ({ state, head, labels }: Issue): string[] => [
      ...[`repo:${name}`, `is:${state}`, head ? 'is:pull-request' : 'is:issue'],
      ...labels.map((label) => `label:${label}`),
    ];
    const matching = issues.filter((issue) => terms.every((term) => termsOf(issue).includes(term)));
    response.json({ total_count: matching.length, items: paged(matching, request, response).map(issueView) });
  });

  return Router()
    .use(express.json({ limit: '1mb' }))
    .get('/user', (_request, response) => {
      if (repository.account.type === 'Bot') throw new Refusal(403, 'Resource not accessible by integration');
      response.json(repository.account);
    })
    .use(`/repos/${name}`, common)
    .use(isGitea ? `/repos/${name}` : '/', isGitea ? gitea : search);
}
