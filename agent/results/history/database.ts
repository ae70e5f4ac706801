import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from 'libsql';
import { runsDir } from '../store/files.ts';
import { withConnection } from './connections.ts';
import { migrate } from './migrations.ts';
import { synchronize } from './synchronize.ts';
import type { HistoryOptions } from './types.ts';

/** Gives the rows of a query, in which `:name` stands for that parameter. A column that is null is left out. */
export type Select = <Row>(sql: string, parameters?: Record<string, string | number | undefined>) => Row[];

/** The condition of a query that takes `:product`. */
export const ofProduct = '(:product IS NULL OR product = :product COLLATE NOCASE)';

export function indexPath(projectDir: string): string {
  return join(runsDir(projectDir), '..', 'history.sqlite');
}

/**
 * Answers from an index that matches the run folders. It holds nothing that they do not, so no trouble with its file
 * is the user's: a damaged one is made again, and one in memory stands in for one that is locked, read-only or too new.
 */
export async function withIndex<Answer>(
  projectDir: string,
  { warn }: HistoryOptions,
  ask: (select: Select) => Answer,
): Promise<Answer> {
  const file = indexPath(projectDir);

  const answerFrom = (path: string): Promise<Answer> =>
    withConnection(path, async (database) => {
      if (!migrate(database)) throw new Error(`${path} was made by a later version of baas.`);
      const problems = await synchronize(database, projectDir);
      const answer = database.transaction(() => ask(selectFrom(database)))();
      for (const problem of problems) warn?.(problem);
      return answer;
    });

  for (let tries = existsSync(runsDir(projectDir)) ? 2 : 0; tries > 0; tries--) {
    try {
      return await answerFrom(file);
    } catch (error) {
      if (!isDamage(error)) break;
      await Promise.allSettled([rm(file), rm(`${file}-journal`)]);
    }
  }
  return answerFrom(':memory:');
}

function selectFrom(database: Database): Select {
  return <Row>(sql: string, parameters = {}) => {
    const bound = Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, value ?? null]));
    const rows = database.prepare(sql).all(bound) as object[];
    return rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row);
  };
}

/** `SQLITE_ERROR` is how a missing table or column shows. */
function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|ERROR|CONSTRAINT)/.test(String(Object(error).code));
}
