import type { Request, Response } from 'express';
import type { Reply } from '../../util/reply.ts';
import type { LiveRun } from './live-run.ts';
import type { BodyOf, Method, ReplyOf, RouteName } from './routes.ts';

export type RouteRequest<Body = unknown> = Request<Record<'id' | 'name' | 'role', string>, unknown, Body>;

/** A JSON reply is returned. A handler that writes any other returns `response`. */
type Returned<Name extends RouteName> = ReplyOf<Name> extends Reply<'json', infer Body> ? Body : Response;

/** The handlers of the routes whose path starts with `Prefix`. */
export type Handlers<Prefix extends string = ''> = {
  [Name in RouteName & `${Method} /${Prefix}${string}`]: (
    request: RouteRequest<BodyOf<Name>>,
    response: Response,
  ) => Returned<Name> | Promise<Returned<Name>>;
};

export interface QaSetup {
  /** The folder that holds `qa/` and `.baas/`. */
  projectDir: string;
  /** Where secrets and the settings of the model and of the trackers come from. */
  env: NodeJS.ProcessEnv;
  /** The server whose browser runs the tests. */
  server: { url: string; apiKey: string; headers?: Record<string, string> };
  /** A run that the process has started by itself, for the console to follow. */
  ownRun?: LiveRun;
}

/** The server as a request's caller may use it: a run reaches no address that its caller's own programs could not. */
export function serverFor({ server }: QaSetup, response: Response): QaSetup['server'] {
  return { ...server, headers: response.locals.onwardHeaders };
}

export interface Caller {
  tenant: string;
  scopes: string[];
  /** The fraction that its tenant may take of what the others leave. */
  share: number;
}

export const callerOf = (response: Response): Caller => response.locals.caller;
