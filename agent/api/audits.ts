import { join } from 'node:path';
import { z } from 'zod';
import { BaasClient } from '../../sdk/index.ts';
import { auditTests } from '../audit/audit.ts';
import type { Audit } from '../audit/types.ts';
import { describeError } from '../base/errors.ts';
import { namesIn, parseJson, readTextIfAny } from '../base/files.ts';
import { parseRunId } from '../results/store/run-id.ts';
import { type Handlers, type QaSetup, serverFor } from './handler.ts';
import type { LiveRuns } from './live-runs.ts';
import { Refusal } from './refusal.ts';
import { requireTestFiles } from './tests.ts';
import type { AuditProgress } from './types.ts';

const listed = 25;

const storedAudit = z.custom<Audit>((audit) => Object(audit).version === 1 && Array.isArray(Object(audit).tests));

/** One audit at a time, since two would disturb each other's data. */
export function auditHandlers(setup: QaSetup, live: LiveRuns): Handlers<'audits'> {
  const { projectDir, env } = setup;
  const folder = join(projectDir, '.baas', 'audits');
  let latest: { progress: AuditProgress; stop: AbortController; ended: Promise<void> } | undefined;
  async function cancel(): Promise<void> {
    latest?.stop.abort();
    await latest?.ended;
  }
  live.beforeClose(cancel);

  async function read(id: string): Promise<Audit | undefined> {
    const text = parseRunId(id) && (await readTextIfAny(join(folder, id, 'audit.json')));
    return text ? parseJson(text, storedAudit) : undefined;
  }
  async function requireAudit(id: string): Promise<Audit> {
    const audit = await read(id);
    if (!audit) throw new Refusal('NOT_FOUND', `There is no audit "${id}".`);
    return audit;
  }

  return {
    async 'post /audits'({ body }, response) {
      const { files, repeatWrites: _, ...options } = body;
      await requireTestFiles(projectDir, files);
      if (latest?.progress.isRunning) throw new Refusal('BUSY', 'An audit is under way.', 'Wait for it, or cancel it.');
      const progress: AuditProgress = { isRunning: true, tests: [] };
      const stop = new AbortController();
      const client = new BaasClient(serverFor(setup, response));
      const ended = auditTests({
        ...{ ...options, projectDir, env, client, targets: files, signal: stop.signal, namedSecretsOnly: true },
        onTest(name, result) {
          progress.current = name;
          if (result) progress.tests.push(result);
        },
      })
        .then(
          ({ audit }): Partial<AuditProgress> => ({ id: audit.id }),
          (error) => ({ problem: stop.signal.aborted ? 'The audit was cancelled.' : describeError(error) }),
        )
        .then((outcome) => void Object.assign(progress, outcome, { isRunning: false }));
      latest = { progress, stop, ended };
    },
    'post /audits/cancel': cancel,
    async 'get /audits'() {
      // Taken before the folder is read, so that an audit which is reported as ended is also in the list.
      const progress = latest && { ...latest.progress };
      const found = await Promise.all((await namesIn(folder)).slice(-listed).map(read));
      const audits = found
        .filter((audit) => audit !== undefined)
        .sort((a, b) => b.startedAt.localeCompare(a.startedAt));
      return { latest: progress, audits };
    },
    'get /audits/:id': ({ params }) => requireAudit(params.id),
    async 'get /audits/:id/report'({ params: { id } }, response) {
      await requireAudit(id);
      response
        .attachment('report.html')
        .type('application/octet-stream')
        .sendFile('report.html', { root: join(folder, id) });
      return response;
    },
  };
}
