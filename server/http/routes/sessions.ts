import type { z } from 'zod';
import type { MessageReply, SessionInfo } from '../../../sdk/protocol.ts';
import { json, jsonLines, raw } from '../../../util/reply.ts';
import type { ServerConfig } from '../../config.ts';
import { ApiError } from '../../errors.ts';
import { Connection } from '../../sessions/connection.ts';
import type { SessionRequest } from '../../sessions/session.ts';
import { sessionKey } from '../../sessions/sessions.ts';
import { defaultTenant, qaTenant } from '../../tenants.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Exchange } from '../exchange.ts';
import { isLocal } from '../locality.ts';
import { cancelBody, defaultProgramTimeoutMs, messageBody, startBody, stopBody, upstreamOf } from '../requests.ts';
import { defineRoute, type Route } from '../route.ts';
import { announceSession, holdSession, messageReply, type StartLine } from '../session-replies.ts';
import { sessionOf, tenantOf, tenantQuery, tenantsQuery, tenantToList } from '../tenancy.ts';

export const defaultLifetimeMs = 3_600_000;
export const defaultIdleMs = 300_000;

export function sessionRoutes(dependencies: Dependencies): Route[] {
  const { config, sessions, cluster } = dependencies;

  async function stop(exchange: Exchange, ids: z.output<typeof stopBody>): Promise<MessageReply | undefined> {
    const tenant = tenantOf(exchange, ids.tenant);
    const session = await sessionOf(dependencies, exchange, ids.sessionID, tenant);
    if (!session) return;
    session.stop(session.tenant === exchange.caller.tenant ? 'it was stopped' : "the server's operator stopped it");
    return messageReply(exchange, ids, session.lastOutput);
  }

  return [
    defineRoute({
      method: 'post',
      path: '/api/async/message',
      summary: 'Runs a program in a session.',
      access: 'browser',
      reply: json<MessageReply>(),
      query: tenantQuery,
      body: messageBody,
      async handle(exchange, body) {
        const { sessionID, requestID, program, timeout, stopSession, onError = config.onError, ...options } = body;
        if (stopSession) return stop(exchange, body);
        const key = sessionKey(tenantOf(exchange), sessionID);
        const video = await sessions.lostVideos.answer(key, program, dependencies.runs, exchange.signal);
        if (video) return messageReply(exchange, { sessionID, requestID }, video);
        const session = await sessionOf(dependencies, exchange, sessionID);
        if (!session) return;
        const timeoutMs = timeout ?? defaultProgramTimeoutMs;
        const message = { program, options: { ...options, onError }, timeoutMs };
        return messageReply(exchange, { sessionID, requestID }, await session.run(message, exchange.signal, requestID));
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/async/cancel',
      summary: "Cancels a message's program if it is running, and keeps the session.",
      access: 'browser',
      reply: json<{ cancelled: boolean }>(),
      query: tenantQuery,
      body: cancelBody,
      async handle(exchange, { sessionID, requestID }) {
        const session = await sessionOf(dependencies, exchange, sessionID);
        return session && { cancelled: session.cancel(requestID) };
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/async/start',
      summary: 'Opens a session. The reply is one JSON object a line.',
      access: 'browser',
      reply: jsonLines<StartLine>('text/event-stream'),
      body: startBody,
      async handle(exchange, body) {
        const request = toSessionRequest(body, exchange, config);
        const usedProxy = request.upstream?.proxy.display;
        if (await cluster?.passStart(exchange, request.id, body.sessionID !== undefined, body.spread)) return;
        exchange.signal.throwIfAborted();
        const existing = sessions.find(request.tenant, request.id);
        if (existing instanceof Connection) throw existing.takesNoPrograms();
        if (existing) {
          // The existing session may still be queued, and may yet be refused.
          await existing.ready;
          if (Object.values(body.browser).some(Boolean))
            exchange.warn(`Session "${request.id}" was open already, and keeps the options that it was started with.`);
          return announceSession(exchange, request.id);
        }

        const session = sessions.start(request);
        exchange.signal.addEventListener('abort', () => session.stop('the connection that started it was closed'));
        await session.ready;
        session.ended.throwIfAborted();
        return body.hold ? holdSession(exchange, session, usedProxy) : announceSession(exchange, session.id, usedProxy);
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/async/stop',
      summary: 'Ends a session, cancelling what it is running.',
      access: 'browser',
      reply: json<MessageReply>(),
      query: tenantQuery,
      body: stopBody,
      handle: stop,
    }),
    defineRoute({
      method: 'get',
      path: '/api/async/sessions',
      summary: 'Your open sessions.',
      access: 'browser',
      reply: json<SessionInfo[]>(),
      query: tenantsQuery,
      async handle(exchange) {
        const tenant = tenantToList(exchange);
        const here = [...sessions.list(tenant), ...(tenant === defaultTenant ? sessions.list(qaTenant) : [])];
        return [...here.map((session) => session.info()), ...((await cluster?.sessionsElsewhere(exchange)) ?? [])];
      },
    }),
    defineRoute({
      method: 'get',
      path: '/api/async/sessions/active',
      summary: 'Whether a session is open.',
      access: 'browser',
      reply: json<{ active: boolean }>(),
      query: { id: "The session's id.", ...tenantQuery },
      async handle(exchange) {
        const { id } = exchange.request.query;
        if (typeof id !== 'string') return { active: false };
        try {
          return (await sessionOf(dependencies, exchange, id)) && { active: true };
        } catch (error) {
          if (error instanceof ApiError && error.code.startsWith('SESSION_')) return { active: false };
          throw error;
        }
      },
    }),
    defineRoute({
      method: 'post',
      path: '/api/async/sessions/cleanup',
      summary: 'Does nothing: a session is dropped as soon as it ends.',
      access: 'browser',
      reply: raw('Done.'),
      handle({ response }) {
        response.end();
      },
    }),
  ];
}

function toSessionRequest(body: z.output<typeof startBody>, exchange: Exchange, config: ServerConfig): SessionRequest {
  const { secrets, ...browser } = body.browser;
  return {
    id: body.sessionID ?? exchange.id,
    tenant: exchange.caller.tenant,
    isLocal: isLocal(exchange),
    browser,
    secrets,
    upstream: upstreamOf(exchange, config, { useProxy: browser.useProxy, useRandomProxy: body.useRandomProxy }),
    lifetimeMs: browser.timeout ?? defaultLifetimeMs,
    idleMs: browser.idleTimeout ?? (browser.timeout ? Infinity : defaultIdleMs),
  };
}
