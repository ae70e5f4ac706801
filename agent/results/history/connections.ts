// libsql gives up a file only when its statements are collected as garbage. A server that opened the index for each
// request would pile up descriptors, so the last connection is kept for as long as nobody else changes the file.

import { statSync } from 'node:fs';
import type { Database } from 'libsql';

/** SQLite waits on this thread, which may be a server's. A writer needs milliseconds. */
const lockWaitMs = 1000;

let idle: { stamp: string; database: Database } | undefined;

/** Nobody else uses the connection until `work` is done. */
export async function withConnection<Result>(
  path: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const { default: Libsql } = await import('libsql');
  const database = takeIdle(path) ?? new Libsql(path);
  try {
    database.exec(`PRAGMA busy_timeout = ${lockWaitMs}; PRAGMA foreign_keys = ON`);
    const result = await work(database);
    keepIdle(path, database);
    return result;
  } catch (error) {
    database.close();
    throw error;
  }
}

function takeIdle(path: string): Database | undefined {
  if (!idle || idle.stamp !== stampOf(path)) return undefined;
  const { database } = idle;
  idle = undefined;
  return database;
}

function keepIdle(path: string, database: Database): void {
  const stamp = database.memory ? undefined : stampOf(path);
  idle?.database.close();
  idle = stamp === undefined ? undefined : { stamp, database };
  if (!idle) database.close();
}

function stampOf(path: string): string | undefined {
  const file = statSync(path, { throwIfNoEntry: false });
  return file && [path, file.ino, file.size, file.ctimeMs].join(' ');
}
