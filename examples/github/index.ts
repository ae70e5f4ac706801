// A stand-in for GitHub's REST API, for the tests. It has only the calls that BaaS makes, and is strict about them.
// As `gitea` it answers as Gitea does, where that differs.

import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler, type RequestHandler } from 'express';
import { type Fault, injectFaults } from '../jira/stand-in/faults.ts';
import { apiRoutes } from './stand-in/api.ts';
import { type Dialect, Refusal, Repository } from './stand-in/state.ts';

const token = 'stand-in-token';

export type ForgeStandIn = Awaited<ReturnType<typeof startForge>>;

export async function startForge(dialect: Dialect = 'github') {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const repository = new Repository();
  const faults: Fault[] = [];
  const requests: { method: string; url: string }[] = [];

  const admit: RequestHandler = ({ method, originalUrl, headers }, _response, next) => {
    requests.push({ method, url: originalUrl });
    if (![`Bearer ${token}`, `token ${token}`].includes(headers.authorization ?? ''))
      throw new Refusal(401, 'Bad credentials');
    next();
  };
  const sendRefusal: ErrorRequestHandler = (error, _request, response, _next) => {
    response.status(error instanceof Refusal ? error.status : 400).json({ message: error.message });
  };
  app
    .use(injectFaults(faults), admit)
    .get(['/attachments/:uuid', '/user-attachments/files/:uuid/:name'], ({ params }, response) => {
      const file = repository.issues.flatMap(({ assets }) => assets).find(({ uuid }) => uuid === params.uuid);
      if (!file) throw new Refusal(404, 'Not Found');
      response.send(file.bytes);
    })
    .use(dialect === 'github' ? '/api/v3' : '/api/v1', apiRoutes(repository, dialect, url))
    .use(sendRefusal);

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }
  const env: Record<string, string> =
    dialect === 'github' ? { GITHUB_SERVER_URL: url, GITHUB_TOKEN: token } : { GITEA_URL: url, GITEA_TOKEN: token };
  return { url, env, repository, faults, requests, close, [Symbol.asyncDispose]: close };
}
