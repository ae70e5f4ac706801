// A stand-in for Jira, for the demo and the tests. It has only the calls that BaaS makes, and is strict about them.

import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import express, { type ErrorRequestHandler, type RequestHandler, Router } from 'express';
import { apiRoutes } from './stand-in/api.ts';
import { type Fault, injectFaults } from './stand-in/faults.ts';
import { Refusal } from './stand-in/refusal.ts';
import { Site } from './stand-in/state.ts';
import { Views } from './stand-in/views.ts';

export { adf, isValidAdf, plainText } from './stand-in/adf.ts';

const [email, token, cloudId] = ['qa@example.com', 'stand-in-token', '5a1d0c1e-0000-4000-8000-00000000c10d'];

/** `scoped` is Cloud with a token that works only at the gateway. */
export type JiraKind = 'cloud' | 'scoped' | 'data-center';

export interface JiraStandIn extends AsyncDisposable {
  url: string;
  /** The settings that point BaaS at it. */
  env: Record<string, string>;
  site: Site;
  faults: Fault[];
  requests: {
    host: 'site' | 'gateway' | 'media';
    method: string;
    url: string;
    hasCredentials: boolean;
    language?: string;
  }[];
  close(): Promise<void>;
}

export async function startJira(kind: JiraKind = 'cloud'): Promise<JiraStandIn> {
  const isCloud = kind !== 'data-center';
  const servers = { site: createServer(), gateway: createServer(), media: createServer() };
  await Promise.all(Object.values(servers).map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  const originOf = (server: Server): string => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const contextPath = isCloud ? '' : '/jira';
  const url = originOf(servers.site) + contextPath;
  const site = new Site();
  const faults: Fault[] = [];
  const requests: JiraStandIn['requests'] = [];

  function serve(host: keyof typeof servers, path: string, routes: Router): void {
    const log: RequestHandler = ({ method, url, headers }, _response, next) => {
      const language = headers['x-force-accept-language'] === 'true' ? headers['accept-language'] : undefined;
      requests.push({ host, method, url, hasCredentials: 'authorization' in headers, language });
      next();
    };
    servers[host].on(
      'request',
      express()
        .use(log, injectFaults(faults))
        .use(path || '/', routes)
        .use(sendRefusal),
    );
  }

  const sendFile: RequestHandler = (request, response) => {
    const file = site.attachment(String(request.params.id));
    if (!file) throw new Refusal(404, 'There is no such attachment.');
    response.type(file.mimeType).send(file.bytes);
  };

  function jiraRoutes(credentials: string | undefined): Router {
    const api = apiRoutes(new Views(site, isCloud, url), originOf(servers.media));
    return Router()
      .get('/rest/api/2/serverInfo', (_request, response) => {
        response.json({ baseUrl: url, deploymentType: isCloud ? 'Cloud' : 'Server' });
      })
      .get('/_edge/tenant_info', (_request, response, next) => (isCloud ? response.json({ cloudId }) : next()))
      .use(requireCredentials(credentials))
      .get('/secure/attachment/:id/:name', sendFile)
      .use(`/rest/api/${isCloud ? 3 : 2}`, api);
  }

  const basic = `Basic ${btoa(`${email}:${token}`)}`;
  serve('site', contextPath, jiraRoutes({ cloud: basic, scoped: undefined, 'data-center': `Bearer ${token}` }[kind]));
  serve('gateway', `/ex/jira/${cloudId}`, jiraRoutes(basic));
  serve('media', '', Router().get('/file/:id', sendFile));

  async function close(): Promise<void> {
    const closed = Object.values(servers).map((server) => new Promise((resolve) => server.close(resolve)));
    for (const server of Object.values(servers)) server.closeAllConnections();
    await Promise.all(closed);
  }
  const env = {
    JIRA_URL: url,
    JIRA_TOKEN: token,
    ...(isCloud && { JIRA_EMAIL: email, JIRA_GATEWAY_URL: originOf(servers.gateway) }),
  };
  return { url, env, site, faults, requests, close, [Symbol.asyncDispose]: close };
}

/** As Jira does, it carries on anonymously: a ticket then seems not to exist, and a search finds nothing. */
function requireCredentials(credentials: string | undefined): RequestHandler {
  return ({ headers, path }, response, next) => {
    if (credentials && headers.authorization === credentials) return next();
    if (headers.authorization) response.set('x-seraph-loginreason', 'AUTHENTICATED_FAILED');
    if (path.includes('/search')) return void response.json({ issues: [] });
    throw path.endsWith('/myself') ? new Refusal(401, 'You are not logged in.') : new Refusal(404, 'Not found.');
  };
}

const sendRefusal: ErrorRequestHandler = (error, _request, response, _next) => {
  const refusal = error instanceof Refusal ? error : new Refusal(400, String(error));
  response.status(refusal.status).json(refusal);
};
