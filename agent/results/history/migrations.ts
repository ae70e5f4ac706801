import type { Database } from 'libsql';

/**
 * The index's version is the number of these that it has had. Add to the end, and never edit one that was released.
 * One that needs more from the records ends with `DELETE FROM runs`, which has every run read again.
 */
export const migrations: readonly string[] = [
  `CREATE TABLE runs (
     runId TEXT PRIMARY KEY,
     stamp TEXT NOT NULL,
     verdict TEXT NOT NULL,
     startedAt TEXT NOT NULL,
     durationMs REAL NOT NULL,
     modelCalls REAL NOT NULL,
     tokens REAL NOT NULL,
     product TEXT,
     title TEXT NOT NULL,
     steps INTEGER NOT NULL,
     stepsWithoutModel INTEGER NOT NULL
   ) STRICT;
   CREATE INDEX runsByTime ON runs (startedAt, runId);
   CREATE TABLE results (
     runId TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
     position INTEGER NOT NULL,
     testId TEXT NOT NULL,
     name TEXT NOT NULL,
     location TEXT NOT NULL,
     conditions TEXT NOT NULL,
     verdict TEXT NOT NULL,
     startedAt TEXT NOT NULL,
     durationMs REAL NOT NULL,
     modelCalls REAL NOT NULL,
     retried INTEGER NOT NULL,
     quarantined INTEGER NOT NULL,
     reason TEXT,
     stoppedAt TEXT,
     failureClass TEXT,
     PRIMARY KEY (runId, position)
   ) STRICT;
   CREATE INDEX resultsByTest ON results (testId, startedAt);`,
];

/** Applies all that are due or none. False when a later release made the index, which is then left as it is. */
export function migrate(database: Database, steps = migrations): boolean {
  const version = (): number => (database.prepare('PRAGMA user_version').pluck().all() as number[])[0] ?? 0;
  const applyDue = database.transaction(() => {
    // Read under the lock, since another process may have got there first.
    for (let done = version(); done < steps.length; done++) {
      database.exec(`${steps[done]}; PRAGMA user_version = ${done + 1}`);
    }
  });
  if (version() < steps.length) applyDue.immediate();
  return version() === steps.length;
}
