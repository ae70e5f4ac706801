import type { CallToolResult } from '@modelcontextprotocol/server';
import type { z } from 'zod';
import type { BaasClient } from '../../sdk/index.ts';
import type { Scope } from '../../server/http/auth.ts';
import type { LazySession } from './lazy-session.ts';

/** The folder whose tests may be run and whose runs may be read. */
export interface Project {
  dir: string;
  env: NodeJS.ProcessEnv;
  client(): Promise<BaasClient>;
  /** Aborts when the process is to stop. */
  closing: AbortSignal;
}

/** What one client was given, for as long as it stays connected. */
export interface Connection {
  scopes: readonly Scope[];
  /** It has the rights of the caller, and no more. */
  client(): Promise<BaasClient>;
  browser: LazySession;
  project: Project;
  /** The folders whose documents may be read. */
  folders: readonly string[];
}

export interface Call extends Connection {
  /** Aborts when the client cancels the call or goes away. */
  signal: AbortSignal;
  /** Shows that a long call is alive, which keeps a client from giving up on it. */
  progress(message: string): void;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  /** What a token needs. Without it, the tool is not offered. */
  scope: Scope;
  /** It changes nothing, so a client need not ask its user first. */
  readOnly: boolean;
  input: z.ZodType<Input>;
  run(input: Input, call: Call): Promise<CallToolResult>;
}

export function defineTool<Input>(tool: Tool<Input>): Tool {
  return tool;
}
